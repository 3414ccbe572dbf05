"""Sharing the event loop between long work and the live tables."""

import asyncio
import time

_LONGEST_RUN_SECONDS = 0.002


class Yielder:
    """Long work calls `yield_if_due` often, so that it never holds up the live tables."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _LONGEST_RUN_SECONDS

    async def yield_if_due(self) -> None:
        if time.monotonic() > self._due:
            # A real sleep releases the GIL, which lets SQLite's thread run at once.
            await asyncio.sleep(0.001)
            self._due = time.monotonic() + _LONGEST_RUN_SECONDS
