"""Collections of documents, all in one table with an index by rank."""

import sqlite3
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from longtable.store.sqlite.worker import Worker
from longtable.store.values import RANKS, Document, Position, Write

_SELECT = "SELECT key, body, rank FROM documents WHERE collection = ?"


@dataclass
class SqliteDocuments:
    _worker: Worker

    async def get(self, collection: str, key: str) -> Document | None:
        return await self._worker.read(lambda db: _get(db, collection, key))

    async def write(self, collection: str, writes: Sequence[Write]) -> bool:
        def write_all(db: sqlite3.Connection) -> bool:
            if any(_get(db, collection, key) != expected for key, expected, _ in writes):
                return False
            for key, _, new in writes:
                if new is None:
                    sql = "DELETE FROM documents WHERE collection = ? AND key = ?"
                    db.execute(sql, (collection, key))
                else:
                    sql = "REPLACE INTO documents VALUES (?, ?, ?, ?)"
                    db.execute(sql, (collection, key, new.rank, new.body))
            return True

        return await self._worker.write(write_all)

    async def page(
        self, collection: str, limit: int, after: Position | None = None, least_rank: int = 0
    ) -> list[Document]:
        rows = await self._worker.query(
            f"{_SELECT} AND (rank, key) < (?, ?) AND rank >= ?"
            " ORDER BY rank DESC, key DESC LIMIT ?",
            collection,
            *(after or (RANKS, "")),
            least_rank,
            limit,
        )
        return [Document(*row) for row in rows]

    async def collections(self) -> AsyncIterator[str]:
        sql = "SELECT collection FROM documents WHERE collection > ? ORDER BY collection LIMIT 1"
        name = ""
        while found := await self._worker.query(sql, name):
            name = found[0][0]
            yield name


def _get(db: sqlite3.Connection, collection: str, key: str) -> Document | None:
    row = db.execute(f"{_SELECT} AND key = ?", (collection, key)).fetchone()
    return Document(*row) if row else None
