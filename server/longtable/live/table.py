"""A loaded table: its parts, and the one task that works through its queue."""

import asyncio
import time
from collections.abc import Callable
from contextlib import nullcontext

from longtable.clock import now_ms
from longtable.engine import Action, Refusal
from longtable.engine.language.phrases import joined, say
from longtable.history.loading import VersionedTable
from longtable.live.commands.batching import can_wait
from longtable.live.commands.processor import CommandProcessor, TableStopped
from longtable.live.commands.queue import Answer, Command, CommandQueue, Job, Propose, Upkeep
from longtable.live.fanout.audience import Audience
from longtable.live.fanout.chat import SideChat
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.patches import details_frame, state_frame
from longtable.live.fanout.presence import Presence
from longtable.live.fanout.subscribers import Subscribers, seat_time_limit
from longtable.live.links.grants import Grants
from longtable.live.links.notes import Notes
from longtable.live.links.projections import Projector
from longtable.live.scheduling.scheduler import Scheduler
from longtable.live.services import Services
from longtable.store import StoreUnavailable
from longtable.table.records import Record
from longtable.table.reducer import seating
from longtable.table.state import Player, Table, unseated
from longtable.table.views.builder import Reader
from longtable.table_log import table_logger
from longtable.tokens import hash_token

logger = table_logger(__name__)


class LiveTable:
    """No part refers back to the table, so it is freed as soon as it is unloaded."""

    def __init__(
        self, services: Services, versioned: VersionedTable, on_stop: Callable[[], object]
    ) -> None:
        self._store = services.store
        self._batcher = services.batcher
        self._on_stop = on_stop
        self._queue = CommandQueue()
        self.subscribers = Subscribers(services.broadcaster)
        self.presence = Presence(services.store, versioned.code)
        self.notes = Notes(services.store, versioned.code)
        self.grants = Grants(self.notes, services.device_checks)
        self._projections = services.projections
        self._loaded_seq = versioned.head.seq
        projector = Projector(services.store, services.projections, self.notes)
        self._processor = CommandProcessor(
            services, versioned, self.subscribers, self.presence, projector
        )
        self.scheduler = Scheduler(services, self._processor, self._queue, self.presence)
        self.chat = SideChat(services, self._processor, self._queue)
        self.audience = Audience(self._processor, self.presence)
        self.last_used = self._shown_at = time.monotonic()
        self._announced_seq: float = 0
        """How long other servers say that the log is."""
        self._task: asyncio.Task[None] | None = asyncio.create_task(self._work())
        self.presence.on_change = self.scheduler.review
        self.presence.on_attachments = self.audience.read_reports
        self._store.follow(versioned.code, self)
        self.scheduler.review()

    @property
    def current(self) -> VersionedTable:
        return self._processor.state.versioned

    @property
    def connected(self) -> frozenset[int]:
        """The players who have a live socket, on any server."""
        return self.presence.connected

    def queued_for(self, sender: Outbox | None) -> int:
        return self._queue.length_for(sender)

    def act(self, player: int, id: str, action: Action, sender: Outbox | None = None) -> Answer:
        """Queue a command. Its ack or error goes to `sender`, in order with the table's patches."""
        within_rate = self._processor.validator.within_rate(player, action)
        seated = self.current.table.players
        command = Command(player, id, action, sender, within_rate, seated)
        if not can_wait(self.current.table, time.monotonic() - self._shown_at):
            self._queue.release()  # Commands keep the order in which they arrived.
            return self._queue.put(command)
        answer = self._queue.put(command, held=True)
        self._batcher.start_soon(self._queue.release)
        return answer

    async def commit(self, propose: Propose) -> None:
        """Store a record that is no player's command, or raise its `Refusal`."""
        await self._queue.run(propose)

    async def refresh(self) -> VersionedTable:
        """The table as the log has it now, whichever server wrote last."""
        await self._queue.run(Upkeep.CATCH_UP)
        return self.current

    async def update_due_entry(self) -> None:
        await self._queue.run(Upkeep.UPDATE_DUE_ENTRY)

    async def project(self) -> None:
        """Bring every projection of this table up to date now."""
        await self._projections.update(await self.refresh(), await self.notes.read())

    def unload(self) -> None:
        """Stop an idle table, and project its last moves so that no reader need load it again."""
        if self.current.head.seq != self._loaded_seq:
            self._projections.update_soon(self.current, self.notes)
        self.stop()

    async def sit(
        self, name: str, colour: str | None, nonce: str, token: str
    ) -> tuple[int, Player]:
        """Seat the holder of `token`, unless they are seated already."""
        await self.sit_as(hash_token(token), name, colour, nonce)
        player = await self.player_for(token)
        return self.current.table.require_seat(player.id), player

    async def sit_as(self, token_hash: str, name: str, colour: str | None, nonce: str) -> Player:
        def propose(table: Table) -> Record | None:
            if table.player_with(token_hash):
                return None
            return seating(table, name, colour, nonce, token_hash, at=now_ms())

        await self.commit(propose)
        if (player := self.current.table.player_with(token_hash)) is None:
            raise unseated()
        return player

    async def seat_key(self, token: str) -> str:
        """The `token_hash` by which the log knows, or would know, this token's seat."""
        key = await self.grants.seat_key(token)
        if self.current.table.player_with(key):
            return key
        return await self.grants.seat_key(token, fresh=True)

    async def player_for(self, token: str) -> Player:
        token_hash = await self.seat_key(token)
        player = self.current.table.player_with(token_hash)
        player = player or (await self.refresh()).table.player_with(token_hash)
        if player is None:
            if handover := self.current.table.handover_from(token_hash):
                raise Refusal(
                    "bad_token", joined([say("This seat is no longer yours."), handover.text])
                )
            raise Refusal("bad_token", say("That token does not belong to a seat at this table."))
        return player

    def admit(
        self, outbox: Outbox, player: Player | None, since: int, is_brief: bool = False
    ) -> None:
        """Send a socket the table's state, and from then on its patches."""
        if self._queue.closed:
            raise StoreUnavailable("the table was unloaded")
        if player and not self.current.table.player_with(player.token_hash or ""):
            raise unseated()
        reader, views = Reader(player.id, is_brief) if player else None, self._processor.state.views
        with seat_time_limit(views, reader.player, "view") if reader else nullcontext():
            state = state_frame(views, reader, since)
        self.subscribers.admit(outbox, reader, state)

    def details_for(self, player: int) -> bytes:
        views = self._processor.state.views
        with seat_time_limit(views, player, "details"):
            return details_frame(views, player)

    def seq_sent_to(self, outbox: Outbox) -> int:
        """A spectator in a large crowd may be some records behind the table."""
        return self.subscribers.lagging_seq(outbox) or self.current.table.shown_seq

    async def finish_queued(self) -> None:
        self.scheduler.stop()
        self._queue.release()
        await asyncio.wait([self._queue.put(lambda _: None)])

    def stop(self, why: Refusal | Close = Close.TRY_AGAIN) -> None:
        """Unload the table. Its sockets are sent the refusal, or else told to connect again."""
        if self._task is None:
            return
        self._task.cancel()
        self._task = None
        self._store.unfollow(self.current.code)
        self.scheduler.stop()
        self.presence.stop()
        self._queue.close(why if isinstance(why, Refusal) else StoreUnavailable("it was unloaded"))
        self.subscribers.dismiss(why)
        self._on_stop()

    def notes_changed(self) -> None:
        self.notes.changed()
        self.grants.check_sockets()

    # The store calls these three when another server writes.

    def log_grew(self, seq: int | None) -> None:
        self._announced_seq = max(self._announced_seq, float("inf") if seq is None else seq)
        if self._announced_seq > self.current.head.seq:
            self._queue.wake()

    def presence_changed(self) -> None:
        self.presence.changed_elsewhere()

    def posted(self, channel: str | None) -> None:
        self.chat.posted_elsewhere(channel)
        if channel is None:
            self.notes_changed()

    async def _work(self) -> None:
        """One task lasts as long as the table, as waking a task costs far less than making one."""
        try:
            while True:
                seq, shown_seq = self.current.head.seq, self.current.table.shown_seq
                if self._announced_seq > seq:
                    self._announced_seq = 0
                    await self._processor.catch_up()
                elif job := self._queue.first():
                    await self._do(job)
                else:
                    await self._queue.wait()
                    continue
                if self.current.head.seq != seq:
                    self.last_used = time.monotonic()
                    # A secret answer must not show in how soon others' commands are answered.
                    if self.current.table.shown_seq != shown_seq:
                        self._shown_at = self.last_used
                    self.chat.follow_the_game()
                    self.audience.review()
                self.scheduler.review()
        except TableStopped as stopped:
            self.stop(stopped.refusal)
        except Exception:
            logger.exception("Table %s failed, and will be loaded again.", self.current.code)
            self.stop()

    async def _do(self, job: Job) -> None:
        refusal = None
        try:
            if job is Upkeep.CATCH_UP:
                await self._processor.catch_up()
            elif job is Upkeep.UPDATE_DUE_ENTRY:
                await self._processor.due_entry.update(self._processor.due)
            else:
                refusal = await self._processor.process(job)
        except StoreUnavailable as error:
            self._queue.fail_first(error)
        else:
            self._queue.answer_first(refusal)
