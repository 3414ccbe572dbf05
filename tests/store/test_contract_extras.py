"""What every store keeps beside the logs: posts, notes, settings, due times and outages."""

import asyncio

from longtable.store import Due, Post
from tests.support.stores import Listener, write


async def test_posts_are_numbered_in_each_channel_and_posted_once(store):
    await write(store, "A", b"one")
    sent = [("red", "a"), ("red", "b"), ("blue", "a"), ("red", "a")]
    numbers = [await store.chat.post("A", *post, b"\xff%d" % n) for n, post in enumerate(sent)]
    assert numbers == [1, 2, 1, 1]
    assert await store.chat.posts("A", "red") == [Post(1, b"\xff0"), Post(2, b"\xff1")]
    assert await store.chat.posts("A", "red", after=1) == [Post(2, b"\xff1")]
    assert await store.chat.posts("A", "green") == []


async def test_a_channel_keeps_its_last_200_posts_and_their_keys(store):
    await write(store, "A", b"one")
    await asyncio.gather(*(store.chat.post("A", "red", f"k{n}", b"x") for n in range(1, 204)))
    assert [post.n for post in await store.chat.posts("A", "red")] == list(range(4, 204))
    assert [await store.chat.post("A", "red", key, b"x") for key in ("k4", "k3")] == [4, 204]


async def test_notes_are_set_replaced_and_dropped(store):
    await write(store, "A", b"one")
    for name, body in (("a", b"1"), ("é", b""), ("a", b"2"), ("c", b"3"), ("c", None)):
        await store.blobs.set_note("A", name, body)
    assert await store.blobs.notes("A") == {"a": b"2", "é": b""}


async def test_posts_and_notes_go_with_their_table_and_need_one(store):
    await write(store, "A", b"one")
    for number in (1, 0):
        assert await store.chat.post("A", "red", "key", b"x") == number
        await store.blobs.set_note("A", "name", b"x")
        assert (
            len(await store.chat.posts("A", "red")) == len(await store.blobs.notes("A")) == number
        )
        await store.tables.delete("A")


async def test_the_first_value_of_a_setting_stays(store):
    kept = await asyncio.gather(*(store.blobs.keep_setting("key", b"%d" % n) for n in range(5)))
    assert kept == [b"0"] * 5
    assert await store.blobs.settings() == {"key": b"0"}


async def test_a_due_time_is_held_for_its_lease_and_returns_until_removed(store):
    early, late = Due("A", 1_800_000_000_100), Due("A", 1_800_000_000_900)
    for due in (early, early, late):
        await store.schedule.add_due(due)
    assert await store.schedule.claim_due(early.at - 1, 50, 9) == []
    assert await store.schedule.claim_due(early.at, 50, 9) == [early]
    await store.schedule.add_due(early)
    assert await store.schedule.claim_due(early.at + 49, 50, 9) == []
    assert await store.schedule.claim_due(early.at + 50, 50, 9) == [early]
    await store.schedule.remove_due(early)
    assert await store.schedule.claim_due(late.at, 50, 9) == [late]


async def test_claims_share_out_every_due_time_within_their_limit(store):
    due_times = {Due(f"T{n}", n) for n in range(40)}
    await asyncio.gather(*map(store.schedule.add_due, due_times))
    claims = [await store.schedule.claim_due(100, 50, 15) for _ in range(4)]
    assert list(map(len, claims)) == [15, 15, 10, 0]
    assert {due for claim in claims for due in claim} == due_times


async def test_a_gap_between_pulses_is_an_outage_even_across_a_restart(open_store):
    first, start = await open_store(), 1_800_000_000_000
    assert [await first.schedule.pulse(start + n, 3000) for n in (0, 3000, 2000, 6000)] == [0] * 4
    await first.schedule.add_due(Due("A", 1))
    await first.close()
    second = await open_store()
    ends = [await second.schedule.pulse(start + n, 3000) - start for n in (9001, 9500, 20_000)]
    assert ends == [9001, 9001, 20_000]
    assert await second.schedule.outages() == [
        (start + 6000, start + 9001),
        (start + 9500, start + 20_000),
    ]
    assert await second.schedule.claim_due(1, 1, 1) == [Due("A", 1)]


async def test_outages_and_due_times_recover_when_the_clock_jumps_forward_and_back(store):
    start, year, schedule = 1_800_000_000_000, 31_536_000_000, store.schedule
    for now in (start - 9000, start, start + year):
        await schedule.pulse(now, 2000)
    await schedule.add_due(Due("A", start + year))
    assert await schedule.pulse(start + 1000, 2000) == start
    assert await schedule.claim_due(start + 1000, 50, 9) == [Due("A", start + 1000)]
    assert await schedule.pulse(start + 8000, 2000) == start + 8000
    assert await schedule.outages() == [(start - 9000, start), (start + 1000, start + 8000)]


async def test_a_clock_that_went_back_between_two_servers_is_noticed(open_store):
    first = await open_store()
    await first.schedule.pulse(9_000_000, 10)
    await first.close()
    await asyncio.sleep(0.02)
    second = await open_store()
    assert [await second.schedule.pulse(now, 10) for now in (1000, 2000)] == [0, 2000]


async def test_a_follower_begins_by_reading_everything(store):
    await Listener(store, "A").told_to_reread()


async def test_a_servers_own_presence_report_is_not_returned_to_it(store):
    await write(store, "A", b"one")
    await store.presence.announce("A", b"here")
    assert await store.presence.elsewhere("A") == []
