"""Things done at the same moment, on SQLite and across two servers that share a Redis."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from longtable.store.redis import table_key
from longtable.table.records import Acted, encode_record
from longtable_client import Refused, Seat, Server, random_action
from tests.support.play import party, raw_socket
from tests.support.processes import LongtableServer


@pytest.fixture
async def servers(own_node, store_kind, tmp_path):
    async with AsyncExitStack() as stack:
        nodes = [own_node]
        if store_kind == "redis":
            nodes.append(stack.enter_context(LongtableServer(tmp_path / "b", *own_node.arguments)))
        yield [await stack.enter_async_context(Server(node.url)) for node in nodes]
        assert not [node for node in nodes if "Traceback" in node.output]


async def race_for_seats(servers, code, racers, **details):
    attempts = (servers[n % len(servers)].sit(code, "Otter", **details) for n in range(racers))
    return await asyncio.gather(*attempts, return_exceptions=True)


async def test_races_for_seats(servers):
    code = await servers[0].create_table("wager")
    assert sorted(seat.number for seat in await race_for_seats(servers, code, 4)) == [0, 1, 2, 3]

    code = await servers[0].create_table("wager")
    assert len(set(await race_for_seats(servers, code, 10, key="one person, ten taps"))) == 1
    await race_for_seats(servers, code, 2)
    outcomes = await race_for_seats(servers, code, 20)
    assert [seat.number for seat in outcomes if isinstance(seat, Seat)] == [3]
    assert [no.code for no in outcomes if isinstance(no, Refused)] == ["table_full"] * 19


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


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_a_server_that_missed_a_notice_never_sends_a_client_backwards(
    own_node, redis_server, open_store
):
    async with Server(own_node.url) as api, party(api, start=False) as group:
        store = await open_store()
        head = (await store.last(group.code)).head
        body = encode_record(Acted(5, 0, 2, "elsewhere", {"type": "table.start"}))
        fields = {"hash": head.after(body).hash, "body": body}
        redis_server.client().xadd(table_key(group.code, "log"), fields, id="5-0")
        async with raw_socket(own_node, group.code) as raw:
            assert (await raw.ask({"t": "hello", "since": 5}))["seq"] == 5
