"""A queue for replays, exports and imports, so that they starve no table or other address."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from longtable.web.guards.allowances import OpenCounts, OverLimit, overloaded

AT_ONCE, AT_ONCE_AN_ADDRESS = 4, 2
MOST_WAITING = 512
LONGEST_WAIT_SECONDS = 30


class HeavyQueue:
    def __init__(self, most_an_address: float) -> None:
        self._most_an_address = most_an_address
        self._asked = OpenCounts()
        self._all = asyncio.Semaphore(AT_ONCE)
        self._own: dict[str, asyncio.Semaphore] = {}

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        if self._asked.by(address) >= self._most_an_address:
            raise OverLimit("heavy_requests", "Your network is asking for too much at once.")
        if self._asked.total >= MOST_WAITING:
            raise overloaded("heavy_queue")
        self._asked.add(address)
        own = self._own.setdefault(address, asyncio.Semaphore(AT_ONCE_AN_ADDRESS))
        try:
            # The address's own semaphore comes first, so it takes few places in the common queue.
            async with asyncio.timeout(LONGEST_WAIT_SECONDS) as waiting, own, self._all:
                waiting.reschedule(None)
                yield
        except TimeoutError:
            if waiting.expired():
                raise overloaded("heavy_queue") from None
            raise
        finally:
            self._asked.remove(address)
            if not self._asked.by(address):
                del self._own[address]
