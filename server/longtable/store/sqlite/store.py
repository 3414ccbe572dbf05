"""The store's operations as SQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from longtable.store.interface import (
    EMPTY,
    OUTAGES_KEPT,
    POSTS_KEPT,
    Appended,
    Due,
    Entry,
    Follower,
    Head,
    Post,
    Snapshot,
    Store,
    StoreUnavailable,
    TableCopy,
    read_everything,
)
from longtable.store.sqlite import copies
from longtable.store.sqlite.appending import head_of
from longtable.store.sqlite.folder import Folder
from longtable.store.sqlite.worker import Worker

_EXISTS = "EXISTS (SELECT 1 FROM entries WHERE code = ?1)"
_ENTRIES = "SELECT seq, hash, CAST(body AS BLOB) FROM entries WHERE code = ?"
_LATEST_OUTAGES = f"SELECT ended FROM outages ORDER BY ended DESC LIMIT {OUTAGES_KEPT}"
_LATEST = 1 << 62
_PROBE_BYTES = 128 * 1024


class SqliteStore(Store):
    def __init__(self, folder: Path, *, guest: bool = False) -> None:
        """A `guest` may use a folder that a server has open."""
        self._folder = Folder(folder, guest)
        self._version = _version(self._folder.db)
        self._worker = Worker(self._folder.db)
        self._held: dict[Due, int] = {}
        self._followers: dict[str, Follower] = {}

    async def append(self, code: str, after: Head, body: bytes, key: str | None = None) -> Appended:
        row = (code, after.seq, after.hash, after.hash_after(body), key, body)
        return await self._worker.append(row)

    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        rows = await self._query(
            f"{_ENTRIES} AND seq >= ? ORDER BY seq LIMIT ?", code, first, limit
        )
        return [Entry(Head(seq, hash), body) for seq, hash, body in rows]

    async def last(self, code: str) -> Entry | None:
        rows = await self._query(f"{_ENTRIES} ORDER BY seq DESC LIMIT 1", code)
        return next((Entry(Head(seq, hash), body) for seq, hash, body in rows), None)

    async def has_key(self, code: str, key: str) -> bool:
        return bool(
            await self._query("SELECT 1 FROM entries WHERE code = ? AND key = ?", code, key)
        )

    async def save_pack(self, hash: str, body: bytes) -> None:
        await self._change("INSERT INTO packs VALUES (?, ?) ON CONFLICT DO NOTHING", hash, body)

    async def load_pack(self, hash: str) -> bytes | None:
        rows = await self._query("SELECT CAST(body AS BLOB) FROM packs WHERE hash = ?", hash)
        return rows[0][0] if rows else None

    async def save(self, code: str, snapshot: Snapshot) -> None:
        row = (code, snapshot.head.seq, snapshot.head.hash, snapshot.tag, snapshot.body)
        await self._change(
            "REPLACE INTO snapshots SELECT ?1, ?2, ?3, ?4, ?5"
            " WHERE EXISTS (SELECT 1 FROM entries WHERE code = ?1)",
            *row,
        )

    async def load(self, code: str, until: int | None = None) -> Snapshot | None:
        rows = await self._query(
            "SELECT seq, hash, tag, body FROM snapshots WHERE code = ? AND seq <= ?"
            " ORDER BY seq DESC LIMIT 1",
            code,
            _LATEST if until is None else until,
        )
        return next((Snapshot(Head(seq, hash), tag, body) for seq, hash, tag, body in rows), None)

    async def codes(self) -> AsyncIterator[str]:
        code, sql = "", "SELECT code FROM entries WHERE code > ? ORDER BY code LIMIT 1"
        while found := await self._query(sql, code):
            code = found[0][0]
            yield code

    async def delete(self, code: str, only_at: Head | None = None) -> bool:
        def remove(db: sqlite3.Connection) -> bool:
            if only_at and head_of(db, code) != only_at:
                return False
            copies.erase(db, code)
            return True

        if deleted := await self._worker.write(remove):
            # The write-ahead log would otherwise keep a readable copy of what was deleted.
            with suppress(StoreUnavailable):
                await self._query("PRAGMA wal_checkpoint(TRUNCATE)")
        return deleted

    async def copy(self, code: str) -> TableCopy | None:
        return await self._worker.read(lambda db: copies.take(db, code))

    async def install(self, copy: TableCopy, over: Head = EMPTY) -> bool:
        return await self._worker.write(lambda db: copies.install(db, copy, over))

    async def set_listed(self, code: str, at: int | None) -> None:
        if at is None:
            await self._change("DELETE FROM listed WHERE code = ?", code)
        else:
            await self._change("REPLACE INTO listed VALUES (?, ?)", code, at)

    async def listed(self, limit: int) -> list[str]:
        rows = await self._query("SELECT code FROM listed ORDER BY at DESC LIMIT ?", limit)
        return [code for (code,) in rows]

    async def post(self, code: str, channel: str, key: str, body: bytes) -> int:
        def insert(db: sqlite3.Connection) -> int:
            where = "FROM posts WHERE code = ?1 AND channel = ?2"
            exists, old, n = db.execute(
                f"SELECT {_EXISTS}, (SELECT n {where} AND key = ?3),"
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
        return [Post(*row) for row in await self._query(sql, code, channel, after)]

    async def set_note(self, code: str, name: str, body: bytes | None) -> None:
        if body is None:
            await self._change("DELETE FROM notes WHERE code = ? AND name = ?", code, name)
        else:
            sql = f"REPLACE INTO notes SELECT ?1, ?2, ?3 WHERE {_EXISTS}"
            await self._change(sql, code, name, body)

    async def notes(self, code: str) -> dict[str, bytes]:
        return dict(await self._query("SELECT name, body FROM notes WHERE code = ?", code))

    async def keep_setting(self, name: str, body: bytes) -> bytes:
        await self._change("INSERT INTO settings VALUES (?, ?) ON CONFLICT DO NOTHING", name, body)
        return bytes((await self._query("SELECT body FROM settings WHERE name = ?", name))[0][0])

    async def settings(self) -> dict[str, bytes]:
        return dict(await self._query("SELECT name, body FROM settings"))

    async def announce(self, code: str, body: bytes | None) -> None:
        """There is no other server to tell."""

    async def elsewhere(self, code: str) -> list[bytes]:
        return []

    async def add_due(self, due: Due) -> None:
        await self._change(
            "INSERT INTO dues VALUES (?, ?) ON CONFLICT DO NOTHING", due.at, due.code
        )

    async def remove_due(self, due: Due) -> None:
        await self._change("DELETE FROM dues WHERE at = ? AND code = ?", due.at, due.code)
        self._held.pop(due, None)

    async def claim_due(self, now: int, lease_ms: int, limit: int) -> list[Due]:
        # Leases are kept in memory, as they should end with the only server.
        self._held = {due: until for due, until in self._held.items() if until > now}
        sql = "SELECT code, at FROM dues WHERE at <= ? ORDER BY at LIMIT ?"
        come = [Due(*row) for row in await self._query(sql, now, limit + len(self._held))]
        claimed = [due for due in come if due not in self._held][:limit]
        self._held.update(dict.fromkeys(claimed, now + lease_ms))
        return claimed

    async def pulse(self, now: int, least_gap: int) -> int:
        def beat(db: sqlite3.Connection) -> tuple[int, int]:
            last = self._folder.last_pulse()
            if last and now - last > least_gap:
                db.execute("REPLACE INTO outages VALUES (?, ?)", (now, last))
                db.execute(f"DELETE FROM outages WHERE ended NOT IN ({_LATEST_OUTAGES})")
            self._folder.note_pulse(max(now, last))
            (ended,) = db.execute("SELECT coalesce(max(ended), 0) FROM outages").fetchone()
            return ended, _version(db)

        # While nobody can move, as on a full disk, there is no pulse.
        await self._prove_writable()
        ended, version = await self._worker.read(beat)
        if version != self._version:
            self._version = version
            for follower in list(self._followers.values()):
                read_everything(follower)
        return ended

    async def outages(self) -> list[tuple[int, int]]:
        sql = "SELECT began, ended FROM outages ORDER BY ended"
        return await self._query(sql)

    async def warnings(self) -> list[str]:
        return []

    def follow(self, code: str, follower: Follower) -> None:
        """No other server can write here. A guest's writes are noticed at the next pulse."""
        self._followers[code] = follower
        asyncio.get_running_loop().call_soon(read_everything, follower)

    def unfollow(self, code: str) -> None:
        self._followers.pop(code, None)

    async def ping(self) -> None:
        await self._prove_writable()
        await self._query("SELECT 1 FROM entries LIMIT 1")

    async def close(self) -> None:
        await self._worker.close()
        self._folder.close()

    async def _prove_writable(self) -> None:
        def probe(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO packs VALUES ('', zeroblob(?))", (_PROBE_BYTES,))
            db.execute("DELETE FROM packs WHERE hash = ''")

        if self._worker.failing:
            await self._worker.write(probe)
            self._worker.failing = False

    def _query(self, sql: str, *values: object) -> asyncio.Future[list[Any]]:
        return self._worker.read(lambda db: db.execute(sql, values).fetchall())

    def _change(self, sql: str, *values: object) -> asyncio.Future[int]:
        return self._worker.write(lambda db: db.execute(sql, values).rowcount)


def _version(db: sqlite3.Connection) -> int:
    """Changes when another connection commits."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])
