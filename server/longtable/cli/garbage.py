"""Collecting cyclic garbage without long pauses.

Python collects when allocations outnumber frees. A busy table frees as much as it makes, so young
objects would pile up unexamined and then stop every table at once.
"""

import asyncio
import gc
import logging
import sys
import time

logger = logging.getLogger(__name__)

_YOUNG_SECONDS = 0.2
_NEVER = 1 << 30
_LOOK_SECONDS = 5
_REST_FACTOR = 5000
_LONGEST_REST_SECONDS = 1800


def full_collection_is_due(growth: float, expected_pause: float, rested: float) -> bool:
    """Rarely: one pauses a full server for a second, and idle tables are freed without it."""
    return growth > 2 and rested > min(_REST_FACTOR * expected_pause, _LONGEST_REST_SECONDS)


async def collect_garbage() -> None:
    pause, kept, collected_at = _collect_fully()
    gc.freeze()  # Code and packs live for ever, so later collections can skip them.
    gc.set_threshold(100_000, _NEVER, _NEVER)
    while True:
        for _ in range(round(_LOOK_SECONDS / _YOUNG_SECONDS)):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.collect(1)
        growth = sys.getallocatedblocks() / kept
        if full_collection_is_due(growth, growth * pause, time.monotonic() - collected_at):
            pause, kept, collected_at = _collect_fully()
            logger.info("A full garbage collection took %d ms.", 1000 * pause)


def _collect_fully() -> tuple[float, int, float]:
    """Returns its duration, the number of memory blocks left, and when it ended."""
    began = time.thread_time()
    gc.collect()
    return time.thread_time() - began, max(1, sys.getallocatedblocks()), time.monotonic()
