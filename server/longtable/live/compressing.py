"""Having the store compress the games that are over, once they have been left alone."""

import asyncio
import logging
import time

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.history import loading
from longtable.history.loading import HistoryLost
from longtable.live.registry import TableRegistry
from longtable.live.retention import kept_since
from longtable.store import Head, StoreUnavailable
from longtable.table.records import UnreadableRecord

logger = logging.getLogger(__name__)

QUIET_MS = 3_600_000
"""Chat and a rematch follow soon after a game, and each would undo the compression."""
_SECONDS_BEFORE_FIRST_SWEEP = 300
"""Time for players to reconnect after a restart, and for the other servers to be upgraded."""
_SECONDS_BETWEEN_SWEEPS = 3600
_REST_PER_SECOND_OF_WORK = 4


class Compressor:
    """All that is left to do is found in the store, so any server's next sweep will do it."""

    def __init__(self, registry: TableRegistry) -> None:
        self._registry = registry
        self._passed_over: set[Head] = set()
        """Logs that the last sweep left as they were, so that this one need not load them."""

    async def keep_sweeping(self) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_FIRST_SWEEP)
        while True:
            try:
                await self.sweep(now_ms())
            except StoreUnavailable as error:
                logger.warning("Finished games are left for the next sweep to compress: %s", error)
            await asyncio.sleep(_SECONDS_BETWEEN_SWEEPS)

    async def sweep(self, now: int) -> None:
        store, passed_over = self._registry.store, set[Head]()
        async for code in store.tables.compressible():
            while self._registry.overload.overloaded:  # noqa: ASYNC110 (the monitor only polls)
                await asyncio.sleep(1)
            began = time.process_time()
            if last := await store.log.last(code):
                if last.head in self._passed_over or not await self._tend(code, now):
                    passed_over.add(last.head)
                await asyncio.sleep(_REST_PER_SECOND_OF_WORK * (time.process_time() - began))
        self._passed_over = passed_over

    async def _tend(self, code: str, now: int) -> bool:
        """False if there is no use in trying again until the log grows."""
        store = self._registry.store
        try:
            if now - await kept_since(store, code, now) < QUIET_MS:
                return True
            versioned = await loading.load(store, self._registry.catalogue, code)
            if versioned.table.status != "finished":
                return False
            await store.tables.compress(code, versioned.head)
        except (Refusal, UnreadableRecord, HistoryLost, MemoryError):
            return False
        return True
