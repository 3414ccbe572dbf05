"""Deleting tables that are older than the operator wants to keep."""

import asyncio
import logging
from dataclasses import dataclass

from longtable.clock import DAY_MS, now_ms
from longtable.engine import Refusal
from longtable.history import loading
from longtable.live.registry import TableRegistry
from longtable.store import Store, StoreUnavailable
from longtable.table.records import Created, UnreadableRecord, decode_record

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_SWEEPS = 3600


@dataclass(frozen=True, slots=True)
class Retention:
    """Days after a table's last record, or after its import. None keeps it for ever."""

    finished_days: float | None = None
    abandoned_days: float | None = None


async def enforce(registry: TableRegistry, retention: Retention) -> None:
    """Sweep now and every hour, until cancelled."""
    while retention != Retention():
        try:
            await sweep(registry, retention, now_ms())
        except StoreUnavailable as error:
            logger.warning("Old tables are left for the next sweep: %s", error)
        await asyncio.sleep(_SECONDS_BETWEEN_SWEEPS)


async def sweep(registry: TableRegistry, retention: Retention, now: int) -> None:
    def is_past(days: float | None, since: int) -> bool:
        return days is not None and now - since > days * DAY_MS

    store = registry.store
    async for code in store.tables.codes():
        try:
            at = await kept_since(store, code, now)
            if not (is_past(retention.finished_days, at) or is_past(retention.abandoned_days, at)):
                continue
            # Only finished games are compressed, and loading one would bring back its snapshots.
            if not is_past(retention.finished_days, at) and await store.tables.is_compressed(code):
                continue
            versioned = await loading.load(store, registry.catalogue, code)
        except (Refusal, UnreadableRecord, MemoryError):
            # A table that does not load is kept: its game may only be uninstalled for now.
            continue
        table = versioned.table
        days = retention.finished_days if table.status == "finished" else retention.abandoned_days
        if is_past(days, table.created.imported_at or table.at):
            await registry.erase(code, only_at=versioned.head)


async def kept_since(store: Store, code: str, now: int) -> int:
    """The dates in an import are its sender's, so only the time of the import counts."""
    for entry in await store.log.read(code, 1, 1):
        if isinstance(created := decode_record(entry.body), Created) and created.imported_at:
            return created.imported_at
    last = await store.log.last(code)
    return decode_record(last.body).at if last else now
