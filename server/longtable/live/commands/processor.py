"""The life of a command: checked by the rules, stored, and only then shown."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from longtable.clock import DAY_MS, now_ms
from longtable.engine import Refusal
from longtable.history import loading
from longtable.history.loading import HistoryLost, VersionedTable
from longtable.live.commands.command import Command
from longtable.live.fanout.subscribers import Subscribers, Update
from longtable.live.limits import too_long
from longtable.live.scheduling.due_index import Alarm
from longtable.live.services import Services
from longtable.store import Appended, StoreUnavailable
from longtable.table.due_times import next_due
from longtable.table.records import Record, UnreadableRecord, decode_record, encode_record
from longtable.table.state import Table
from longtable.table.views.builder import Views

logger = logging.getLogger(__name__)

T = TypeVar("T")

Propose = Callable[[Table], Record | None]
"""Makes the record that would follow a table, or None if there is nothing to store."""

Proposal = tuple[bytes, VersionedTable, Update]
"""A record, the table after it, and what its audience will be sent."""

_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.05, 1.0


class TableStopped(Exception):
    """The log can no longer be played on from."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class CommandProcessor:
    """Keeps a table and its audience in step with its log. Only the table's own task calls it."""

    def __init__(
        self,
        services: Services,
        versioned: VersionedTable,
        on_stored: Callable[[Table, Table], object],
    ) -> None:
        self._services = services
        self._store = services.store
        self._on_stored = on_stored
        self.alarm = Alarm(services.store, versioned.code)
        self.current = versioned
        try:
            self.subscribers = Subscribers(
                Views.of(versioned.rules, versioned.table), services.broadcaster
            )
        except Exception as error:
            raise loading.damaged_table(versioned.code, versioned.head.seq, error) from None

    async def commit(self, propose: Propose, command: Command | None = None) -> bool:
        """Store and show the record that `propose` makes, or raise its `Refusal`.

        False if there was nothing to store: `propose` gave None, or `command` is in the log.
        """
        key, counters = command.key if command else None, self._services.counters
        while True:
            before = self.current
            try:
                proposal = self._try_out(propose)
            except Refusal:
                # Asked before catching up, so that an ack never precedes the move that it is for.
                repeated = key is not None and await self._in_log(key)
                moved_on = await self.catch_up()
                if repeated:
                    return False
                if moved_on:
                    continue
                raise
            if proposal is None:
                return False
            body, after, update = proposal
            began = time.perf_counter()
            try:
                outcome = await self._append(before, after, body, key)
            except StoreUnavailable:
                outcome, (body, after, update) = await self._append_patiently(proposal, key)
            stored = time.perf_counter()
            counters.append_seconds.add(stored - began)
            if outcome is Appended.DUPLICATE:
                return False
            if outcome is Appended.STORED:
                self.current = after
                self.subscribers.show(update, command)
                counters.fan_out_seconds.add(time.perf_counter() - stored)
                counters.moves += 1
                self._on_stored(before.table, after.table)
                if after.snapshot_is_due:
                    await loading.keep_snapshot(self._store, after)
                return True
            counters.conflicts += 1
            await self.catch_up()

    async def catch_up(self) -> bool:
        """Show whatever else has reached the log. Returns whether anything had."""
        before = self.current
        try:
            try:
                after = await self._patiently(lambda: loading.advance(self._store, before))
                if after is before:
                    return False
                self.subscribers.show(
                    self.subscribers.prepare(self.subscribers.picture.after(after.table))
                )
            except HistoryLost:
                logger.error("Table %s lost records from its log; reloading it.", before.code)
                after = await self._patiently(
                    lambda: loading.load(self._store, self._services.catalogue, before.code)
                )
                self.subscribers.start_again(Views.of(after.rules, after.table))
        except Refusal as refusal:
            raise TableStopped(refusal) from None
        self.current = after
        return True

    def _try_out(self, propose: Propose) -> Proposal | None:
        """Does all that could fail, so that a record is stored only if it can be shown."""
        before = self.current
        try:
            record = propose(before.table)
            if record is None:
                return None
            if self._services.limits.is_full(before.table):
                raise too_long(self._services.limits)
            body = encode_record(record)
            after = before.after(record, before.head.after(body))
            return (
                body,
                after,
                self.subscribers.prepare(self.subscribers.picture.after(after.table)),
            )
        except Refusal:
            raise
        except Exception:
            logger.exception(
                "The rules of %s failed at table %s.", before.rules.game.id, before.code
            )
            raise Refusal(
                "rules_error", "That move hit a fault in the game's rules, so nothing changed."
            ) from None

    async def _append(
        self, before: VersionedTable, after: VersionedTable, body: bytes, key: str | None
    ) -> Appended:
        """The indexes come first, as they may name too many tables but never too few."""
        was, table, code = before.table, after.table, before.code
        # A table that rests for a day drops out of the list.
        if table.listed and (not was.listed or table.at - was.at > DAY_MS):
            await self._store.tables.set_listed(code, table.at)
        if (due := next_due(table)) is not None:
            await self.alarm.cover(due)
        return await self._store.log.append(code, before.head, body, key)

    async def _append_patiently(
        self, proposal: Proposal, key: str | None
    ) -> tuple[Appended, Proposal]:
        """If an unanswered attempt did land, the next conflicts with it."""

        async def attempt() -> tuple[Appended, Proposal]:
            body, after, _ = latest = self._dated_now(proposal)
            outcome = await self._append(self.current, after, body, key)
            if outcome is Appended.CONFLICT and (landed := await self._as_it_landed(body)):
                return Appended.STORED, landed
            return outcome, latest

        return await self._patiently(attempt)

    async def _as_it_landed(self, body: bytes) -> Proposal | None:
        """The log's next record, if it is this one under any date."""
        for entry in await self._store.log.read(self.current.code, self.current.head.seq + 1, 1):
            with suppress(Refusal, UnreadableRecord):
                landed = self._dated(body, decode_record(entry.body).at)
                if landed and landed[1].head == entry.head:
                    return landed
        return None

    def _dated(self, body: bytes, at: int) -> Proposal | None:
        return self._try_out(lambda _: replace(decode_record(body), at=at))

    def _dated_now(self, proposal: Proposal) -> Proposal:
        """If it starts a clock, or the next player would pay for the time that it has waited."""
        body, after, _ = proposal
        if clock := after.table.clock:
            with suppress(Refusal):
                later = self._dated(body, now_ms())
                if later and (moved := later[1].table.clock) and moved.deadline > clock.deadline:
                    return later
        return proposal

    async def _in_log(self, key: str) -> bool:
        return await self._patiently(lambda: self._store.log.has_key(self.current.code, key))

    async def _patiently(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Waits for the store, as no answer is honest while a command's fate is unknown."""
        pause = _FIRST_RETRY_SECONDS
        while True:
            try:
                return await attempt()
            except StoreUnavailable as error:
                if pause == _FIRST_RETRY_SECONDS:
                    logger.warning(
                        "Table %s is waiting for the store: %s", self.current.code, error
                    )
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_RETRY_SECONDS)
