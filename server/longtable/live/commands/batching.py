"""Starting many tables' commands in one turn of the event loop.

Commands that start together share a write to the store and its sync, and find the code that they
run still in the processor's cache. A person does not notice the wait.
"""

import asyncio
from collections.abc import Callable

from longtable.clock import now_ms
from longtable.live.overload import OverloadMonitor
from longtable.table.controls.votes import claims_due
from longtable.table.state import Table

BATCH_SECONDS = 0.08
"""The gap between batches on a full core. It shrinks with the load, as it only saves CPU time."""
_RACING_SECONDS = 0.25
"""A command this soon after a record is taken to be a program's, which a batch would slow."""
_LAST_MOMENT_MS = 1000


def can_wait(table: Table, quiet_seconds: float) -> bool:
    """Whether a command may wait for a batch: not if that could cost time, a turn or a seat.

    This reads only what everyone is shown, as a sender can tell whether their command waited.
    """
    if quiet_seconds < _RACING_SECONDS or table.bank:
        return False
    deadlines = claims_due(table)
    if table.clock:
        deadlines.append(table.clock.deadline)
    return all(deadline > now_ms() + _LAST_MOMENT_MS for deadline in deadlines)


class CommandBatcher:
    __slots__ = ("_load", "_next_at", "_waiting")

    def __init__(self, load: OverloadMonitor) -> None:
        self._load = load
        self._waiting: list[Callable[[], None]] = []
        self._next_at = 0.0

    def start_soon(self, start: Callable[[], None]) -> None:
        self._waiting.append(start)
        if len(self._waiting) == 1:
            loop = asyncio.get_running_loop()
            if loop.time() < self._next_at:
                loop.call_at(self._next_at, self._start_all)
            else:
                self._start_all()

    def _start_all(self) -> None:
        self._next_at = asyncio.get_running_loop().time() + BATCH_SECONDS * self._load.busy
        waiting, self._waiting = self._waiting, []
        for start in waiting:
            start()
