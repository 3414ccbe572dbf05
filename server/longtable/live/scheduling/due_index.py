"""The store's index of due times: a table's entry in it, and loading the tables that are due.

A due time is never kept as such: `next_due` derives it from the table. Its entry only makes sure
that some server has the table loaded by then. It lies a little after the due time, and a server
that has the table moves it on before it is reached, so it comes due only for an unloaded table.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from longtable.clock import DUE_GRACE_MS, now_ms
from longtable.engine import Refusal
from longtable.store import Due, Store, StoreUnavailable
from longtable.table_log import table_logger

_MARGIN_MS = 500
"""An entry this near its time is no longer relied on, as another server may soon claim it."""

logger = table_logger(__name__)

_POLL_SECONDS = 0.5
_LEASE_MS = 5000
_AT_ONCE = 20

Resume = Callable[[str], Awaitable[None]]
"""Loads the table with this code, and returns once it has a new entry in the index."""


class DueEntry:
    __slots__ = ("_code", "_store", "_written")

    def __init__(self, store: Store, code: str) -> None:
        self._store = store
        self._code = code
        self._written: tuple[int, ...] = ()
        """The entries that this server has added and not yet removed. The last is in force."""

    async def cover(self, due: int) -> None:
        """Make sure of an entry that is not much later than `due`. Called before an append."""
        now = now_ms()
        latest = max(due, now) + DUE_GRACE_MS
        if not (self._written and now + _MARGIN_MS < self._written[-1] <= latest):
            await self._store.schedule.add_due(Due(self._code, latest))
            self._written = (*(at for at in self._written if at != latest), latest)

    def needs_update_at(self, due: int | None) -> int | None:
        if due is None:
            return 0 if self._written else None
        if len(self._written) != 1 or self._written[0] > max(due, now_ms()) + DUE_GRACE_MS:
            return 0
        return self._written[0] - _MARGIN_MS

    async def update(self, due: int | None) -> None:
        """Leave just the entry that `due` needs. During an append it could remove the new one."""
        if due is not None:
            await self.cover(due)
        while len(self._written) > (due is not None):
            await self._store.schedule.remove_due(Due(self._code, self._written[0]))
            self._written = self._written[1:]


async def poll_due_tables(store: Store, resume: Resume) -> None:
    while True:
        claimed: list[Due] = []
        with suppress(StoreUnavailable):
            claimed = await store.schedule.claim_due(now_ms(), _LEASE_MS, _AT_ONCE)
        if claimed:
            await asyncio.gather(*(_handle(store, resume, due) for due in claimed))
        if len(claimed) < _AT_ONCE:
            await asyncio.sleep(_POLL_SECONDS)


async def _handle(store: Store, resume: Resume, due: Due) -> None:
    try:
        async with asyncio.timeout(_LEASE_MS / 1000):
            # A table that cannot be played now makes a new entry if it is ever opened again.
            with suppress(Refusal):
                await resume(due.code)
            await store.schedule.remove_due(due)
    except (StoreUnavailable, TimeoutError):
        pass  # The entry comes due again when its lease ends.
    except Exception:
        logger.exception("Table %s was due, and could not be loaded.", due.code)
