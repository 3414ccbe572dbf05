"""Starting many tables' commands in one turn of the event loop.

Commands that start together share a write to the store and its sync, and find the code that they
run still in the processor's cache. A person does not notice the wait.
"""

import asyncio
from collections.abc import Callable

from longtable.live.overload import OverloadMonitor

BATCH_SECONDS = 0.08
"""How often a server whose core is full starts people's commands.

It is less in proportion on any other, as waiting is worthwhile only when CPU time is scarce.
"""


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
