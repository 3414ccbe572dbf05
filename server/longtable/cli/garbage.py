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
_CHEAP_SECONDS = 0.002
_WORTHWHILE_BLOCKS_A_SECOND = 20_000
_COLLECTIONS_SKIPPED = 9
_REST_FACTOR = 5000
_LONGEST_REST_SECONDS = 1800


def young_collection_was_wasted(seconds: float, freed_blocks: int) -> bool:
    """Moves leave no cycles, so a busy server's collections usually cost much and free nothing."""
    return seconds > _CHEAP_SECONDS and freed_blocks < seconds * _WORTHWHILE_BLOCKS_A_SECOND


def full_collection_is_due(growth: float, expected_pause: float, rested: float) -> bool:
    """Rarely: one pauses a full server for a second, and idle tables are freed without it."""
    return growth > 2 and rested > min(_REST_FACTOR * expected_pause, _LONGEST_REST_SECONDS)


async def collect_garbage() -> None:
    gc.set_threshold(100_000, _NEVER, _NEVER)
    pause, kept, collected_at = _collect_fully()
    while True:
        await _collect_young()
        growth = sys.getallocatedblocks() / kept
        if full_collection_is_due(growth, growth * pause, time.monotonic() - collected_at):
            pause, kept, collected_at = _collect_fully()
            logger.info("A full garbage collection took %d ms.", 1000 * pause)


async def _collect_young() -> None:
    await asyncio.sleep(_YOUNG_SECONDS)
    blocks, began = sys.getallocatedblocks(), time.thread_time()
    gc.collect(1)
    if young_collection_was_wasted(time.thread_time() - began, blocks - sys.getallocatedblocks()):
        for _ in range(_COLLECTIONS_SKIPPED):
            await asyncio.sleep(_YOUNG_SECONDS)
            gc.freeze()  # This leaves the young objects, unexamined, to the next full collection.


def _collect_fully() -> tuple[float, int, float]:
    """Returns its duration, the number of memory blocks left, and when it ended."""
    began = time.thread_time()
    gc.unfreeze()
    gc.collect()
    return time.thread_time() - began, max(1, sys.getallocatedblocks()), time.monotonic()
