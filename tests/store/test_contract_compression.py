"""A compressed table is the same table. SQLite declines to compress, and must pass as well."""

import asyncio
from dataclasses import replace

import pytest

from longtable.store import EMPTY, Appended, Entry, Head, KeptPost, Snapshot, TableCopy
from longtable.store.redis import compression, tables
from longtable.store.redis.keys import table_key
from tests.faults.run.evidence import read_redis
from tests.support.stores import Listener, bodies, retried

on_redis = pytest.mark.parametrize("store_kind", ["redis"])


def table(length=12):
    entries, head = [], EMPTY
    for n in range(length):
        body = b"" if n == 5 else b"\xff\n%d" % n
        entries.append(Entry(head := head.after(body), body))
    posts, notes = [KeptPost("red", 1, "a", b"{}")], {"review": b"\xfe"}
    return TableCopy("A", entries, ["1:a", '2:é\n"'], posts, notes)


TABLE = table()


@pytest.fixture
def compresses(store_kind):
    return store_kind != "sqlite"


@pytest.fixture
async def compressed(store, compresses):
    assert await store.tables.install(TABLE)
    assert await store.tables.compress("A", TABLE.head) == compresses
    return store


async def compressible(store):
    return [code async for code in store.tables.compressible()]


async def test_it_reads_as_before(compressed, compresses):
    log = compressed.log
    for first in (0, 1, 2, 3, 11, 12, 13):
        for limit in (1, 2, 3, 100):
            assert await log.read("A", first, limit) == TABLE.entries[max(0, first - 1) :][:limit]
    assert await log.last("A") == TABLE.entries[-1]
    assert await log.lengths(["A", "B"]) == {"A": 12, "B": 0}
    assert [await log.has_key("A", key) for key in (*TABLE.keys, "1:")] == [True, True, False]
    assert [code async for code in compressed.tables.codes()] == ["A"]
    assert await compressed.tables.copy("A") == TABLE
    assert await compressed.tables.is_compressed("A") == compresses


async def test_it_is_appended_to_as_before(compressed, compresses):
    log, heads = compressed.log, [TABLE.head]
    assert await log.append("A", EMPTY, b"another table") is Appended.CONFLICT
    assert await compressed.tables.is_compressed("A") == compresses
    for after, key, outcome in (
        (Head(12, "another hash"), "new", Appended.CONFLICT),
        (TABLE.head, "1:a", Appended.DUPLICATE),
    ):
        assert await log.append("A", after, b"x", key) is outcome
        assert await compressed.tables.compress("A", TABLE.head) == compresses
    for _ in range(9):
        heads.append(heads[-1].after(b"x"))
    appends = (log.append("A", head, b"x", f"3:{n}") for n, head in enumerate(heads[:-1]))
    assert set(await asyncio.gather(*appends)) == {Appended.STORED}
    assert not await compressed.tables.is_compressed("A")
    assert await compressed.tables.copy("A") == replace(
        TABLE,
        entries=TABLE.entries + [Entry(head, b"x") for head in heads[1:]],
        keys=TABLE.keys + [f"3:{n}" for n in range(9)],
    )


async def test_it_is_replaced_and_deleted_only_at_its_head(compressed):
    longer, wrong = table(14), Head(12, "another hash")
    assert not await compressed.tables.install(longer)
    assert not await compressed.tables.install(longer, over=wrong)
    assert await compressed.tables.install(longer, over=TABLE.head)
    assert not await compressed.tables.compress("A", TABLE.head)
    await compressed.tables.compress("A", longer.head)
    assert await compressed.tables.copy("A") == longer
    assert not await compressed.tables.delete("A", only_at=TABLE.head)
    assert await compressed.tables.delete("A", only_at=longer.head)
    assert not await compressed.tables.compress("A", longer.head)
    assert await compressed.tables.copy("A") is None
    assert not await compressed.log.has_key("A", "1:a")


async def test_snapshots_that_come_back_are_dropped_again(compressed, compresses):
    assert await compressible(compressed) == []
    await compressed.snapshots.save("A", Snapshot(TABLE.head, "tag", b"x"))
    assert await compressible(compressed) == ["A"] * compresses
    await compressed.tables.compress("A", TABLE.head)
    assert (await compressed.snapshots.load("A") is None) == compresses
    assert await compressed.tables.copy("A") == TABLE


async def test_servers_that_race_to_compress_append_and_read_lose_nothing(
    store, open_store, compresses
):
    servers = [await open_store() if compresses else store for _ in range(3)]
    whole, wins = table(30), []
    await store.tables.install(TABLE)

    async def compress(server, head):
        await server.tables.compress("A", head)

    async def read(server, _):
        copy = await server.tables.copy("A")
        assert copy.entries == whole.entries[: len(copy.entries)]
        assert len(copy.keys) == len(copy.entries) - 10
        assert await server.log.read("A", 2, 9) == whole.entries[1:10]
        assert await server.log.has_key("A", "1:a")

    async def append(server, head):
        await asyncio.sleep(head.seq % 6 / 500)
        body = whole.entries[head.seq].body
        if await server.log.append("A", head, body, f"3:{head.seq}") is Appended.STORED:
            wins.append(head.seq)

    for entry in whole.entries[11:-1]:
        if entry.head.seq % 2:
            await compress(store, entry.head)
        jobs = (compress, read, append)
        await asyncio.gather(*(job(server, entry.head) for job in jobs for server in servers))
    assert wins == list(range(12, 30))
    assert (await store.tables.copy("A")).entries == whole.entries


@pytest.mark.parametrize("lost", [slice(0, 1), slice(4, 5)], ids=["first", "fifth"])
async def test_a_damaged_log_is_left_as_it_is(store, lost):
    damaged = table()
    del damaged.entries[lost]
    await store.tables.install(damaged)
    assert not await store.tables.compress("A", damaged.head)
    assert await store.tables.copy("A") == damaged


@on_redis
@pytest.mark.parametrize(
    "change",
    [
        ("XADD", table_key("A", "log"), "13-0", "hash", "h", "body", "b"),
        ("SADD", table_key("A", "keys"), "another"),
        ("DEL", table_key("A", "log")),
    ],
    ids=lambda change: change[0],
)
async def test_a_change_while_it_is_being_compressed_wins(store, redis_client, monkeypatch, change):
    def compress_slowly(contents):
        redis_client.execute_command(*change)
        return compression.compress(contents)

    monkeypatch.setattr(tables, "compress", compress_slowly)
    await store.tables.install(TABLE)
    assert not await store.tables.compress("A", TABLE.head)
    assert not await store.tables.is_compressed("A")
    assert redis_client.sismember(table_key("A", "keys"), "1:a")


@on_redis
async def test_a_table_that_a_server_follows_is_left_until_it_stops(store):
    await store.tables.install(TABLE)
    await Listener(store, "A").told_to_reread()
    assert await compressible(store) == []
    assert not await store.tables.compress("A", TABLE.head)
    store.unfollow("A")
    assert await retried(lambda: store.tables.compress("A", TABLE.head))


@on_redis
async def test_a_full_redis_compresses_and_a_kill_loses_nothing(redis_server, store):
    await store.tables.install(TABLE)
    with redis_server.client() as client:
        client.config_set("maxmemory", 1)
    assert await store.tables.compress("A", TABLE.head)
    redis_server.restart()
    assert await retried(lambda: store.tables.copy("A")) == TABLE
    assert await store.log.append("A", TABLE.head, b"x") is Appended.STORED
    redis_server.restart()
    assert await retried(lambda: store.log.read("A", 1, 12)) == TABLE.entries
    assert await store.log.has_key("A", "1:a")


@on_redis
async def test_the_layout_is_the_manuals(compressed, redis_client):
    assert sorted(redis_client.keys(table_key("A", "*"))) == [
        table_key("A", part).encode() for part in ("log", "notes", "posts")
    ]
    assert redis_client.xlen(table_key("A", "log")) == 3
    assert read_redis(redis_client, "A").entries == [
        (f"{entry.head.seq}-0", entry.head.hash, entry.body) for entry in TABLE.entries
    ]


@on_redis
async def test_damage_to_a_compressed_log_is_shown_and_can_be_replaced(store):
    first, middle, last = compression.compress(
        compression.Contents(tuple(TABLE.entries), tuple(TABLE.keys))
    )
    damaged = replace(TABLE, entries=[first, replace(middle, body=middle.body[:-9]), last], keys=[])
    await store.tables.install(damaged)
    assert await store.log.append("A", TABLE.head, b"x") is Appended.CONFLICT
    assert await bodies(store, "A") == [entry.body for entry in damaged.entries]
    assert await store.tables.copy("A") == damaged
    assert not damaged.is_chained
    assert await store.tables.install(TABLE, over=damaged.head)


@on_redis
async def test_it_needs_no_command_that_redis_calls_dangerous(redis_server, store):
    await store.tables.install(TABLE)
    with redis_server.client() as client:
        client.execute_command("ACL", "SETUSER", "default", "-@dangerous")
    assert await compressible(store) == ["A"]
    assert await store.tables.compress("A", TABLE.head)
    assert await store.log.append("A", TABLE.head, b"x") is Appended.STORED
