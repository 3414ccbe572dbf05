"""Loading the tables whose clock or bot is due while no server has them."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.store import Due, Store, StoreUnavailable

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.5
_LEASE_MS = 5000
_AT_ONCE = 20

Resume = Callable[[str], Awaitable[None]]
"""Loads the table with this code, and returns once it has a new entry in the index."""


async def poll_due_tables(store: Store, resume: Resume) -> None:
    while True:
        claimed: list[Due] = []
        with suppress(StoreUnavailable):
            claimed = await store.schedule.claim_due(now_ms(), _LEASE_MS, _AT_ONCE)
        if claimed:
            await asyncio.gather(*(_handle(store, resume, due) for due in claimed))
        if len(claimed) < _AT_ONCE:
            await asyncio.sleep(_POLL_SECONDS)


async def _handle(store: Store, resume: Resume, due: Due) -> None:
    try:
        async with asyncio.timeout(_LEASE_MS / 1000):
            # A table that cannot be played now makes a new entry if it is ever opened again.
            with suppress(Refusal):
                await resume(due.code)
            await store.schedule.remove_due(due)
    except (StoreUnavailable, TimeoutError):
        pass  # The entry comes due again when its lease ends.
    except Exception:
        logger.exception("Table %s was due, and could not be loaded.", due.code)
