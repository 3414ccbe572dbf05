"""Logs and their snapshots."""

from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from longtable.store.sqlite.schema import TABLE_EXISTS
from longtable.store.sqlite.worker import Worker
from longtable.store.values import Appended, Entry, Head, Snapshot

_ENTRIES = "SELECT seq, hash, CAST(body AS BLOB) FROM entries WHERE code = ?"
_LATEST = 1 << 62


@dataclass
class SqliteLog:
    _worker: Worker

    async def append(self, code: str, after: Head, body: bytes, key: str | None = None) -> Appended:
        row = (code, after.seq, after.hash, after.hash_after(body), key, body)
        return await self._worker.append(row)

    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        rows = await self._worker.query(
            f"{_ENTRIES} AND seq >= ? ORDER BY seq LIMIT ?", code, first, limit
        )
        return [Entry(Head(seq, hash), body) for seq, hash, body in rows]

    async def last(self, code: str) -> Entry | None:
        rows = await self._worker.query(f"{_ENTRIES} ORDER BY seq DESC LIMIT 1", code)
        return next((Entry(Head(seq, hash), body) for seq, hash, body in rows), None)

    async def lengths(self, codes: Sequence[str]) -> dict[str, int]:
        rows = await self._worker.query(
            "SELECT value, coalesce((SELECT max(seq) FROM entries WHERE code = value), 0)"
            " FROM json_each(?)",
            orjson.dumps(codes).decode(),
        )
        return dict(rows)

    async def has_key(self, code: str, key: str) -> bool:
        return bool(
            await self._worker.query("SELECT 1 FROM entries WHERE code = ? AND key = ?", code, key)
        )


@dataclass
class SqliteSnapshots:
    _worker: Worker

    async def save(self, code: str, snapshot: Snapshot) -> None:
        row = (code, snapshot.head.seq, snapshot.head.hash, snapshot.tag, snapshot.body)
        await self._worker.change(
            f"REPLACE INTO snapshots SELECT ?1, ?2, ?3, ?4, ?5 WHERE {TABLE_EXISTS}", *row
        )

    async def load(self, code: str, until: int | None = None) -> Snapshot | None:
        rows = await self._worker.query(
            "SELECT seq, hash, tag, body FROM snapshots WHERE code = ? AND seq <= ?"
            " ORDER BY seq DESC LIMIT 1",
            code,
            _LATEST if until is None else until,
        )
        return next((Snapshot(Head(seq, hash), tag, body) for seq, hash, tag, body in rows), None)
