"""Backing up and restoring, from a laptop's SQLite to each kind of store and back."""

import asyncio
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.clock import DAY_MS, now_ms
from longtable.history import loading, restore
from longtable.history.backup import back_up
from longtable.history.restore import Outcome
from longtable.live.registry import TableRegistry
from longtable.live.scheduling import outages
from longtable.push.subscriptions import Subscription, Subscriptions
from longtable.store import Appended, Document, Entry, Post, StoreUnavailable, Write
from longtable.store.backup_file import VERSION, read
from longtable.store.sqlite import SqliteStore
from longtable.table.records import Excused, decode_record
from longtable.tokens import hash_token
from tests.support.live import act, dealt_table, play
from tests.support.stores import write
from tests.support.wager import Wager
from tests.support.waiting import eventually

CATALOGUE = Catalogue([Wager()])
BACKUPS = Path(__file__).parent / "backups"

on_sqlite = pytest.mark.parametrize("store_kind", ["sqlite"])
on_sqlite_and_redis = pytest.mark.parametrize("store_kind", ["sqlite", "redis"])


@pytest.fixture(params=["sqlite", "redis", "valkey_cluster"])
def store_kind(request):
    return request.param


@pytest.fixture
async def laptop(tmp_path):
    registry = TableRegistry(SqliteStore(tmp_path / "laptop"), CATALOGUE)
    yield registry
    await registry.close()


@pytest.fixture
async def serve(store, monkeypatch):
    # Or a slow machine's pause would add a record.
    for least in ("_LEAST_OUTAGE_MS", "LEAST_RESTART_MS"):
        monkeypatch.setattr(outages, least, DAY_MS)
    registries = []
    yield lambda: registries.append(TableRegistry(store, CATALOGUE)) or registries[-1]
    for registry in registries:
        await registry.close()


async def backup_of(store):
    await back_up(store, file := BytesIO())
    return list(read(file))


async def outcomes(store, items, **options):
    return (await restore.restore(store, CATALOGUE, items, **options)).codes


async def test_everything_stored_survives_backup_and_restore(laptop, store):
    table = await dealt_table(laptop)
    await play(table, 4)
    await act(table, 0, {"type": "table.list"})
    code, source = table.current.code, laptop.store
    device = Subscription(hash_token("token0"), "https://push.example/1", "key", "auth", "site", 1)
    await Subscriptions(source).add(table.current.table, device)
    await source.chat.post(code, "spectators", "said", b"Hello")
    await source.blobs.keep_setting("vapid", b"key")
    await source.blobs.save_pack("pinned", b"cards")
    await write(source, "PINS", b'{"packs":["pinned"]}')
    items = await backup_of(source)

    assert await outcomes(store, items) == {Outcome.ADDED: sorted([code, "PINS"])}
    assert await store.tables.copy(code) == await source.tables.copy(code)
    assert await Subscriptions(store).at(code) == [device]
    assert await store.chat.posts(code, "spectators") == [Post(1, b"Hello")]
    assert await store.blobs.settings() == {"vapid": b"key"}
    assert await store.blobs.load_pack("pinned") == b"cards"
    assert await store.tables.listed(9) == [code]
    assert await store.log.append(code, table.current.head, b"{}", "2:lobby0") is Appended.DUPLICATE
    assert await backup_of(store) == items
    assert await outcomes(store, items) == {Outcome.PRESENT: sorted([code, "PINS"])}
    assert await backup_of(store) == items


@on_sqlite_and_redis
async def test_a_backup_of_tables_in_play_misses_nothing_acknowledged(serve, open_store):
    registry = serve()
    tables = [await dealt_table(registry) for _ in range(10)]
    guest = await open_store(guest=True)
    playing = asyncio.gather(*(play(table, 20) for table in tables))
    while not playing.done():
        told = {table.current.code: table.current.head.seq for table in tables}
        for copy in await backup_of(guest):
            assert copy.is_chained
            assert copy.head.seq >= told.pop(copy.code)
            # All but the creation and the two seatings are commands.
            assert len(copy.keys) == copy.head.seq - 3
        assert not told
    await playing


@on_sqlite
async def test_a_clock_is_not_charged_for_the_gap_before_or_after_a_restore(
    laptop, store, monkeypatch
):
    table = await dealt_table(laptop, move_seconds=60)
    code, items, next_week = (
        table.current.code,
        await backup_of(laptop.store),
        now_ms() + 7 * DAY_MS,
    )
    monkeypatch.setattr(restore, "now_ms", lambda: next_week)
    assert await outcomes(store, items) == {Outcome.ADDED: [code]}
    assert await outcomes(store, items) == {Outcome.PRESENT: [code]}
    versioned = await loading.load(store, CATALOGUE, code)
    assert versioned.head.seq == table.current.head.seq + 1
    assert versioned.table.clock.deadline == next_week + 60_000
    assert {due.code for due in await store.schedule.claim_due(next_week + 60_000, 1, 9)} == {code}
    # The first server to start there.
    await store.schedule.pulse(next_week + DAY_MS, 2000)
    assert await store.schedule.outages() == [(next_week, next_week + DAY_MS)]


@on_sqlite
async def test_a_bank_is_not_charged_for_the_gap_before_a_restore(laptop, store, monkeypatch):
    code = (await dealt_table(laptop, bank_seconds=60)).current.code
    items, next_week = await backup_of(laptop.store), now_ms() + 7 * DAY_MS
    monkeypatch.setattr(restore, "now_ms", lambda: next_week)
    await outcomes(store, items)
    table = (await loading.load(store, CATALOGUE, code)).table
    assert (table.at, table.bank.left) == (next_week, (60_000, 60_000))


@on_sqlite_and_redis
async def test_a_restored_bot_moves_with_nobody_there(laptop, store, serve):
    table = await dealt_table(laptop, people=1, bots=1, bot_seconds=1)
    laptop.stop()
    code, items = table.current.code, await backup_of(laptop.store)
    registry = serve()
    await outcomes(store, items)
    await eventually(
        lambda: code in registry.loaded and registry.loaded[code].current.table.waiting == [0]
    )


@on_sqlite_and_redis
async def test_a_table_is_advanced_but_never_set_back_nor_replaced_unasked(laptop, store, serve):
    table = await dealt_table(laptop, move_seconds=3600)
    code, backups = table.current.code, []
    for _ in range(3):
        await play(table, 1)
        backups.append(await backup_of(laptop.store))
    first, second, third = backups
    await asyncio.sleep(0.002)
    await outcomes(store, first)
    served = await serve().table(code)
    assert isinstance(decode_record((await store.log.last(code)).body), Excused)

    assert await outcomes(store, second) == {Outcome.ADVANCED: [code]}
    await eventually(lambda: served.current.table.seq == second[0].head.seq + 1)
    await play(served, 1)
    own = await store.tables.copy(code)
    assert await outcomes(store, first, replacing=True) == {Outcome.PRESENT: [code]}
    assert await outcomes(store, third) == {Outcome.DIFFERENT: [code]}
    assert await store.tables.copy(code) == own

    assert await outcomes(store, third, replacing=True) == {Outcome.REPLACED: [code]}
    replaced = await store.tables.copy(code)
    assert replaced.entries[:-1] == third[0].entries
    await eventually(lambda: served.current.head == replaced.head)


@on_sqlite
async def test_a_move_made_during_a_restore_is_not_overwritten(laptop, store, monkeypatch):
    table = await dealt_table(laptop)
    code, head = table.current.code, table.current.head
    await outcomes(store, await backup_of(laptop.store))
    await play(table, 1)
    install = store.tables.install

    async def after_a_move(copy, over):
        await store.log.append(code, head, b"a move")
        return await install(copy, over)

    monkeypatch.setattr(store.tables, "install", after_a_move)
    assert await outcomes(store, await backup_of(laptop.store)) == {Outcome.DIFFERENT: [code]}
    assert (await store.log.last(code)).body == b"a move"


@on_sqlite
async def test_an_interrupted_restore_is_finished_by_another(laptop, store, monkeypatch):
    codes = sorted([(await dealt_table(laptop, move_seconds=60)).current.code for _ in range(2)])
    items = await backup_of(laptop.store)

    async def fail(due):
        raise StoreUnavailable

    with monkeypatch.context() as cut_off, pytest.raises(StoreUnavailable):
        cut_off.setattr(store.schedule, "add_due", fail)
        await outcomes(store, items)
    assert await outcomes(store, items) == {Outcome.PRESENT: codes[:1], Outcome.ADDED: codes[1:]}
    assert (
        sorted(due.code for due in await store.schedule.claim_due(now_ms() + 60_000, 1, 9)) == codes
    )


@on_sqlite
async def test_damage_is_copied_as_it_is_and_repaired_from_a_sound_backup(laptop, store):
    code = (await dealt_table(laptop)).current.code
    (sound,) = await backup_of(laptop.store)
    first, second, *rest = sound.entries
    renamed = Entry(second.head, second.body.replace(b"Seat", b"Meat"))
    damaged = replace(sound, entries=[first, renamed, *rest])
    assert (await restore.restore(store, CATALOGUE, [damaged])).damaged == [code]
    await write(store, "NOPACK", b'{"packs":["lost"]}')
    assert (await back_up(store, BytesIO())).damaged == sorted([code, "NOPACK"])
    assert damaged in await backup_of(store)
    assert await outcomes(store, [sound]) == {Outcome.DIFFERENT: [code]}
    assert await outcomes(store, [sound], replacing=True) == {Outcome.REPLACED: [code]}
    assert await store.tables.copy(code) == sound


async def test_documents_are_restored_beside_those_that_the_store_has(laptop, store):
    old = [Document(f"k{n}", b"old", n) for n in range(1001)]
    await laptop.store.documents.write("shelf", [Write(each.key, None, each) for each in old])
    newer = Document("k0", b"new")
    await store.documents.write("shelf", [Write("k0", None, newer)])
    await restore.restore(store, CATALOGUE, await backup_of(laptop.store))
    assert await store.documents.page("shelf", 2000) == [*old[:0:-1], newer]


@on_sqlite
@pytest.mark.parametrize("version", range(1, VERSION + 1))
async def test_a_backup_of_every_version_is_restored_and_played_on(store, serve, version):
    """These files are never written again."""
    with (BACKUPS / f"version-{version}.jsonl.gz").open("rb") as file:
        ((code,),) = (await outcomes(store, read(file))).values()
    assert await store.blobs.settings() == {"vapid": b"not a real key"}
    kept = [Document("b", b"\xff", 7), Document("a", "Olé".encode())] if version >= 2 else []
    assert await store.documents.page("shelf", 10) == kept
    assert await store.blobs.load_pack("pinned") == b'{"cards":[]}'
    assert await store.blobs.notes(code) == {"note": b"\xff\x00"}
    assert await store.chat.posts(code, "spectators") == [Post(1, "Olé".encode())]
    assert await store.log.has_key(code, "2:lobby0")
    table = await serve().table(code)
    state = table.current.table
    assert (state.seq, state.player_with(hash_token("token1")).name) == (9, "Seat 1")
    assert state.clock.deadline - state.at == 60_000
    await play(table, 3)
