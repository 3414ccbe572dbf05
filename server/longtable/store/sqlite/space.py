"""Removing deleted tables from the disk: from the write-ahead log, and from the file's size."""

import logging
import sqlite3

logger = logging.getLogger(__name__)

_PAGES_AT_ONCE = 256
_QUICK_REBUILD_BYTES = 8 * 1024 * 1024


class Reclaimer:
    """Works in short steps on the database's thread, and never waits for another connection."""

    def __init__(self) -> None:
        self.unfinished = False

    def step(self, db: sqlite3.Connection) -> bool:
        """Returns whether another step can follow at once."""
        self.unfinished = True
        (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
        db.execute("PRAGMA busy_timeout = 0")
        try:
            if _shrink(db):
                return True
            self.unfinished = not _empty_log(db)
        except sqlite3.OperationalError:
            # On a full disk, emptying the log may make room for the next try.
            _empty_log(db)
        finally:
            db.execute(f"PRAGMA busy_timeout = {patience}")
        return False


def rebuild_if_mostly_free(db: sqlite3.Connection) -> None:
    """Rebuild a file that cannot shrink in steps. It holds up all writes, so call it at start."""
    free, used = _free_and_used_bytes(db)
    if _shrinks_in_steps(db) or free <= used / 3:
        return
    logger.warning("Rebuilding the database once, to give back %d MiB.", free >> 20)
    try:
        db.execute("VACUUM")
    except sqlite3.OperationalError as error:
        logger.warning("The database keeps its size, as it could not be rebuilt: %s.", error)


def _shrink(db: sqlite3.Connection) -> bool:
    """Give back some free pages. Returns whether there are more to give."""
    free, used = _free_and_used_bytes(db)
    if free and _shrinks_in_steps(db):
        # `execute` would stop after the first page.
        db.executescript(f"PRAGMA incremental_vacuum({_PAGES_AT_ONCE})")
        return 0 < _free_and_used_bytes(db)[0] < free
    if free and used <= _QUICK_REBUILD_BYTES:
        db.execute("VACUUM")
    return False


def _empty_log(db: sqlite3.Connection) -> bool:
    """The log holds a readable copy of what was deleted, and any open reader keeps it in use."""
    busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    # A reader may let go only for an instant. The commit that then restarts the log also cuts it.
    db.execute(f"PRAGMA journal_size_limit = {0 if busy else -1}")
    return not busy


def _shrinks_in_steps(db: sqlite3.Connection) -> bool:
    """False for a file made without `auto_vacuum`, until a VACUUM applies that setting."""
    return bool(db.execute("PRAGMA auto_vacuum").fetchone()[0])


def _free_and_used_bytes(db: sqlite3.Connection) -> tuple[int, int]:
    sql = "SELECT * FROM pragma_freelist_count, pragma_page_count, pragma_page_size"
    free, pages, size = db.execute(sql).fetchone()
    return free * size, (pages - free) * size
