"""A table's entry in the store's index of due times.

A loaded table keeps its own time. The entry lies a little later and is moved on before it is
reached, so it comes due only when no server has the table, and then any server takes it up.
"""

from longtable.clock import DUE_GRACE_MS, now_ms
from longtable.store import Due, Store

_MARGIN_MS = 500
"""An entry this near its time is no longer relied on, as another server may soon take it."""


class Alarm:
    __slots__ = ("_code", "_entries", "_store")

    def __init__(self, store: Store, code: str) -> None:
        self._store = store
        self._code = code
        self._entries: tuple[int, ...] = ()
        """The times that this server has written. The last is in force."""

    async def cover(self, due: int) -> None:
        """Make sure of an entry that is not much later than `due`. Called before an append."""
        now = now_ms()
        latest = max(due, now) + DUE_GRACE_MS
        if not (self._entries and now + _MARGIN_MS < self._entries[-1] <= latest):
            await self._store.schedule.add_due(Due(self._code, latest))
            self._entries = (*(at for at in self._entries if at != latest), latest)

    def needs_tending_at(self, due: int | None) -> int | None:
        if due is None:
            return 0 if self._entries else None
        if len(self._entries) != 1 or self._entries[0] > max(due, now_ms()) + DUE_GRACE_MS:
            return 0
        return self._entries[0] - _MARGIN_MS

    async def tend(self, due: int | None) -> None:
        """Leave just the entry that `due` needs. Never called while an append is on its way."""
        if due is not None:
            await self.cover(due)
        while len(self._entries) > (due is not None):
            await self._store.schedule.remove_due(Due(self._code, self._entries[0]))
            self._entries = self._entries[1:]
