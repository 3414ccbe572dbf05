"""Taking up tables whose clock or bot is due when no server has them loaded."""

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

Subscription = Callable[[str], Awaitable[None]]


async def attend_to_dues(store: Store, visit: Subscription) -> None:
    """`visit` loads a table, and returns once the table has an entry of its own again."""
    while True:
        claimed: list[Due] = []
        with suppress(StoreUnavailable):
            claimed = await store.schedule.claim_due(now_ms(), _LEASE_MS, _AT_ONCE)
        if claimed:
            await asyncio.gather(*(_attend(store, visit, due) for due in claimed))
        if len(claimed) < _AT_ONCE:
            await asyncio.sleep(_POLL_SECONDS)


async def _attend(store: Store, visit: Subscription, due: Due) -> None:
    try:
        async with asyncio.timeout(_LEASE_MS / 1000):
            # A table that cannot be played makes a new entry if it is ever opened again.
            with suppress(Refusal):
                await visit(due.code)
            await store.schedule.remove_due(due)
    except (StoreUnavailable, TimeoutError):
        pass  # It comes due again when the lease ends.
    except Exception:
        logger.exception("Table %s was due, and could not be taken up.", due.code)
