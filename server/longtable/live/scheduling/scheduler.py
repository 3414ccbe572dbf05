"""A table's one timer, which starts whatever is due next without a command from a player.

Every server that has the table loaded schedules the same things. Each record is proposed against
the log's latest state, so it is stored once however many servers try.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from operator import itemgetter

from longtable.clock import now_ms
from longtable.live.commands.processor import CommandProcessor
from longtable.live.commands.queue import CommandQueue, Propose, Upkeep
from longtable.live.fanout.presence import Presence
from longtable.live.scheduling.absences import Absences
from longtable.live.scheduling.automatic_moves import close_window, expire_clock, play_bot
from longtable.live.scheduling.optional_moves import OptionalMoves
from longtable.live.services import Services
from longtable.store import StoreUnavailable
from longtable.table.asides.pacing import FREE_ASIDES, made_for, next_expiry
from longtable.table.clocks import bots_begin, bots_waiting, closes_at, move_due, running
from longtable.table.records import Excused, Record, Warned
from longtable.table.state import Table
from longtable.table.timing.warnings import announced_deadlines, warning_due
from longtable.table_log import table_logger

logger = table_logger(__name__)

_SECONDS_AFTER_A_FAULT = 5
_SECONDS_WITHOUT_THE_STORE = 0.5

_Scheduled = tuple[int, Callable[[], Awaitable[None]]]
"""A time, and what to do then."""


class Scheduler:
    def __init__(
        self,
        services: Services,
        processor: CommandProcessor,
        queue: CommandQueue,
        presence: Presence,
    ) -> None:
        self._services = services
        self._processor = processor
        self._queue = queue
        self._presence = presence
        self._absences = Absences(presence, services.grace, services.outages)
        self._optional = OptionalMoves()
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._stopped = False

    def review(self) -> None:
        """Call when the table, or who is connected to it, has changed."""
        if self._task or self._stopped or (first := self._first()) is None:
            return
        at, now = first[0], now_ms()
        if at <= now:
            self._task = asyncio.create_task(self._work())
        elif not self._timer or at < self._timer_at:
            # A timer that is too early is left alone, as it only reviews again. One that is late,
            # as after a laptop's sleep, is overtaken by the table's entry in the due-time index.
            self._cancel_timer()
            self._timer_at = at
            self._timer = asyncio.get_running_loop().call_later((at - now) / 1000, self._on_timer)

    def stop(self) -> None:
        self._stopped = True
        self._cancel_timer()
        if self._task:
            self._task.cancel()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _on_timer(self) -> None:
        self._timer = None
        self.review()

    async def _work(self) -> None:
        try:
            while (first := self._first()) and first[0] <= now_ms():
                try:
                    await first[1]()
                except StoreUnavailable:
                    await asyncio.sleep(_SECONDS_WITHOUT_THE_STORE)
                except Exception:
                    code = self._processor.state.versioned.code
                    logger.exception("Table %s cannot go on by itself.", code)
                    await asyncio.sleep(_SECONDS_AFTER_A_FAULT)
        finally:
            self._task = None
        self.review()

    def _first(self) -> _Scheduled | None:
        return min(self._schedule(), key=itemgetter(0), default=None)

    def _schedule(self) -> Iterator[_Scheduled]:
        table, due = self._processor.state.versioned.table, self._processor.due
        queue, absences = self._queue, self._absences
        if (at := self._processor.due_entry.needs_update_at(due)) is not None:
            # An overdue update goes first, or a long run of bots' moves would let the entry lapse.
            yield (0 if at <= now_ms() else at), lambda: queue.run(Upkeep.UPDATE_DUE_ENTRY)
        if table.ended or self._services.limits.is_full(table):
            return
        if (at := absences.host_is_replaced_at(table)) is not None:
            yield at, lambda: self._if_still_absent(absences.replace_host)
        if not (table.clock or table.requests or table.halted or table.has_bots):
            return
        for clock in running(table).values():
            if self._services.outages.lost_since(clock.since):
                yield 0, lambda: queue.run(self._services.outages.refund)
            if self._services.outages.clock_went_back_since(clock.since):
                yield 0, self._correct_clock
        if self._bot_is_stranded(table):
            yield 0, self._play_on
        if table.halted == "resting" and absences.anyone_is_here(table):
            yield 0, lambda: queue.run(absences.wake)
        if table.requests and (at := absences.request_is_granted_at(table)) is not None:
            yield at, self._grant_request
        if (at := _warning_at(table)) is not None:
            yield at, self._warn
        if reaction := self._optional.next(table):
            yield reaction[0], partial(self._consider, reaction[1])
        if (at := move_due(table) if table.requests or table.clock else due) is not None:
            yield at, self._play_on

    async def _warn(self) -> None:
        outages = self._services.outages

        def warn(table: Table) -> Record | None:
            now, at = now_ms(), _warning_at(table)
            if at is None or now < at or (table.clock and outages.lost_since(table.clock.since)):
                return None
            return Warned(table.seq + 1, now)

        await outages.confirm()
        await self._queue.run(warn)

    async def _consider(self, seat: int) -> None:
        now = self._processor.state.versioned
        await self._optional.consider(self._queue, self._services.workers, now, seat)

    async def _grant_request(self) -> None:
        # A server that has just started may not know yet of the outage that went before.
        await self._services.outages.confirm()
        await self._if_still_absent(self._absences.grant_request)

    async def _if_still_absent(self, propose: Propose) -> None:
        """A person who seems absent may have just connected to another server, so ask first."""
        await self._presence.read_other_servers()
        await self._queue.run(propose)

    async def _correct_clock(self) -> None:
        """Move a clock that was started in the future to now, with the time that it had then."""
        outages = self._services.outages

        def correct(table: Table) -> Record | None:
            for request, clock in running(table).items():
                if outages.clock_went_back_since(clock.since):
                    now = now_ms()
                    return Excused(table.seq + 1, now, now - clock.since, request)
            return None

        await outages.confirm(within_ms=0)
        await self._queue.run(correct)

    def _bot_is_stranded(self, table: Table) -> bool:
        """Whether a bot was asked to move at a time that now lies in the future."""
        went_back = self._services.outages.clock_went_back_since(table.asked_at)
        bots = bots_waiting(table) if went_back else []
        return bool(bots) and made_for(table, bots[0]) <= FREE_ASIDES

    async def _play_on(self) -> None:
        now, outages = self._processor.state.versioned, self._services.outages
        closes = closes_at(now.table)
        is_open = closes is not None and now_ms() < closes
        # A table that came to rest while a window was open would show that a bot had been asked.
        if not is_open and self._absences.is_deserted(now.table):
            await self._if_still_absent(self._absences.rest)
        elif closes is not None and not is_open:
            await outages.confirm()
            await close_window(self._queue, outages)
        elif (bots := bots_waiting(now.table)) and (
            bots_begin(now.table) <= now_ms() or self._bot_is_stranded(now.table)
        ):
            await play_bot(self._queue, self._services.workers, now, bots[0])
        else:
            await outages.confirm()
            now = self._processor.state.versioned
            if expiry := next_expiry(now.table):
                await expire_clock(self._queue, self._services.workers, now, expiry[1], outages)


def _warning_at(table: Table) -> int | None:
    """None once a deadline has passed: it is then too late to warn."""
    at = warning_due(table)
    return None if at is None or min(announced_deadlines(table).values()) <= now_ms() else at
