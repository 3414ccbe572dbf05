"""Whether a server has more to do than it can."""

import asyncio
import logging
import time

from longtable.store import StoreUnavailable

logger = logging.getLogger(__name__)

SAMPLE_SECONDS = 0.2
TOO_LATE_SECONDS = 0.25
SUSTAINED_SECONDS = 2.0
"""How long the event loop must be late, or on time again, before `overloaded` changes."""


class NoRoom(StoreUnavailable):
    """A table cannot be loaded just now, as this server holds all that it may."""


class OverloadMonitor:
    """Load is measured by how long a timer waits behind other work."""

    def __init__(self) -> None:
        self.overloaded = False
        self.lag_seconds = 0.0
        self.busy = 0.0
        """The share of the latest sample for which the event loop was working."""
        self._contrary_seconds = 0.0

    async def watch(self) -> None:
        while True:
            began, worked_before = time.monotonic(), time.thread_time()
            await asyncio.sleep(SAMPLE_SECONDS)
            worked, seconds = time.thread_time() - worked_before, time.monotonic() - began
            self.busy = worked / seconds
            # Time for which the process was not running is no sign of too much work.
            self.note(min(seconds - SAMPLE_SECONDS, worked), seconds)

    def note(self, lag_seconds: float, over_seconds: float) -> None:
        self.lag_seconds = max(0, lag_seconds)
        is_late = lag_seconds > (TOO_LATE_SECONDS / 2 if self.overloaded else TOO_LATE_SECONDS)
        # Each sample's weight is capped, so that one long stall does not count as overload.
        seconds = min(over_seconds, SUSTAINED_SECONDS / 2.5)
        change = -seconds if is_late == self.overloaded else seconds
        self._contrary_seconds = max(0, self._contrary_seconds + change)
        if self._contrary_seconds >= SUSTAINED_SECONDS:
            self.overloaded, self._contrary_seconds = is_late, 0
            logger.warning(
                "Overloaded: refusing new tables, replays and spectators."
                if is_late
                else "No longer overloaded."
            )
