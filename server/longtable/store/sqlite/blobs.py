"""Packs, notes and settings."""

from dataclasses import dataclass

from longtable.store.sqlite.schema import TABLE_EXISTS
from longtable.store.sqlite.worker import Worker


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
