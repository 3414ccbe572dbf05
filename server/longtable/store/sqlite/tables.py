"""Finding, copying, installing and deleting whole tables."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, repeat

from longtable.store.interface import StoreUnavailable
from longtable.store.sqlite.appending import head_of
from longtable.store.sqlite.space import Reclaimer
from longtable.store.sqlite.worker import Worker
from longtable.store.values import EMPTY, Entry, Head, KeptPost, TableCopy


@dataclass
class SqliteTables:
    _worker: Worker
    _reclaimer: Reclaimer

    async def codes(self) -> AsyncIterator[str]:
        code, sql = "", "SELECT code FROM entries WHERE code > ? ORDER BY code LIMIT 1"
        while found := await self._worker.query(sql, code):
            code = found[0][0]
            yield code

    async def delete(self, code: str, only_at: Head | None = None) -> bool:
        def remove(db: sqlite3.Connection) -> bool:
            if only_at and head_of(db, code) != only_at:
                return False
            _erase(db, code)
            return True

        if deleted := await self._worker.write(remove):
            # Other tables' writes run between the steps. Each pulse retries what is left undone.
            with suppress(StoreUnavailable):
                while await self._worker.read(self._reclaimer.step):
                    pass
        return deleted

    async def copy(self, code: str) -> TableCopy | None:
        return await self._worker.read(lambda db: _copy(db, code))

    async def install(self, copy: TableCopy, over: Head = EMPTY) -> bool:
        return await self._worker.write(lambda db: _install(db, copy, over))

    async def compressible(self) -> AsyncIterator[str]:
        """None, as tables on disk take no memory."""
        for code in list[str]():
            yield code

    async def compress(self, code: str, only_at: Head) -> bool:
        return False

    async def is_compressed(self, code: str) -> bool:
        return False

    async def set_listed(self, code: str, at: int | None) -> None:
        if at is None:
            await self._worker.change("DELETE FROM listed WHERE code = ?", code)
        else:
            await self._worker.change("REPLACE INTO listed VALUES (?, ?)", code, at)

    async def listed(self, limit: int) -> list[str]:
        rows = await self._worker.query("SELECT code FROM listed ORDER BY at DESC LIMIT ?", limit)
        return [code for (code,) in rows]


def _copy(db: sqlite3.Connection, code: str) -> TableCopy | None:
    def select(columns: str, table: str, order: str) -> sqlite3.Cursor:
        return db.execute(f"SELECT {columns} FROM {table} WHERE code = ? ORDER BY {order}", (code,))

    db.execute("BEGIN")
    rows = select("seq, hash, CAST(body AS BLOB), key", "entries", "seq").fetchall()
    posts = [KeptPost(*row) for row in select("channel, n, key, body", "posts", "channel, n")]
    notes = dict(select("name, body", "notes", "name"))
    db.execute("COMMIT")
    entries = [Entry(Head(seq, hash), body) for seq, hash, body, _ in rows]
    keys = sorted(key for *_, key in rows if key is not None)
    return TableCopy(code, entries, keys, posts, notes) if entries else None


def _install(db: sqlite3.Connection, copy: TableCopy, over: Head) -> bool:
    code = copy.code
    if head_of(db, code) != over:
        return False
    _erase(db, code)
    # A log's keys are a set: which row holds which does not matter, and Redis does not say.
    keyed = zip(copy.entries, chain(copy.keys, repeat(None)), strict=False)
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?)",
        ((code, entry.head.seq, entry.head.hash, key, entry.body) for entry, key in keyed),
    )
    db.executemany("INSERT INTO posts VALUES (?, ?, ?, ?, ?)", ((code, *p) for p in copy.posts))
    db.executemany("INSERT INTO notes VALUES (?, ?, ?)", ((code, *n) for n in copy.notes.items()))
    return True


def _erase(db: sqlite3.Connection, code: str) -> None:
    for table in ("listed", "snapshots", "posts", "notes", "entries"):
        db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))
