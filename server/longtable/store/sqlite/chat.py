"""Side-channel chat."""

import sqlite3
from dataclasses import dataclass

from longtable.store.interface import POSTS_KEPT
from longtable.store.sqlite.schema import TABLE_EXISTS
from longtable.store.sqlite.worker import Worker
from longtable.store.values import Post


@dataclass
class SqliteChat:
    _worker: Worker

    async def post(self, code: str, channel: str, key: str, body: bytes) -> int:
        def insert(db: sqlite3.Connection) -> int:
            where = "FROM posts WHERE code = ?1 AND channel = ?2"
            exists, old, n = db.execute(
                f"SELECT {TABLE_EXISTS}, (SELECT n {where} AND key = ?3),"
                f" (SELECT coalesce(max(n), 0) + 1 {where})",
                (code, channel, key),
            ).fetchone()
            if old or not exists:
                return old or 0
            db.execute("INSERT INTO posts VALUES (?, ?, ?, ?, ?)", (code, channel, n, key, body))
            db.execute(f"DELETE {where} AND n <= ?3", (code, channel, n - POSTS_KEPT))
            return int(n)

        return await self._worker.write(insert)

    async def posts(self, code: str, channel: str, after: int = 0) -> list[Post]:
        sql = "SELECT n, body FROM posts WHERE code = ? AND channel = ? AND n > ? ORDER BY n"
        return [Post(*row) for row in await self._worker.query(sql, code, channel, after)]
