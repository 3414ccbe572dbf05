"""Compare-and-append, for a whole batch in one statement.

Each statement gives up the interpreter's lock and must win it back from a busy event loop, so
the number of statements matters more than their size.
"""

import sqlite3
from functools import cache
from itertools import chain

from longtable.store.values import Appended, Head

Row = tuple[str, int, str, str, str | None, bytes]
"""A code, the number and hash that its log must end at, and the new hash, key and body."""

MOST_AT_ONCE = 128

CREATE_VIEW = """
CREATE TEMP VIEW appending (code, seq, expected, hash, key, body) AS VALUES (0, 0, 0, 0, 0, 0);
CREATE TEMP TRIGGER append INSTEAD OF INSERT ON appending BEGIN
    SELECT RAISE(ABORT, 'conflict') WHERE coalesce((
        SELECT seq != NEW.seq OR hash != NEW.expected FROM entries WHERE code = NEW.code
        ORDER BY seq DESC LIMIT 1
    ), NEW.seq != 0 OR NEW.expected != '');
    INSERT INTO entries VALUES (NEW.code, NEW.seq + 1, NEW.hash, NEW.key, NEW.body);
END;
"""


def append_all(db: sqlite3.Connection, rows: list[Row]) -> bool:
    """Stores all of them or none."""
    try:
        db.execute(_statement(len(rows)), list(chain.from_iterable(rows)))
    except sqlite3.IntegrityError:
        return False
    return True


def append_one(db: sqlite3.Connection, row: Row) -> Appended:
    if append_all(db, [row]):
        return Appended.STORED
    code, seq, expected, *_ = row
    return Appended.DUPLICATE if head_of(db, code) == Head(seq, expected) else Appended.CONFLICT


def head_of(db: sqlite3.Connection, code: str) -> Head:
    sql = "SELECT seq, hash FROM entries WHERE code = ? ORDER BY seq DESC LIMIT 1"
    return Head(*db.execute(sql, (code,)).fetchone() or (0, ""))


@cache
def _statement(rows: int) -> str:
    return "INSERT INTO appending VALUES " + ", ".join(["(?, ?, ?, ?, ?, ?)"] * rows)
