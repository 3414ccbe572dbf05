"""The SQLite store among other programs and operators, on disks that fill up or are read-only."""

import asyncio
import io
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from longtable.history.backup import back_up
from longtable.store import EMPTY, Appended, StoreUnavailable, backup_file
from longtable.store.sqlite import DATABASE, SqliteStore, space
from longtable.store.sqlite.schema import MIGRATIONS
from tests.support.edge import edge
from tests.support.stores import bodies, files_cannot_grow_past, write

WAL = f"{DATABASE}-wal"
MIB = 1024 * 1024
NOBODY = 65534


@pytest.fixture
def store_kind():
    return "sqlite"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def holds(folder, text):
    return any(text in file.read_bytes() for file in folder.iterdir())


@contextmanager
def outside_reader(folder):
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as db:
        db.execute("BEGIN")
        db.execute("SELECT count(*) FROM entries").fetchall()
        yield db


@pytest.mark.parametrize("then", ["pulse", "restart", "reader's checkpoint"])
async def test_deleting_waits_for_no_reader_and_the_text_goes_when_it_lets_go(
    store, open_store, data, then
):
    await write(store, "A", b"one", b"two", b"three", b"a secret")
    # With this patience, a deletion that waited for the reader would time out below.
    await store._worker.query("PRAGMA busy_timeout = 30000")
    with outside_reader(data) as reader:
        async with asyncio.timeout(20):
            await store.tables.delete("A")
            await store.schedule.pulse(1000, 1500)
        assert await store._worker.query("PRAGMA busy_timeout") == [(30000,)]
        assert holds(data, b"a secret")
        if then == "restart":
            await store.close()
        reader.execute("COMMIT")
        if then == "pulse":
            await store.schedule.pulse(2000, 1500)
        elif then == "restart":
            await open_store()
        else:
            reader.execute("PRAGMA wal_checkpoint(PASSIVE)")
            await write(store, "B", b"one")
        assert not holds(data, b"a secret")


async def test_deleting_shrinks_the_file_while_other_tables_write(store, data):
    await write(store, "A", *[b"x" * MIB] * 6)
    head = await write(store, "B", b"kept")
    deleting = asyncio.create_task(store.tables.delete("A"))
    while not deleting.done():
        assert await store.log.append("B", head, b"kept") is Appended.STORED
        head = head.after(b"kept")
    assert head.seq > 4
    assert sum(file.stat().st_size for file in data.iterdir()) < MIB / 2
    assert await bodies(store, "B") == [b"kept"] * head.seq


@pytest.mark.parametrize("is_large", [False, True])
async def test_a_file_made_without_auto_vacuum_shrinks_at_once_or_if_large_at_the_next_start(
    open_store, data, monkeypatch, is_large
):
    if is_large:
        monkeypatch.setattr(space, "_QUICK_REBUILD_BYTES", 0)
    data.mkdir()
    with closing(sqlite3.connect(data / DATABASE)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.executescript(f"{''.join(MIGRATIONS[:2])} PRAGMA user_version = 2;")
    store = await open_store()
    await write(store, "A", b"x" * MIB)
    head = await write(store, "B", b"kept")
    await store.tables.delete("A")
    if is_large:
        assert (data / DATABASE).stat().st_size > MIB
        await store.close()
        store = await open_store()
    assert (data / DATABASE).stat().st_size < MIB / 4
    assert await store._worker.query("PRAGMA auto_vacuum") == [(2,)]
    assert await store.log.append("B", head, b"more") is Appended.STORED


def replace_with_a_copy(path):
    old = path.rename(path.with_name("old"))
    (shutil.copytree if old.is_dir() else shutil.copy)(old, path)


@pytest.mark.parametrize(
    "harm",
    [
        shutil.rmtree,
        replace_with_a_copy,
        lambda data: replace_with_a_copy(data / DATABASE),
        lambda data: (data / DATABASE).unlink(),
        lambda data: (data / WAL).unlink(),
    ],
    ids=["no folder", "other folder", "other database", "no database", "no log"],
)
async def test_nothing_is_acknowledged_once_the_files_are_gone(store, data, harm, caplog):
    head = await write(store, "A", b"one")
    harm(data)
    for attempt in (store.log.append("A", head, b"two"), store.tables.delete("A"), store.ping()):
        with pytest.raises(StoreUnavailable, match="removed, moved or replaced"):
            await attempt
    assert caplog.text.count("removed, moved or replaced") == 1


async def test_a_write_during_which_the_folder_goes_is_not_acknowledged(store, data):
    with pytest.raises(StoreUnavailable, match="removed, moved or replaced"):
        await store._worker.write(lambda _: shutil.rmtree(data))


async def test_a_server_is_unhealthy_until_its_folder_is_moved_back(store, data, tmp_path):
    async with edge(tmp_path, store=store) as site:
        moved = data.rename(tmp_path / "moved")
        assert (await site.http.get("/healthz")).status_code == 503
        assert (await site.http.post("/api/tables", json={"game": "wager"})).status_code == 503
        moved.rename(data)
        assert (await site.http.get("/healthz")).status_code == 200
        await site.api.create_table("wager")


@contextmanager
def full(folder):
    with files_cannot_grow_past(0):
        yield


@contextmanager
def read_only(folder):
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    user = os.geteuid()
    # Permissions do not bind root.
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o700)


@pytest.fixture(params=["stopped", "killed", "killed, without the index"])
async def left_behind(request, store, data):
    """A folder with one table. A killed server leaves that table only in the write-ahead log."""
    await write(store, "A", b"one", b"two")
    if request.param == "stopped":
        await store.close()
    # Another user must be able to reach it, which rules out tmp_path.
    with tempfile.TemporaryDirectory(suffix=" 100%?#") as name:
        ignore = shutil.ignore_patterns("*-shm") if "without" in request.param else None
        shutil.copytree(data, name, ignore=ignore, dirs_exist_ok=True)
        yield Path(name)


@pytest.mark.parametrize("disk", [full, read_only])
async def test_a_backup_needs_to_write_nothing_to_its_source(left_behind, disk):
    file = io.BytesIO()
    with disk(left_behind):
        guest = SqliteStore(left_behind, guest=True)
        await back_up(guest, file)
        await guest.close()
    (table,) = backup_file.read(file)
    assert [entry.body for entry in table.entries] == [b"one", b"two"]
    if disk is full:
        server = SqliteStore(left_behind)
        assert await bodies(server, "A") == [b"one", b"two"]
        await server.close()


async def test_a_backup_without_locks_fails_if_a_server_starts_writing(store, open_store, data):
    await store.close()
    with full(data):
        guest = await open_store(guest=True)
    await write(await open_store(), "A", b"one")
    with pytest.raises(StoreUnavailable, match="changed while it was being read"):
        await back_up(guest, io.BytesIO())


async def test_an_io_error_on_a_full_disk_says_so(store, data, tmp_path, monkeypatch):
    with full(data):
        with pytest.raises(StoreUnavailable, match="a quota may be full"):
            await store.log.append("A", EMPTY, b"one")
        no_room = SimpleNamespace(f_flag=0, f_bavail=0, f_frsize=4096)
        monkeypatch.setattr(os, "statvfs", lambda _: no_room)
        with pytest.raises(StoreUnavailable, match="the disk is full"):
            await store.log.append("A", EMPTY, b"one")
        with pytest.raises(StoreUnavailable, match="the disk is full"):
            SqliteStore(tmp_path / "other")
