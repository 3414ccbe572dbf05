import asyncio
import sqlite3
import stat
from contextlib import closing

import pytest

from longtable.store import EMPTY, Appended, Snapshot, StoreUnavailable
from longtable.store.sqlite import DATABASE, SqliteStore
from longtable.store.sqlite.schema import MIGRATIONS
from tests.support.stores import Listener, bodies, files_cannot_grow_past, write


@pytest.fixture
def store_kind():
    return "sqlite"


async def test_commits_are_synced_to_the_disk(store):
    assert await store._worker.query("PRAGMA synchronous") == [(2,)]
    assert await store._worker.query("PRAGMA journal_mode") == [("wal",)]


async def test_only_the_owner_can_read_the_seeds(store, tmp_path):
    await store.log.append("A", EMPTY, b"seed")
    files = [tmp_path / "data", *(tmp_path / "data").iterdir()]
    assert [file.name for file in files if stat.S_IMODE(file.stat().st_mode) & 0o077] == []


async def test_a_full_disk_stores_exactly_what_it_acknowledges_and_recovers(store):
    await store._worker.query("PRAGMA max_page_count = 20")
    sizes = [10, 10, 200_000, 10]
    outcomes = await asyncio.gather(
        *(store.log.append(f"T{n}", EMPTY, b"x" * size) for n, size in enumerate(sizes)),
        return_exceptions=True,
    )
    assert isinstance(outcomes[2], StoreUnavailable)
    stored = [bool(await store.log.read(f"T{n}", 1, 1)) for n in range(len(sizes))]
    assert stored == [outcome is Appended.STORED for outcome in outcomes]
    await store._worker.query("PRAGMA max_page_count = 1000")
    assert await store.log.append("T2", EMPTY, b"x" * 200_000) is Appended.STORED


def test_a_newer_schema_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db:
        db.execute("PRAGMA user_version = 99")
    before = (tmp_path / DATABASE).read_bytes()
    with pytest.raises(StoreUnavailable, match="need a newer Longtable"):
        SqliteStore(tmp_path)
    assert (tmp_path / DATABASE).read_bytes() == before


def test_a_file_that_is_no_database_is_refused(tmp_path):
    (tmp_path / DATABASE).write_text("shopping list" * 100)
    with pytest.raises(StoreUnavailable, match="not a database"):
        SqliteStore(tmp_path)


async def test_games_of_the_first_schema_carry_on(open_store, tmp_path):
    head = EMPTY.after(b"one")
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data" / DATABASE)) as db, db:
        db.executescript(f"{MIGRATIONS[0]} PRAGMA user_version = 1;")
        db.execute("INSERT INTO entries VALUES ('A', 1, ?, 'key', ?)", (head.hash, b"one"))
    store = await open_store()
    assert await store.log.append("A", head, b"two", "key") is Appended.DUPLICATE
    assert await store.chat.post("A", "red", "key", b"x") == 1
    await store.close()
    assert len(await (await open_store()).chat.posts("A", "red")) == 1


async def test_while_commits_fail_reads_go_on_and_the_store_says_that_it_is_down(store, tmp_path):
    head = await write(store, "A", b"one")
    await store.schedule.pulse(1000, 1500)
    with files_cannot_grow_past((tmp_path / "data" / f"{DATABASE}-wal").stat().st_size):
        appended, noted, read = await asyncio.gather(
            store.log.append("A", head, b"two", "key"),
            store.blobs.set_note("A", "name", b"x"),
            bodies(store, "A"),
            return_exceptions=True,
        )
        checks = await asyncio.gather(
            store.ping(), store.schedule.pulse(2000, 1500), return_exceptions=True
        )
    assert {type(outcome) for outcome in (appended, noted, *checks)} == {StoreUnavailable}
    assert read == [b"one"]
    await store.ping()
    assert await store.log.append("A", head, b"two", "key") is Appended.STORED
    assert await store.schedule.pulse(3000, 1500) == 3000


async def test_running_out_of_memory_undoes_only_the_job_that_met_it(store):
    def greedy(db):
        db.execute("INSERT INTO packs VALUES ('half', '')")
        raise MemoryError

    failed, appended = await asyncio.gather(
        store._worker.write(greedy), store.log.append("A", EMPTY, b"one"), return_exceptions=True
    )
    assert isinstance(failed, StoreUnavailable)
    assert appended is Appended.STORED
    assert await store.blobs.load_pack("half") is None
    await store.ping()


async def test_all_that_waits_shares_one_commit(store):
    statements = []
    await store._worker.read(lambda db: db.set_trace_callback(statements.append))
    appends = [store.log.append(f"T{n}", EMPTY, b"x", "key") for n in range(50)]
    await asyncio.gather(store.snapshots.save("T0", Snapshot(EMPTY, "tag", b"x")), *appends)
    verbs = [statement.split()[0] for statement in dict.fromkeys(statements)]
    assert verbs == ["BEGIN", "INSERT", "REPLACE", "COMMIT"]


async def test_pulses_and_idle_claims_commit_nothing(store, tmp_path):
    log = tmp_path / "data" / f"{DATABASE}-wal"
    before = log.read_bytes()
    for now in (1000, 2000, 3000):
        await asyncio.gather(
            store.schedule.pulse(now, 1500), store.schedule.claim_due(now, 1, 9), store.ping()
        )
    assert log.read_bytes() == before


async def test_a_second_server_is_refused_but_a_guest_works_beside_the_first(store, open_store):
    with pytest.raises(StoreUnavailable, match="Another Longtable"):
        await open_store()
    guest, listener = await open_store(guest=True), await Listener(store, "A").told_to_reread()
    await write(guest, "A", b"one")
    assert await store.log.append("A", EMPTY, b"another one") is Appended.CONFLICT
    await store.schedule.pulse(1, 1)
    await listener.told_to_reread()
