"""The data folder: its lock, and its database brought up to date."""

import fcntl
import os
import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from longtable.store.interface import StoreUnavailable
from longtable.store.sqlite.schema import MIGRATIONS
from longtable.store.sqlite.space import Reclaimer, rebuild_if_mostly_free

DATABASE = "longtable.sqlite3"

_WAL, _WAL_INDEX = f"{DATABASE}-wal", f"{DATABASE}-shm"
_DISK_ERRORS = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY)
_LEAST_FREE_BYTES = 128 * 1024


class Folder:
    """A server locks the folder. A guest, such as a backup, uses it without the lock."""

    def __init__(self, path: Path, guest: bool) -> None:
        self._path = path.absolute()
        self._pulse = self._path / "pulse"
        self._files = [str(self._path / name) for name in (DATABASE, _WAL, _WAL_INDEX)]
        self._unlocked = False
        """Whether the database is being read without SQLite's locks."""
        self.reclaimer = Reclaimer()
        with ExitStack() as opened:
            try:
                # The log holds every unfinished game's seed, so only its owner may read it.
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not guest:
                    opened.callback(os.close, _lock(path))
                if not (path / DATABASE).exists():
                    (path / DATABASE).touch(mode=0o600)
                self.db = opened.enter_context(closing(self._open(guest)))
                if not guest:
                    # The last server may have stopped before it could finish.
                    self.reclaimer.step(self.db)
            except (OSError, sqlite3.Error) as error:
                cause = self.explain(error)
                raise StoreUnavailable(f"Cannot keep games in {path}: {cause}.") from None
            self._opened = opened.pop_all()

    def displaced(self) -> str | None:
        """Why the open files are no longer the folder's, if so. SQLite would write on unaware."""
        if self._identify() == self._identities:
            return None
        if self._unlocked:
            return f"{self._path} changed while it was being read; try again"
        return (
            f"its files in {self._path} have been removed, moved or replaced;"
            " put them back, or restart the server"
        )

    def explain(self, error: Exception) -> str:
        """SQLite reports a full disk as an I/O error, unless it was writing a page."""
        with suppress(OSError):
            if _is_disk_error(error) and _is_full(self._path):
                return "the disk is full"
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_IOERR_WRITE:
            return f"{error} (a quota may be full, or the disk failing)"
        return getattr(error, "strerror", None) or str(error) or type(error).__name__

    def _open(self, guest: bool) -> sqlite3.Connection:
        try:
            db = _connect(self._path, "mode=rw", guest)
        except sqlite3.OperationalError as error:
            if not (guest and _is_disk_error(error)):
                raise
            # Locking needs an index file, which cannot be made on a full or read-only disk.
            self._unlocked = True
            self._identities = self._identify()
            # An immutable database is read without its log, so that suits only one that has none.
            how = "vfs=unix-none" if (self._path / _WAL).exists() else "immutable=1"
            return _connect(self._path, f"mode=ro&{how}", guest)
        self._identities = self._identify()
        return db

    def _identify(self) -> list[tuple[int, ...]]:
        """Which files are in the folder. Without locks, their contents must not change either."""
        found: list[tuple[int, ...]] = []
        for file in self._files:
            with suppress(OSError):
                stat = os.stat(file)  # noqa: PTH116 (pathlib is slower, and every batch asks)
                contents = (stat.st_size, stat.st_mtime_ns) if self._unlocked else ()
                found.append((stat.st_dev, stat.st_ino, *contents))
        return found

    def last_pulse(self) -> int:
        try:
            return int.from_bytes(self._pulse.read_bytes()[:8])
        except FileNotFoundError:
            return 0

    def note_pulse(self, now: int) -> None:
        """The file is never synced, since a power cut can only make the outage seem longer."""
        descriptor = os.open(self._pulse, os.O_CREAT | os.O_WRONLY, 0o600)
        try:
            os.write(descriptor, now.to_bytes(8))
        finally:
            os.close(descriptor)

    def close(self) -> None:
        self._opened.close()


def _lock(folder: Path) -> int:
    """The lock is held until the process ends, however it ends."""
    descriptor = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise StoreUnavailable(
            f"Another Longtable is using {folder}: stop it, or choose another folder with --data."
        ) from None
    return descriptor


def _is_disk_error(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (*_DISK_ERRORS, sqlite3.SQLITE_FULL)


def _is_full(folder: Path) -> bool:
    disk = os.statvfs(folder)
    if disk.f_flag & os.ST_RDONLY:
        return False
    return disk.f_bavail * disk.f_frsize < _LEAST_FREE_BYTES or disk.f_files > disk.f_favail == 0


def _connect(folder: Path, options: str, guest: bool) -> sqlite3.Connection:
    db = sqlite3.connect(
        f"{(folder / DATABASE).as_uri()}?{options}",
        uri=True,
        check_same_thread=False,
        isolation_level=None,
        cached_statements=256,
    )
    try:
        if options.startswith("mode=ro"):
            # In this mode SQLite keeps the log's index in memory.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
        _prepare(db, folder, guest)
    except BaseException:
        db.close()
        raise
    return db


def _prepare(db: sqlite3.Connection, folder: Path, guest: bool) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise StoreUnavailable(f"The games in {folder} need a newer Longtable.")
    # NORMAL can lose the last commits on power loss, and so can macOS without fullfsync.
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")
    db.execute("PRAGMA secure_delete = ON")
    # A server always writes, so that a read-only file is found now and not at the first move.
    if version < len(MIGRATIONS) or not guest:
        # This must precede a new file's first page. An older file takes it at its next VACUUM.
        db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        db.execute("PRAGMA journal_mode = WAL")
        steps = "".join(MIGRATIONS[version:])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;")
    if not guest:
        rebuild_if_mostly_free(db)
    # Set last, or a rebuild would hold its copy of the whole database in memory.
    db.execute("PRAGMA temp_store = MEMORY")
