"""Things done at the same moment, on SQLite and across two servers that share a Redis."""

import asyncio

import pytest

from longtable.store.redis import table_key
from longtable.table.records import Acted, encode_record
from longtable_client import Refused, Seat, random_action
from tests.support.play import party, raw_socket

UNDO = {"type": "table.undo"}


@pytest.fixture
def servers(store_kind, api, both):
    return both if store_kind == "redis" else [api]


async def outcomes_of(*attempts):
    """Each one's result, or the code of its refusal."""

    async def outcome(attempt):
        try:
            return await attempt
        except Refused as refused:
            return refused.code

    return await asyncio.gather(*map(outcome, attempts))


async def race_for_seats(servers, code, racers, **details):
    attempts = (servers[n % len(servers)].sit(code, "Otter", **details) for n in range(racers))
    return await outcomes_of(*attempts)


async def test_people_who_sit_at_once_each_get_one_seat_or_are_refused(servers):
    code = await servers[0].create_table("wager")
    assert sorted(seat.number for seat in await race_for_seats(servers, code, 4)) == [0, 1, 2, 3]

    code = await servers[0].create_table("wager")
    assert len(set(await race_for_seats(servers, code, 10, key="one person, ten taps"))) == 1
    await race_for_seats(servers, code, 2)
    outcomes = await race_for_seats(servers, code, 20)
    assert [seat.number for seat in outcomes if isinstance(seat, Seat)] == [3]
    assert outcomes.count("table_full") == 19


async def test_simultaneous_moves_each_apply_once(servers):
    async with party(servers, size=4) as group:
        while group.table["status"] == "playing":
            seq, movers = group.players[0].seq, [group.players[s] for s in group.table["waiting"]]
            await asyncio.gather(*(mover.act(random_action(mover.offers)) for mover in movers))
            await group.all_reach(seq + len(movers))
            assert (await servers[-1].view(group.code))[0] == seq + len(movers)
        for player, seat in zip(group.players, group.seats, strict=True):
            assert player.view == (await servers[0].view(group.code, seat.token))[1]


async def test_one_command_from_two_devices_applies_once_and_bots_act_once(servers):
    code = await servers[0].create_table("wager", {"bot_seconds": 0})
    token = (await servers[0].sit(code, "Otter")).token
    async with servers[0].connect(code, token) as one, servers[-1].connect(code, token) as two:
        for id, control in enumerate(["table.add_bot", "table.add_bot", "table.start"]):
            await asyncio.gather(*(d.act({"type": control}, id=f"c{id}") for d in (one, two)))
        assert len(one.view["table"]["seats"]) == 3
        async for offers in one.turns():
            await one.act(random_action(offers))
        assert one.seq == 5 + 8 * 4
        assert await two.until_seq(one.seq) == one.view


async def test_whoever_races_the_deal_is_dealt_in_or_told_that_it_has_begun(servers):
    for _ in range(5):
        async with party(servers, size=2, start=False) as group:
            dealt, *seats = await outcomes_of(
                group.act(0, {"type": "table.start"}),
                *(servers[-1].sit(group.code, name) for name in ("Heron", "Moth")),
            )
            seated = [seat for seat in seats if seat != "table_started"]
            assert dealt == group.players[0].seq == 4 + len(seated)
            for seat in seated:
                _, view = await servers[0].view(group.code, seat.token)
                assert len(view["you"]["game"]["hand"]) == 8


async def test_a_choice_cannot_be_changed_once_the_last_rival_choice_has_opened_it(servers):
    async with party(servers, size=2) as group:
        first, last = group.players
        for _ in range(5):
            await group.act(0)
            hand = len(first.view["you"]["game"]["hand"])
            await group.all_reach(
                max(await asyncio.gather(first.act(UNDO), last.act(random_action(last.offers))))
            )
            if group.table["requests"]:
                # The undo came second, so the cards stay played unless the rival agrees.
                assert len(first.view["you"]["game"]["hand"]) == hand - 1
            else:
                assert len(first.view["you"]["game"]["hand"]) == hand
                assert last.offers == []
                await group.act(0)
            await group.act(0)


async def test_one_of_many_claims_to_a_seat_is_heard(servers):
    async with party(servers) as group:
        claims = await outcomes_of(
            *(servers[n % len(servers)].claim(group.code, 1) for n in range(8))
        )
        assert claims.count("claim_open") == 7
        assert len((await servers[-1].view(group.code))[1]["table"]["requests"]) == 1


async def test_everyone_who_asks_for_a_rematch_at_once_gets_the_same_table(servers):
    async with party(servers, size=4) as group:
        await group.finish()
    asking = (servers[s.number % len(servers)].rematch(group.code, s.token) for s in group.seats)
    (code,) = set(await asyncio.gather(*asking))
    for seat in group.seats:
        assert (await servers[-1].view(code, seat.token))[1]["you"]["seat"] == seat.number


async def test_a_move_that_races_a_deletion_does_not_bring_the_table_back(servers):
    async with party(servers, size=2) as group:
        mover = group.players[1]
        await outcomes_of(
            servers[0].delete(group.code, group.seats[0].token),
            mover.act(random_action(mover.offers)),
        )
        told = await outcomes_of(*(player.until(lambda _: False) for player in group.players))
    looked = await outcomes_of(*(server.view(group.code) for server in servers))
    assert {*told, *looked} == {"unknown_table"}


async def test_a_server_that_missed_a_notice_never_sends_a_client_backwards(
    both, pair, shared_redis, shared_store
):
    async with party(both[0], start=False) as group:
        head = (await shared_store.log.last(group.code)).head
        body = encode_record(Acted(5, 0, 2, "elsewhere", {"type": "table.add_bot"}))
        fields = {"hash": head.after(body).hash, "body": body}
        shared_redis.client().xadd(table_key(group.code, "log"), fields, id="5-0")
        async with raw_socket(pair[0], group.code) as raw:
            assert (await raw.ask({"t": "hello", "since": 5}))["seq"] == 5
