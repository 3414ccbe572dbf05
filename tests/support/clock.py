"""Moving the server's wall clock, so that a test need not sleep."""

import time
from types import SimpleNamespace

from longtable import clock
from tests.support.waiting import eventually


class MovableClock:
    """Runs at the real rate, and can be put forward or back."""

    def __init__(self, monkeypatch):
        self._offset_ns = 0
        moved = SimpleNamespace(time_ns=lambda: time.time_ns() + self._offset_ns)
        monkeypatch.setattr(clock, "time", moved)

    def move(self, seconds):
        self._offset_ns += round(seconds * 1e9)

    async def run_on(self, seconds, store):
        """Put the clock forward as if a server had been up throughout, so it is no outage."""
        self.move(seconds)
        await store.schedule.pulse(clock.now_ms(), 1 << 50)

    async def elapse(self, seconds, table):
        """Put the clock forward, and return once the table has done all that is then due."""
        self.move(seconds)
        table.scheduler.review()
        await eventually(lambda: table.scheduler._task is None)
