"""Several servers on one Redis or cluster."""

import asyncio

import pytest

from longtable.store import EMPTY, Appended, Due
from longtable.store.redis import presence
from tests.support.stores import Listener, bodies, write


@pytest.fixture(params=["redis", "redis_cluster", "valkey_cluster"])
def store_kind(request):
    return request.param


@pytest.fixture
async def servers(open_store):
    return await open_store(), await open_store()


async def test_one_append_wins_a_race_across_servers(servers):
    outcomes = await asyncio.gather(
        *(servers[n % 2].log.append("A", EMPTY, b"%d" % n) for n in range(8))
    )
    assert outcomes.count(Appended.STORED) == 1
    assert await bodies(servers[0], "A") == [b"%d" % outcomes.index(Appended.STORED)]


async def test_a_follower_hears_only_of_others_writes_to_its_table(servers):
    here, there = servers
    listener, _ = (
        await Listener(here, "A").told_to_reread(),
        await Listener(there, "A").told_to_reread(),
    )
    head = await write(here, "A", b"one")
    await here.chat.post("A", "blue", "key", b"x")
    await write(there, "B", b"elsewhere")
    await there.log.append("A", head, b"two")
    await there.chat.post("A", "red team", "key", b"x")
    await there.tables.delete("A")
    assert [await listener.log.get(), await listener.log.get()] == [2, None]
    assert await listener.posts.get() == "red team"


async def test_following_a_table_again_replaces_its_follower(servers):
    here, there = servers
    old = await Listener(here, "A").told_to_reread()
    here.unfollow("A")
    new = await Listener(here, "A").told_to_reread()
    await write(there, "A", b"one")
    assert await new.log.get() == 1
    assert old.log.empty()


async def test_a_follower_that_raises_does_not_stop_notices_to_others(servers):
    here, there = servers
    broken, listener = (
        await Listener(here, "x").told_to_reread(),
        await Listener(here, "A").told_to_reread(),
    )
    broken.log = None
    await write(there, "x", b"one")
    await write(there, "A", b"one")
    assert await listener.log.get() == 1


async def test_a_presence_report_is_seen_changed_and_withdrawn(servers):
    here, there = servers
    await write(here, "A", b"one")
    await there.presence.announce("B", b"at no table")
    listener = await Listener(here, "A").told_to_reread()
    for report in (b"Otter", b"Heron", None):
        await there.presence.announce("A", report)
        await listener.presence.get()
        assert await here.presence.elsewhere("A") == ([report] if report else [])
    assert await here.presence.elsewhere("B") == []


@pytest.mark.parametrize("end", ["closes", "dies"])
async def test_a_presence_report_ends_with_its_server(servers, monkeypatch, end):
    monkeypatch.setattr(presence, "RENEWAL_SECONDS", 0.05)
    here, there = servers
    await write(here, "A", b"one")
    listener = await Listener(here, "A").told_to_reread()
    await there.presence.announce("A", b"Otter")
    assert await here.presence.elsewhere("A") == [b"Otter"]
    if end == "closes":
        await there.close()
    else:
        there._presence._task.cancel()
        monkeypatch.setattr(presence, "LEASE_MS", 200)
        await there._presence._renew()
    while await here.presence.elsewhere("A"):
        await listener.presence.get()


async def test_each_due_time_goes_to_one_server(servers):
    due_times = [Due(f"T{n}", n) for n in range(30)]
    await asyncio.gather(*map(servers[0].schedule.add_due, due_times))
    claims = await asyncio.gather(*(server.schedule.claim_due(99, 50, 99) for server in servers))
    assert sorted(claims[0] + claims[1], key=lambda due: due.at) == due_times
    await asyncio.gather(*map(servers[1].schedule.remove_due, due_times))
    assert await servers[0].schedule.claim_due(999, 50, 99) == []


async def test_no_outage_is_recorded_while_any_server_sends_heartbeats(servers):
    assert [await servers[n % 2].schedule.pulse(1000 * n, 1500) for n in range(1, 6)] == [0] * 5


async def test_a_server_whose_clock_stays_ahead_causes_no_outages(servers):
    for now in (1000, 2000, 3000):
        assert await servers[0].schedule.pulse(now + 600_000, 60_000) == 0
        assert await servers[1].schedule.pulse(now, 60_000) == 0
