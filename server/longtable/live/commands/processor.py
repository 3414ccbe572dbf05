"""The life of a command: validate, reduce, build patches, append, send."""

import time
from contextlib import suppress
from functools import partial

from longtable.catalogue.runaways import CHANCES, GameCode, SetAside
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history import loading
from longtable.history.loading import HistoryLost, RulesChanged, VersionedTable
from longtable.live.commands.appending import LogWriter, until_answered
from longtable.live.commands.queue import Command, Propose
from longtable.live.commands.state import TableState
from longtable.live.commands.validation import Validator, depends_on_presence
from longtable.live.fanout.frames import ack_frame, error_frame
from longtable.live.fanout.presence import Presence
from longtable.live.fanout.subscribers import Subscribers
from longtable.live.links.projections import Projector, is_milestone
from longtable.live.scheduling.due_index import DueEntry
from longtable.live.services import Counters, Services
from longtable.store import Appended, StoreUnavailable
from longtable.table.clocks import next_due
from longtable.table.state import Table
from longtable.table_log import table_logger

logger = table_logger(__name__)


class TableStopped(Exception):
    """The table's log can no longer be played on from."""

    def __init__(self, refusal: Refusal) -> None:
        self.refusal = refusal


class CommandProcessor:
    """Keeps a table and its sockets in step with its log. Only the table's task may await it."""

    def __init__(
        self,
        services: Services,
        versioned: VersionedTable,
        subscribers: Subscribers,
        presence: Presence,
        projector: Projector,
    ) -> None:
        self._services = services
        self._code = versioned.code
        self._subscribers = subscribers
        self._presence = presence
        self._projector = projector
        self.validator = Validator(services.limits, presence)
        self.due_entry = DueEntry(services.store, versioned.code)
        self._writer = LogWriter(services.store, versioned.code, self.due_entry)
        with loading.showing(versioned):
            self.state = TableState.of(versioned)

    @property
    def due(self) -> int | None:
        """When a bot moves or a clock runs out. A table that is full never goes on."""
        table = self.state.versioned.table
        return None if self._services.limits.is_full(table) else next_due(table)

    async def process(self, command: Command | Propose) -> Refusal | None:
        """Store and send the record that `command` makes, or return why it was refused."""
        sent = command if isinstance(command, Command) else None
        key = sent.key if sent else None
        if sent and depends_on_presence(sent):
            with suppress(StoreUnavailable):
                await self._presence.read_other_servers()
        while True:
            if sent and self.state.versioned.table.bank:
                await self._refund_outage()
            before = self.state
            was = before.versioned.table
            try:
                with GameCode(before.versioned.rules.game, was, chances=CHANCES):
                    # 1. Validate.
                    record = self.validator.record_for(command, was)
                    if record is None:
                        return None
                    # 2. Reduce.
                    body, after = before.versioned.with_new(record)
                    # 3. Build the patches now, so that a record is stored only if it can be shown.
                    update = before.update_to(after, self._subscribers.readers)
            except SetAside:
                raise TableStopped(SetAside()) from None
            except Exception as error:
                refusal = self._refusal_for(error)
                # The command may be a retry of a stored one, or this server may be behind. The key
                # is looked up before catching up, so that an ack never precedes its move's patch.
                is_retry = key is not None and await self._is_stored(key)
                was_behind = await self.catch_up()
                if is_retry:
                    break
                if was_behind:
                    continue
                return self._refuse(sent, refusal) if sent else refusal

            # 4. Append, only if the log still ends where `before` does.
            is_projected = is_milestone(was, after.table) and (
                await until_answered(self._code, partial(self._projector.prepare, after.table))
            )
            # Anyone may read the metrics, so they leave out a secret answer.
            is_shown = after.table.shown_seq != was.shown_seq
            counters = self._services.counters if is_shown else Counters()
            began = time.perf_counter()
            outcome, update = await self._writer.append(before, body, update, key)
            counters.append_seconds.add((stored := time.perf_counter()) - began)
            if outcome is Appended.DUPLICATE:
                break
            if outcome is Appended.CONFLICT:
                counters.conflicts += 1
                await self.catch_up()
                continue

            # 5. Send. The sender's patch carries the ack.
            self.state, after = update.state, update.state.versioned
            self._subscribers.send(before.views, update.state.views, update.patches, sent)
            counters.fan_out_seconds.add(time.perf_counter() - stored)
            counters.moves += 1
            if sent:
                self.validator.note_stored(sent)
            self._tell_observers(was, after.table)
            if is_projected:
                self._projector.update_soon(after)
            if after.snapshot_is_due:
                await loading.keep_snapshot(self._services.store, after)
            return None

        # The log already holds this command, so it is only acknowledged again.
        if sent and sent.sender:
            sent.sender.send(ack_frame(self.state.versioned.table.shown_seq, sent.id))
        return None

    async def catch_up(self) -> bool:
        """Send the records that other servers have appended. Returns whether there were any."""
        store, code, before = self._services.store, self._code, self.state
        try:
            try:
                after = await until_answered(code, lambda: loading.advance(store, before.versioned))
                if after is before.versioned:
                    return False
                with GameCode(after.rules.game, after.table):
                    update = before.update_to(after, self._subscribers.readers)
                self.state = update.state
                self._subscribers.send(before.views, self.state.views, update.patches)
            except HistoryLost:
                logger.error("Table %s lost records from its log; reloading it.", code)
                catalogue = self._services.catalogue
                after = await until_answered(code, lambda: loading.load(store, catalogue, code))
                with GameCode(after.rules.game, after.table):
                    self.state = TableState.of(after, self._subscribers.readers)
                self._subscribers.send_afresh(before.views, self.state.views)
        except Refusal as refusal:
            if isinstance(refusal, RulesChanged):
                self._services.changed.note(refusal)
            raise TableStopped(refusal) from None
        return True

    async def _refund_outage(self) -> None:
        """A move settles the banks for good, so it must not get ahead of the scheduler's refund."""
        outages, clock = self._services.outages, self.state.versioned.table.clock
        if clock and clock.kind == "bank":
            if outages.may_have_missed_one:
                await until_answered(self._code, outages.confirm)
            if outages.lost_since(clock.since):
                await self.process(outages.refund)

    async def _is_stored(self, key: str) -> bool:
        log = self._services.store.log
        return await until_answered(self._code, lambda: log.has_key(self._code, key))

    def _refusal_for(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            # A copy has no traceback, which would hold the table's state in a reference cycle.
            return Refusal(error.code, error.message)
        game = self.state.versioned.rules.game.id
        logger.error("Table %s hit a fault in the rules of %s.", self._code, game, exc_info=error)
        return Refusal(
            "rules_error", say("That move hit a fault in the game's rules, so nothing changed.")
        )

    def _refuse(self, command: Command, refusal: Refusal) -> Refusal:
        self._services.counters.refusals[refusal.code] += 1
        self.validator.note_refused(command, refusal)
        if command.sender:
            command.sender.send(error_frame(refusal, command.id))
        return refusal

    def _tell_observers(self, before: Table, after: Table) -> None:
        for observer in self._services.observers:
            try:
                observer(before, after)
            except Exception:
                logger.exception("Table %s has an observer that failed.", self._code)
