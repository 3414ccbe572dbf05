"""Spectators' reactions and votes, on one server and across two."""

from collections import Counter

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Refusal
from longtable.live.fanout import audience, presence
from longtable.live.fanout.ballots import MOST_VOTERS
from longtable.live.registry import TableRegistry
from tests.support.live import Mailbox, act, dealt_table, next_frame, play

CATALOGUE = Catalogue.discover([])


@pytest.fixture(autouse=True)
def _short_batches(monkeypatch):
    monkeypatch.setattr(audience, "BATCH_SECONDS", 0.01)
    monkeypatch.setattr(presence, "_BATCH_SECONDS", 0.01)


@pytest.fixture
async def servers(open_store, store_kind):
    """Two on Redis. On SQLite, the same one twice."""
    count = 2 if store_kind == "redis" else 1
    registries = [TableRegistry(await open_store(), CATALOGUE) for _ in range(count)]
    yield registries[0], registries[-1]
    for registry in registries:
        await registry.close()


@pytest.fixture
async def table(servers):
    return await dealt_table(servers[0], 3, game="newborn-world", eras=1)


def listening(table):
    outbox = Mailbox()
    table.audience.listen(outbox)
    return outbox


async def play_to_the_vote(table):
    while table.current.table.position.offers[table.current.table.waiting[0]][0]["type"] != "vote":
        await play(table, 1)


async def finish_the_vote(table):
    while table.current.table.position.state.stories:
        await play(table, 1)


async def polls_until_counted(outbox):
    polls = [(await next_frame(outbox))["poll"]]
    while not (polls[-1] and polls[-1]["votes"]):
        polls.append((await next_frame(outbox))["poll"])
    return polls


async def test_a_thousand_spectators_reacting_cost_each_socket_one_frame(table):
    crowd, seq = [listening(table) for _ in range(1000)], table.current.head.seq
    for n in range(len(crowd)):
        table.audience.react("laugh" if n % 4 else "wow")
    for outbox in crowd:
        assert (await next_frame(outbox))["reactions"] == {}
        assert (await next_frame(outbox))["reactions"] == {"laugh": 750, "wow": 250}
        assert outbox.frames.empty()
    assert table.current.head.seq == seq


async def test_each_spectator_counts_once_and_nobody_sees_a_count_during_the_vote(servers, table):
    await play_to_the_vote(table)
    elsewhere = await servers[1].table(table.current.code)
    here, there = listening(table), listening(elsewhere)
    poll = (await next_frame(here))["poll"]
    first, second, third = poll["seats"]
    seq = table.current.head.seq
    table.audience.vote("moth", poll["id"], first)
    table.audience.vote("wren", poll["id"], third)
    table.audience.vote("wren", poll["id"], second)
    elsewhere.audience.vote("moth", poll["id"], first)
    elsewhere.audience.vote("newt", poll["id"], second)
    assert table.current.head.seq == seq

    # A reaction travels with the votes, so once it has come each server has them all.
    table.audience.react("wow")
    elsewhere.audience.react("laugh")
    for outbox in (here, there):
        heard = Counter()
        while len(heard) < 2:
            frame = await next_frame(outbox)
            assert frame["poll"] == poll and poll["votes"] is None
            heard.update(frame["reactions"])
        assert heard == {"wow": 1, "laugh": 1}

    await finish_the_vote(table)
    for outbox in (here, there):
        assert (await polls_until_counted(outbox))[-1]["votes"] == [1, 2, 0]
    with pytest.raises(Refusal, match="is over"):
        table.audience.vote("late", poll["id"], first)

    await play_to_the_vote(table)
    while (later := (await next_frame(here))["poll"])["id"] == poll["id"]:
        pass
    table.audience.vote("moth", later["id"], later["seats"][0])
    await finish_the_vote(table)
    assert (await polls_until_counted(here))[-1]["votes"] == [1, 0, 0]


async def test_a_server_that_is_behind_shows_no_count(table):
    poll = {"id": "event-1", "question": "?", "seats": [0, 1], "votes": None}
    ballots = {"poll": poll, "seq": table.current.head.seq + 3, "votes": {"moth": [1, 0]}}
    table.audience.read_reports([{"reactions": None, "ballots": ballots}])
    assert (await next_frame(listening(table)))["poll"] is None


async def test_voters_are_bounded_and_the_host_can_turn_it_all_off(table):
    await play_to_the_vote(table)
    outbox = listening(table)
    id = (await next_frame(outbox))["poll"]["id"]
    with pytest.raises(Refusal, match="not in this vote"):
        table.audience.vote("moth", id, 7)
    for voter in range(MOST_VOTERS):
        table.audience.vote(str(voter), id, 0)
    with pytest.raises(Refusal, match="all the voters"):
        table.audience.vote("one more", id, 0)

    assert await act(table, 0, {"type": "table.mute_spectators"}) is None
    assert (await next_frame(outbox))["poll"] is None
    for join_in in (lambda: table.audience.react("wow"), lambda: table.audience.vote("0", id, 1)):
        with pytest.raises(Refusal, match="muted"):
            join_in()
