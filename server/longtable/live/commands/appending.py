"""Appending a record to one table's log, and finding out its fate if the store does not answer."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from longtable.catalogue.runaways import CHANCES, GameCode
from longtable.clock import DAY_MS, now_ms
from longtable.live.commands.state import TableState, Update
from longtable.live.scheduling.due_index import DueEntry
from longtable.store import Appended, Store, StoreUnavailable
from longtable.table.clocks import next_due
from longtable.table.records import UnreadableRecord, decode_record
from longtable.table.timing import banks
from longtable.table_log import table_logger

logger = table_logger(__name__)

T = TypeVar("T")

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.05, 1.0


async def until_answered(code: str, attempt: Callable[[], Awaitable[T]]) -> T:
    """Retry while the store is unavailable: a command whose fate is unknown has no true answer."""
    pause = _FIRST_RETRY_SECONDS
    while True:
        try:
            return await attempt()
        except StoreUnavailable as error:
            if pause == _FIRST_RETRY_SECONDS:
                logger.warning("Table %s is waiting for the store: %s", code, error)
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LONGEST_RETRY_SECONDS)


class LogWriter:
    __slots__ = ("_code", "_due_entry", "_store")

    def __init__(self, store: Store, code: str, due_entry: DueEntry) -> None:
        self._store = store
        self._code = code
        self._due_entry = due_entry

    async def append(
        self, before: TableState, body: bytes, update: Update, key: str | None
    ) -> tuple[Appended, Update]:
        """The outcome, and the update to send: a delayed record may be stored with a later date."""
        try:
            return await self._write(before, body, update, key), update
        except StoreUnavailable:
            return await until_answered(self._code, lambda: self._retry(before, body, update, key))

    async def _write(
        self, before: TableState, body: bytes, update: Update, key: str | None
    ) -> Appended:
        # The indexes are written first: a spare entry is harmless, but a missing one loses a table.
        was, table = before.versioned.table, update.state.versioned.table
        # A listed table drops out of the list after a day without a move, so it is put back.
        if table.listed and (not was.listed or table.at - was.at > DAY_MS):
            await self._store.tables.set_listed(self._code, table.at)
        if (due := next_due(table)) is not None:
            await self._due_entry.cover(due)
        return await self._store.log.append(self._code, before.versioned.head, body, key)

    async def _retry(
        self, before: TableState, body: bytes, update: Update, key: str | None
    ) -> tuple[Appended, Update]:
        # Re-date a record that starts a clock, so the next player is not charged for the delay.
        # With banks that would charge the mover instead, so there the outage is given back later.
        clock = (
            None if banks.running(before.versioned.table) else update.state.versioned.table.clock
        )
        if clock and (redated := _redated(before, body, now_ms(), update)):
            later = redated[1].state.versioned.table.clock
            if later and later.deadline > clock.deadline:
                body, update = redated
        outcome = await self._write(before, body, update, key)
        if outcome is Appended.CONFLICT and (stored := await self._landed(before, body, update)):
            return Appended.STORED, stored
        return outcome, update

    async def _landed(self, before: TableState, body: bytes, update: Update) -> Update | None:
        """The update for the log's next record, if that is `body` under any date."""
        for entry in await self._store.log.read(self._code, before.versioned.head.seq + 1, 1):
            try:
                attempt = _redated(before, body, decode_record(entry.body).at, update)
            except UnreadableRecord:
                return None
            if attempt and attempt[1].state.versioned.head == entry.head:
                return attempt[1]
        return None


def _redated(
    before: TableState, body: bytes, at: int, update: Update
) -> tuple[bytes, Update] | None:
    """None if the rules refuse the record, or fail on it, at that time."""
    record = replace(decode_record(body), at=at)
    try:
        with GameCode(before.versioned.rules.game, before.versioned.table, chances=CHANCES):
            body, after = before.versioned.with_new(record)
            return body, before.update_to(after, update.state.views.own)
    except Exception:
        return None
