"""Detecting times when no server was up, so that nobody's clock is charged for them.

Every server writes a pulse to the store each second, and a gap between pulses is an outage.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from longtable.clock import LEAST_RESTART_MS, now_ms
from longtable.store import Store, StoreUnavailable
from longtable.table.clocks import running
from longtable.table.records import Excused
from longtable.table.state import Table

_PULSE_MS = 1000
_LEAST_OUTAGE_MS = 2000
_MOST_SKEW_MS = 60_000


class OutageTracker:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._outages: list[tuple[int, int]] = []
        self._pulsed_at = 0
        self._one_at_a_time = asyncio.Lock()

    async def keep_pulsing(self, on_outage: Callable[[], object]) -> None:
        told = self._outages
        while True:
            with suppress(StoreUnavailable):
                await self.confirm(within_ms=0)
            if self._outages is not told:
                told = self._outages
                on_outage()
            await asyncio.sleep(_PULSE_MS / 1000)

    async def confirm(self, within_ms: int = _PULSE_MS) -> None:
        """Learn of every outage so far, unless the last pulse is under `within_ms` old."""
        async with self._one_at_a_time:
            now = now_ms()
            if 0 <= now - self._pulsed_at < within_ms:
                return
            least = _LEAST_OUTAGE_MS if self._pulsed_at else LEAST_RESTART_MS
            if await self._store.schedule.pulse(now, least) != self._latest_end:
                self._outages = await self._store.schedule.outages()
            self._pulsed_at = now

    @property
    def may_have_missed_one(self) -> bool:
        """Whether this server's last pulse is so old that an outage may have followed it."""
        return now_ms() - self._pulsed_at >= _LEAST_OUTAGE_MS

    def refund(self, table: Table) -> Excused | None:
        """The record that gives one of the table's clocks what it has lost to known outages."""
        for request, clock in running(table).items():
            if lost := self.lost_since(clock.since):
                return Excused(table.seq + 1, now_ms(), lost, request)
        return None

    def lost_since(self, since: int) -> int:
        """Milliseconds of known outage from `since` on."""
        if self._latest_end <= since:
            return 0
        now = now_ms()
        # An outage that ends after this machine's now is counted once this machine gets there.
        return sum(end - max(start, since) for start, end in self._outages if since < end <= now)

    def clock_went_back_since(self, at: int) -> bool:
        """Whether `at` was read from a system clock that was ahead, and has been put right.

        While another server's clock is still ahead, its jump stands as an outage that has not
        ended. Correcting its times then would only make it change them back.
        """
        now = now_ms()
        return at > now + _MOST_SKEW_MS and self._latest_end <= now

    @property
    def _latest_end(self) -> int:
        return self._outages[-1][1] if self._outages else 0
