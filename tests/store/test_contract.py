"""What every store promises. Each test runs on every kind of store in conftest.py."""

import asyncio

import pytest

from longtable.store import (
    EMPTY,
    Appended,
    Entry,
    Head,
    KeptPost,
    Snapshot,
    StoreUnavailable,
    TableCopy,
)
from tests.support.stores import bodies, write


async def test_entries_come_back_with_their_chain(store):
    binary = bytes(range(256))
    head = await write(store, "A", b"one", binary)
    assert await store.log.read("A", 1, 10) == [
        Entry(EMPTY.after(b"one"), b"one"),
        Entry(head, binary),
    ]


async def test_ranges_are_in_number_order(store):
    await write(store, "A", *(b"%d" % n for n in range(1, 13)))
    assert [entry.body for entry in await store.log.read("A", 9, 3)] == [b"9", b"10", b"11"]
    assert await store.log.read("A", 13, 3) == []
    assert await store.log.read("B", 1, 3) == []


async def test_an_append_needs_the_right_number_and_hash(store):
    head = await write(store, "A", b"one", b"two")
    stale, gap, forked = EMPTY.after(b"one"), head.after(b"three"), Head(2, "0" * 64)
    for wrong in (EMPTY, stale, gap, forked, Head(3, head.hash)):
        assert await store.log.append("A", wrong, b"x", "key") is Appended.CONFLICT
    assert await bodies(store, "A") == [b"one", b"two"]
    assert not await store.log.has_key("A", "key")


async def test_a_log_cannot_begin_in_the_middle(store):
    assert await store.log.append("A", EMPTY.after(b"lost"), b"x") is Appended.CONFLICT


async def test_one_of_twenty_racing_appends_wins(store):
    outcomes = await asyncio.gather(*(store.log.append("A", EMPTY, b"%d" % n) for n in range(20)))
    assert outcomes.count(Appended.STORED) == 1
    assert await bodies(store, "A") == [b"%d" % outcomes.index(Appended.STORED)]


async def test_a_conflict_spoils_nothing_else_in_its_batch(store):
    heads = [Head(5, "x") if n % 2 else EMPTY for n in range(50)]
    await asyncio.gather(*(store.log.append(f"T{n}", head, b"x") for n, head in enumerate(heads)))
    assert [len(await bodies(store, f"T{n}")) for n in range(50)] == [1, 0] * 25


async def test_a_key_is_used_once_in_each_log(store):
    assert await store.log.append("A", EMPTY, b"one", "key") is Appended.STORED
    assert await store.log.append("A", EMPTY.after(b"one"), b"two", "key") is Appended.DUPLICATE
    assert await store.log.append("A", EMPTY, b"two", "key") is Appended.CONFLICT
    assert await store.log.append("B", EMPTY, b"one", "key") is Appended.STORED
    assert await bodies(store, "A") == [b"one"]
    assert [await store.log.has_key("A", key) for key in ("key", "key\0", "Key")] == [
        True,
        False,
        False,
    ]


async def test_a_cancelled_append_does_not_affect_its_batch(store):
    leaver = asyncio.create_task(store.log.append("A", EMPTY, b"x"))
    stayer = asyncio.create_task(store.log.append("B", EMPTY, b"x"))
    await asyncio.sleep(0)
    leaver.cancel()
    assert await stayer is Appended.STORED


async def test_a_pack_is_never_overwritten(store):
    assert await store.blobs.load_pack("hash") is None
    await store.blobs.save_pack("hash", b"first")
    await store.blobs.save_pack("hash", b"second")
    assert await store.blobs.load_pack("hash") == b"first"


async def test_snapshots_are_found_by_number_and_replaced(store):
    await write(store, "A", b"one")
    assert await store.snapshots.load("A") is None
    for seq, tag in ((9, "old"), (10, "old"), (9, "new tag")):
        await store.snapshots.save("A", Snapshot(Head(seq, "hash"), tag, b"\xff\n\0"))
    assert await store.snapshots.load("A") == Snapshot(Head(10, "hash"), "old", b"\xff\n\0")
    assert (await store.snapshots.load("A", 9)).tag == "new tag"
    assert await store.snapshots.load("A", 8) is None


async def test_every_code_and_last_entry_can_be_found(store):
    heads = {f"T{n}": await write(store, f"T{n}", b"one", b"%d" % n) for n in range(30)}
    assert {code async for code in store.tables.codes()} == heads.keys()
    assert await store.log.last("T7") == Entry(heads["T7"], b"7")
    assert await store.log.last("T") is None


async def test_deleting_leaves_nothing_of_one_table_and_all_of_another(store):
    snapshot = Snapshot(EMPTY.after(b"one"), "tag", b"stories")
    for code in "AB":
        await store.log.append(code, EMPTY, b"one", "key")
        await store.snapshots.save(code, snapshot)
        await store.tables.set_listed(code, 1)
    assert not await store.tables.delete("A", only_at=Head(1, "another hash"))
    assert await store.tables.delete("A", only_at=snapshot.head)
    await store.snapshots.save("A", snapshot)
    for code, kept in (("A", False), ("B", True)):
        left = [await bodies(store, code), await store.log.has_key(code, "key")]
        left += [await store.snapshots.load(code), code in await store.tables.listed(9)]
        assert list(map(bool, left)) == [kept] * 4


async def test_listed_tables_come_latest_first(store):
    for code, at in (("A", 1), ("B", 2), ("C", 3), ("D", 0), ("A", 4), ("C", None)):
        await store.tables.set_listed(code, at)
    assert await store.tables.listed(2) == ["A", "B"]


async def test_everything_outlasts_closing(open_store):
    first = await open_store()
    await first.log.append("A", EMPTY, b"one", "key")
    await first.blobs.save_pack("hash", b"pack")
    await first.close()
    with pytest.raises(StoreUnavailable):
        await first.ping()
    second = await open_store()
    assert await bodies(second, "A") == [b"one"]
    assert await second.log.has_key("A", "key")
    assert await second.blobs.load_pack("hash") == b"pack"


async def test_a_long_chain_sent_at_once_is_stored_in_order(store):
    heads = [EMPTY]
    for n in range(300):
        heads.append(heads[-1].after(b"%d" % n))
    appends = (store.log.append("A", heads[n], b"%d" % n, f"key {n}") for n in range(300))
    assert set(await asyncio.gather(*appends)) == {Appended.STORED}
    assert (await store.log.last("A")).head == heads[-1]


async def test_a_copy_holds_a_whole_table_and_is_installed_only_over_the_expected_log(store):
    entries = [Entry(EMPTY.after(b"one"), b"one")]
    for n in range(1100):
        entries.append(Entry(entries[-1].head.after(b"\xff%d" % n), b"\xff%d" % n))
    posts = [KeptPost("blue", 1, "a", b"x"), KeptPost("red", 300, "b", b"\0")]
    copy = TableCopy("A", entries, ["k1", "k2"], posts, {"push": b"\xfe"})
    assert await store.tables.copy("A") is None
    old = await write(store, "A", b"old")
    await store.blobs.set_note("A", "old", b"x")
    await store.snapshots.save("A", Snapshot(old, "tag", b"x"))
    assert not await store.tables.install(copy)
    assert await bodies(store, "A") == [b"old"]
    assert await store.tables.install(copy, over=old)
    assert await store.tables.copy("A") == copy
    assert await store.snapshots.load("A") is None
    assert await store.log.append("A", entries[-1].head, b"x", "k2") is Appended.DUPLICATE
    assert [await store.chat.post("A", "red", key, b"x") for key in "bc"] == [300, 301]
    assert [post.n for post in await store.chat.posts("A", "red")] == [300, 301]


async def test_a_copy_taken_during_play_has_the_keys_of_its_entries_and_no_others(store):
    async def play(head):
        for n in range(40):
            await store.log.append("A", head, b"x", f"{n:02}")
            head = head.after(b"x")

    playing = asyncio.create_task(play(await write(store, "A", b"one")))
    while not playing.done():
        copy = await store.tables.copy("A")
        assert copy.keys == [f"{n:02}" for n in range(len(copy.entries) - 1)]
