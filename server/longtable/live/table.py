"""A loaded table: one task that takes its commands in turn."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar
from weakref import proxy, ref

from longtable.clock import now_ms
from longtable.engine import Action, Refusal
from longtable.history.loading import VersionedTable
from longtable.live.commands.command import Command
from longtable.live.commands.processor import CommandProcessor, Propose, TableStopped
from longtable.live.commands.refusals import RecentRefusals
from longtable.live.fanout.chat import SideChat
from longtable.live.fanout.frames import ack_frame, error_frame
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.presence import Presence
from longtable.live.limits import Allowances, too_fast, too_long
from longtable.live.scheduling.scheduler import Scheduler
from longtable.live.services import Services
from longtable.store import StoreUnavailable
from longtable.table.controls.chat import SAYING
from longtable.table.due_times import next_due
from longtable.table.records import Acted, Record
from longtable.table.reducer import seating
from longtable.table.state import Player, Table, unseated
from longtable.tokens import hash_token

logger = logging.getLogger(__name__)

T = TypeVar("T")

Observer = Callable[["LiveTable", Table, Table], None]
"""Shown a table before and after each record, on the server that stored it."""

_SHARE_FOR_CHAT = 0.9
"""Of a table's records. The rest are kept for finishing the game."""


class LiveTable:
    def __init__(
        self,
        services: Services,
        versioned: VersionedTable,
        observers: Sequence[Observer],
        on_stop: Callable[[], object],
    ) -> None:
        self._services = services
        self._on_stop = on_stop
        # Its parts hold it weakly, so that it leaves memory without a full collection.
        self._keeper = CommandProcessor(
            services, versioned, partial(_observe, ref(self), observers)
        )
        self.subscribers = self._keeper.subscribers
        self.scheduler = Scheduler(services, proxy(self))
        self.presence = Presence(services.store, versioned.code, self.scheduler.review)
        self.chat = SideChat(services, proxy(self))
        self.last_used = time.monotonic()
        self._jobs: deque[tuple[Callable[[], Awaitable[Any]], asyncio.Future[Any]]] = deque()
        self._task: asyncio.Task[None] | None = None
        self._resting: asyncio.Future[None] | None = None
        self._stopped: Exception | None = None
        self._heard: float = 0
        self._refusals = RecentRefusals()
        self._allowances = Allowances(services.limits)
        services.store.follow(versioned.code, self)
        self.scheduler.review()

    @property
    def connected(self) -> frozenset[int]:
        """The players who have a live socket, on any server."""
        return self.presence.connected

    @property
    def current(self) -> VersionedTable:
        return self._keeper.current

    @property
    def queued(self) -> int:
        return len(self._jobs)

    async def refresh(self) -> VersionedTable:
        """The table as the log has it now, whichever server wrote last."""
        await self._queue(self._keeper.catch_up)
        return self.current

    async def player_for(self, token: str) -> Player:
        token_hash = hash_token(token)
        player = self.current.table.player_with(token_hash)
        player = player or (await self.refresh()).table.player_with(token_hash)
        if player is None:
            raise Refusal("bad_token", "That token does not belong to a seat at this table.")
        return player

    def admit(self, outbox: Outbox, player: Player | None, since: int) -> None:
        if self._stopped:
            raise StoreUnavailable("the table was unloaded")
        if player and not self.current.table.player_with(player.token_hash or ""):
            raise unseated()
        self.subscribers.admit(outbox, player.id if player else None, since)

    async def sit(
        self, name: str, colour: str | None, nonce: str, token: str
    ) -> tuple[int, Player]:
        """Seat the holder of `token`, unless they are seated already."""
        token_hash = hash_token(token)

        def propose(table: Table) -> Record | None:
            if table.player_with(token_hash):
                return None
            return seating(table, name, colour, nonce, token_hash, at=now_ms())

        async def job() -> tuple[int, Player]:
            await self._keeper.commit(propose)
            player = self.current.table.player_with(token_hash)
            assert player is not None
            return self.current.table.require_seat(player.id), player

        return await self._queue(job)

    def commit(self, propose: Propose) -> asyncio.Future[bool]:
        """Queue a record that is no player's command."""
        return self._queue(lambda: self._keeper.commit(propose))

    def act(
        self, player: int, id: str, action: Action, sender: Outbox | None = None
    ) -> asyncio.Future[Refusal | None]:
        """Queue a command. Its ack or error goes to `sender`, in order with the table's patches."""
        within_rate = self._within_rate(player, action["type"])
        command = Command(player, id, action, sender, within_rate, self.current.table.players)
        return self._queue(partial(self._obey, command))

    def alarm_needs_tending_at(self, due: int | None) -> int | None:
        return self._keeper.alarm.needs_tending_at(due)

    async def tend_alarm(self) -> None:
        async def job() -> StoreUnavailable | None:
            table = self.current.table
            is_full = self._services.limits.is_full(table)
            try:
                await self._keeper.alarm.tend(None if is_full else next_due(table))
            except StoreUnavailable as error:
                return error
            return None

        if error := await self._queue(job):
            raise error

    async def finish_queued(self) -> None:
        self.scheduler.stop()
        await asyncio.wait([self._queue(partial(asyncio.sleep, 0))])

    def stop(self, why: Refusal | Close = Close.TRY_AGAIN) -> None:
        """Leave memory. Sockets are told of the refusal, or else to connect again."""
        if self._stopped:
            return
        self._stopped = why if isinstance(why, Refusal) else StoreUnavailable("it was unloaded")
        self._services.store.unfollow(self.current.code)
        self.scheduler.stop()
        self.presence.stop()
        self.subscribers.dismiss(why)
        if self._task:
            self._task.cancel()
        self._resting = None
        while self._jobs:
            _fail(self._jobs.popleft()[1], self._stopped)
        self._on_stop()

    def log_grew(self, seq: int | None) -> None:
        self._heard = max(self._heard, float("inf") if seq is None else seq)
        if self._heard > self.current.head.seq:
            self._start_work()

    def presence_changed(self) -> None:
        self.presence.changed_elsewhere()

    def posted(self, channel: str | None) -> None:
        self.chat.posted_elsewhere(channel)

    async def _obey(self, command: Command) -> Refusal | None:
        sender = command.sender
        try:
            if command.action["type"] == "table.stand_in":
                with suppress(StoreUnavailable):
                    await self.presence.read_elsewhere()
            stored = await self._keeper.commit(partial(self._record_of, command), command)
        except Refusal as refusal:
            self._services.counters.refusals[refusal.code] += 1
            if command.within_rate:
                self._refusals.note_refused(command.player, command.id, command.action, refusal)
            if sender:
                sender.send(error_frame(refusal, command.id))
            # Its traceback holds this frame, and so would tie the table's state in a cycle.
            return refusal.with_traceback(None)
        if stored:
            self._refusals.note_stored(command.player)
        elif sender:
            sender.send(ack_frame(self.current.head.seq, command.id))
        return None

    def _record_of(self, command: Command, table: Table) -> Record:
        player, id, action = command.player, command.id, command.action
        if command.has_lost_its_seat(table):
            raise unseated()
        if not command.within_rate:
            raise too_fast()
        self._refusals.check(player, id, action)
        self._check_outside_the_rules(table, player, action)
        return Acted(table.seq + 1, now_ms(), player, id, dict(action))

    def _within_rate(self, player: int, type: str) -> bool:
        limits = self._services.limits
        if not type.startswith("table."):
            return self._allowances.allows(player, "move", limits.moves)
        if type in SAYING:
            return self._allowances.allows(player, "chat", limits.chat)
        return self._allowances.allows(player, "control", limits.controls)

    def _check_outside_the_rules(self, table: Table, player: int, action: Action) -> None:
        """What depends on this server's limits or on who is connected, so cannot be replayed."""
        limits = self._services.limits
        if action["type"] in SAYING:
            if limits.is_full(table, _SHARE_FOR_CHAT):
                raise too_long(limits)
        elif action["type"] == "table.stand_in" and player == table.host:
            absent = action.get("player")
            if type(absent) is int and absent != player and absent in self.connected:
                raise Refusal(
                    "player_present", "They are connected, so only they can ask for a bot."
                )

    def _queue(self, job: Callable[[], Awaitable[T]]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if self._stopped:
            _fail(future, self._stopped)
        else:
            self._jobs.append((job, future))
            self._start_work()
        return future

    def _start_work(self) -> None:
        if self._resting:
            self._resting.set_result(None)
            self._resting = None
        elif self._task is None and not self._stopped:
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        """It lasts as long as the table: waking a task costs far less than making one."""
        keeper, jobs, loop = self._keeper, self._jobs, asyncio.get_running_loop()
        try:
            while True:
                seq = keeper.current.head.seq
                if self._heard > seq:
                    self._heard = 0
                    await keeper.catch_up()
                elif jobs:
                    await self._do_next_job()
                else:
                    self._resting = loop.create_future()
                    await self._resting
                    continue
                if keeper.current.head.seq != seq:
                    self.last_used = time.monotonic()
                self.scheduler.review()
        except TableStopped as stopped:
            self.stop(stopped.refusal)
        except Exception:
            logger.exception("Table %s failed, and will be loaded again.", self.current.code)
            self.stop()
        finally:
            self._task = self._resting = None

    async def _do_next_job(self) -> None:
        # It stays queued while it runs, so that stopping the table answers it too.
        job, future = self._jobs[0]
        try:
            if not future.done():
                result = await job()
                if not future.done():
                    future.set_result(result)
        except Refusal as refusal:
            _fail(future, refusal)
        self._jobs.popleft()


def _observe(
    weak: ref[LiveTable], observers: Sequence[Observer], before: Table, after: Table
) -> None:
    if (table := weak()) is not None:
        for observer in observers:
            try:
                observer(table, before, after)
            except Exception:
                logger.exception("An observer of table %s failed.", before.created.code)


def _fail(future: asyncio.Future[Any], error: Exception) -> None:
    if not future.done():
        future.set_exception(error)
        # Marks it as seen: a socket does not wait for its commands.
        future.exception()
