"""What is kept beside the logs: packs, notes, settings and side-channel chat."""

import sqlite3
from dataclasses import dataclass

from longtable.store.interface import POSTS_KEPT
from longtable.store.sqlite.schema import TABLE_EXISTS
from longtable.store.sqlite.worker import Worker
from longtable.store.values import Post


@dataclass
class SqliteBlobs:
    _worker: Worker

    async def save_pack(self, hash: str, body: bytes) -> None:
        await self._worker.change(
            "INSERT INTO packs VALUES (?, ?) ON CONFLICT DO NOTHING", hash, body
        )

    async def load_pack(self, hash: str) -> bytes | None:
        rows = await self._worker.query("SELECT CAST(body AS BLOB) FROM packs WHERE hash = ?", hash)
        return rows[0][0] if rows else None

    async def set_note(self, code: str, name: str, body: bytes | None) -> None:
        if body is None:
            await self._worker.change("DELETE FROM notes WHERE code = ? AND name = ?", code, name)
        else:
            sql = f"REPLACE INTO notes SELECT ?1, ?2, ?3 WHERE {TABLE_EXISTS}"
            await self._worker.change(sql, code, name, body)

    async def notes(self, code: str) -> dict[str, bytes]:
        return dict(await self._worker.query("SELECT name, body FROM notes WHERE code = ?", code))

    async def keep_setting(self, name: str, body: bytes) -> bytes:
        await self._worker.change(
            "INSERT INTO settings VALUES (?, ?) ON CONFLICT DO NOTHING", name, body
        )
        return bytes(
            (await self._worker.query("SELECT body FROM settings WHERE name = ?", name))[0][0]
        )

    async def settings(self) -> dict[str, bytes]:
        return dict(await self._worker.query("SELECT name, body FROM settings"))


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
