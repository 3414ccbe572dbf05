"""A stand-in for a worker process. It starts at once, and can run a game that a test defines."""

import asyncio
import os
import time
from collections.abc import Callable
from typing import Any

from longtable.history.loading import VersionedTable
from longtable.live.workers.pool import WorkerPool
from longtable.live.workers.process import WorkerProcess


class ThreadWorker(WorkerProcess):
    alive = True

    async def start(self) -> None:
        pass

    async def load_rules(self, versioned: VersionedTable) -> None:
        pass

    def hurry(self) -> None:
        pass

    async def run(
        self,
        function: Callable[..., Any],
        versioned: VersionedTable,
        seconds: float,
        think_seconds: float | None,
    ) -> Any:
        until = time.monotonic() + (think_seconds or 0)
        stop = {"should_stop": lambda: time.monotonic() > until} if think_seconds else {}
        return await asyncio.to_thread(function, versioned.rules, versioned.table, **stop)


def use_threads() -> None:
    """A test gets real processes, here and in its servers, from the `real_workers` fixture."""
    if not os.environ.get("TEST_REAL_WORKERS"):
        WorkerPool.worker_type = ThreadWorker
