"""A queue for replays, exports and imports, so that they starve no table or other address."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

from longtable.engine.language.phrases import say
from longtable.web.guards.allowances import OpenCounts, OverLimit, overloaded

AT_ONCE, AT_ONCE_AN_ADDRESS = 4, 2
MOST_WAITING = 512
SHARE_FOR_DOWNLOADS = 0.5
"""A download keeps its place for as long as it is being read, so some are kept for the rest."""
LONGEST_WAIT_SECONDS = 30
UNSENT_BYTES, UNSENT_BYTES_AN_ADDRESS = 128 * 1024 * 1024, 16 * 1024 * 1024


class HeavyQueue:
    def __init__(self, most_an_address: float) -> None:
        self._most_an_address = most_an_address
        self._asked = OpenCounts()
        self._unsent = OpenCounts()
        self._all = asyncio.Semaphore(AT_ONCE)
        self._own: dict[str, asyncio.Semaphore] = {}

    @contextmanager
    def place(self, address: str, share: float = 1) -> Iterator[None]:
        """Count a request from its arrival until its reply has been sent."""
        if self._asked.by(address) >= self._most_an_address:
            raise OverLimit("heavy_requests", say("Your network is asking for too much at once."))
        if self._asked.total >= share * MOST_WAITING:
            raise overloaded("heavy_queue")
        self._asked.add(address)
        self._own.setdefault(address, asyncio.Semaphore(AT_ONCE_AN_ADDRESS))
        try:
            yield
        finally:
            self._asked.remove(address)
            if not self._asked.by(address):
                del self._own[address]

    @contextmanager
    def sending(self, address: str, size: int) -> Iterator[None]:
        """Count the bytes of a reply for as long as they wait in memory for their reader."""
        self._unsent.add(address, size)
        try:
            yield
        finally:
            self._unsent.remove(address, size)

    def require_room_for_a_reply(self, address: str) -> None:
        if self._unsent.by(address) >= UNSENT_BYTES_AN_ADDRESS:
            raise OverLimit(
                "heavy_requests", say("Your network has yet to read what it asked for.")
            )
        if self._unsent.total >= UNSENT_BYTES:
            raise overloaded("heavy_queue")

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        """Let a request that has a place do some work. It may take many turns."""
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                    # The address's own comes first, so it takes few places in the common queue.
                    await held.enter_async_context(self._own[address])
                    await held.enter_async_context(self._all)
            except TimeoutError:
                raise overloaded("heavy_queue") from None
            yield
