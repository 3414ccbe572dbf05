"""The data folder: its lock, and its database brought up to date."""

import fcntl
import os
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from longtable.store.interface import StoreUnavailable
from longtable.store.sqlite.schema import MIGRATIONS

DATABASE = "longtable.sqlite3"


class Folder:
    """A server locks the folder. A guest, such as a backup, uses it without the lock."""

    def __init__(self, path: Path, guest: bool) -> None:
        self._pulse = path / "pulse"
        with ExitStack() as opened:
            try:
                # The log holds every unfinished game's seed, so only its owner may read it.
                path.mkdir(mode=0o700, parents=True, exist_ok=True)
                if not guest:
                    opened.callback(os.close, _lock(path))
                (path / DATABASE).touch(mode=0o600)
                self.db = sqlite3.connect(
                    path / DATABASE,
                    check_same_thread=False,
                    isolation_level=None,
                    cached_statements=256,
                )
                opened.enter_context(closing(self.db))
                _prepare(self.db, path, guest)
            except (OSError, sqlite3.Error) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise StoreUnavailable(f"Cannot keep games in {path}: {cause}.") from None
            self._opened = opened.pop_all()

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


def _prepare(db: sqlite3.Connection, folder: Path, guest: bool) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise StoreUnavailable(f"The games in {folder} need a newer Longtable.")
    db.execute("PRAGMA journal_mode = WAL")
    # NORMAL can lose the last commits on power loss, and so can macOS without fullfsync.
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA temp_store = MEMORY")
    # A server always writes, so that a read-only file is found now and not at the first move.
    if version < len(MIGRATIONS) or not guest:
        steps = "".join(MIGRATIONS[version:])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;")
