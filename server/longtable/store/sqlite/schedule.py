"""Due times and outages."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress

from longtable.store.interface import OUTAGES_KEPT, StoreUnavailable
from longtable.store.sqlite.folder import Folder
from longtable.store.sqlite.worker import Worker
from longtable.store.values import Due

_LATEST_OUTAGES = f"SELECT ended FROM outages ORDER BY ended DESC LIMIT {OUTAGES_KEPT}"


class SqliteSchedule:
    def __init__(self, worker: Worker, folder: Folder, on_guest_write: Callable[[], None]) -> None:
        self._worker = worker
        self._folder = folder
        self._on_guest_write = on_guest_write
        self._version = _version(folder.db)
        self._held: dict[Due, int] = {}

    async def add_due(self, due: Due) -> None:
        await self._worker.change(
            "INSERT INTO dues VALUES (?, ?) ON CONFLICT DO NOTHING", due.at, due.code
        )

    async def remove_due(self, due: Due) -> None:
        await self._worker.change("DELETE FROM dues WHERE at = ? AND code = ?", due.at, due.code)
        self._held.pop(due, None)

    async def claim_due(self, now: int, lease_ms: int, limit: int) -> list[Due]:
        # Leases are kept in memory, since they should end when the only server does.
        self._held = {due: until for due, until in self._held.items() if until > now}
        sql = "SELECT code, at FROM dues WHERE at <= ? ORDER BY at LIMIT ?"
        come = [Due(*row) for row in await self._worker.query(sql, now, limit + len(self._held))]
        claimed = [due for due in come if due not in self._held][:limit]
        self._held.update(dict.fromkeys(claimed, now + lease_ms))
        return claimed

    async def pulse(self, now: int, least_gap: int) -> int:
        def beat(db: sqlite3.Connection) -> tuple[int, int]:
            last = self._folder.last_pulse()
            if last and now - last > least_gap:
                db.execute("REPLACE INTO outages VALUES (?, ?)", (now, last))
                db.execute(f"DELETE FROM outages WHERE ended NOT IN ({_LATEST_OUTAGES})")
            elif last - now > least_gap:
                db.execute("DELETE FROM outages WHERE ended > ?", (now,))
                db.execute("REPLACE INTO dues SELECT ?1, code FROM dues WHERE at > ?1", (now,))
                last = now
            self._folder.note_pulse(max(now, last))
            (ended,) = db.execute("SELECT coalesce(max(ended), 0) FROM outages").fetchone()
            return ended, _version(db)

        if self._folder.reclaimer.unfinished:
            with suppress(StoreUnavailable):
                await self._worker.read(self._folder.reclaimer.step)
        # Time in which nobody can move, as on a full disk, must count as an outage.
        await self._worker.prove_writable()
        ended, version = await self._worker.read(beat)
        if version != self._version:
            self._version = version
            self._on_guest_write()
        return ended

    async def outages(self) -> list[tuple[int, int]]:
        sql = "SELECT began, ended FROM outages ORDER BY ended"
        return await self._worker.query(sql)


def _version(db: sqlite3.Connection) -> int:
    """A number that changes when another connection commits."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])
