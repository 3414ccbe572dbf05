"""Reading a table out of its log, checking the hash chain on the way."""

import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterator
from contextlib import aclosing, contextmanager
from dataclasses import field

from longtable.catalogue.catalogue import Catalogue, unplayable
from longtable.catalogue.plugins import code_fingerprint
from longtable.catalogue.runaways import GameCode, Runaway
from longtable.engine import Refusal
from longtable.engine.data.values import value
from longtable.engine.language.phrases import joined, say
from longtable.history.snapshot_budget import SnapshotBudget
from longtable.history.yielding import Yielder
from longtable.memory import raise_if_out_of_memory
from longtable.store import EMPTY, Entry, Head, Snapshot, Store
from longtable.table.outcomes import DifferentOutcome, replay, stamp
from longtable.table.records import (
    Acted,
    Created,
    NewerFormat,
    Record,
    UnreadableRecord,
    decode_record,
    encode_record,
)
from longtable.table.reducer import new_table
from longtable.table.snapshots import dump_table, load_table
from longtable.table.state import Rules, Table
from longtable.table_log import table_logger

logger = table_logger(__name__)

SNAPSHOT_EVERY = 25
SNAPSHOT_AFTER_SECONDS = 0.032
SNAPSHOT_AFTER_PLAYING_MS = 10_000
"""A snapshot is saved at every `SNAPSHOT_EVERY`th record, once the rules have run for those seconds
or the game has gone on this long. So a table of people loads quickly, and one that programs race
through does not spend its time on snapshots that are outdated at once."""

_PAGE = 200


class HistoryLost(Exception):
    """The log no longer holds a record that was read from it, as after a failover."""


class RulesChanged(Refusal):
    """The log is intact, but the installed rules part from it at the record that `head` names."""

    def __init__(self, table_code: str, rules: Rules, head: Head, cause: str) -> None:
        super().__init__(
            "rules_changed",
            say(
                "The rules of {game} have changed since this game was played, and would make "
                "it go differently from record {seq}. It opens again when the earlier rules "
                "are back.",
                game=rules.game.title,
                seq=head.seq,
            ),
        )
        self.table_code, self.rules, self.head, self.cause = table_code, rules, head, cause

    @property
    def report(self) -> str:
        """For an operator, to follow the table's code."""
        game = self.rules.game
        return (
            f"parts from the installed rules of {game.id} at record {self.head.seq}"
            f" (rules_changed): {self.cause.rstrip('.')}."
        )

    def copy(self) -> "RulesChanged":
        """One without a traceback, which holds the table's state and grows with each `raise`."""
        return RulesChanged(self.table_code, self.rules, self.head, self.cause)


@value
class VersionedTable:
    """A table, and the end of the log that gives it."""

    rules: Rules
    table: Table
    head: Head
    unsaved_seconds: float = field(default=0, compare=False)
    """How long the rules have run since the last snapshot."""
    unsaved_ms: int = field(default=0, compare=False)
    """How long the game has gone on since then."""
    budget: SnapshotBudget = field(default_factory=SnapshotBudget, compare=False)
    """Shared by all the versions that follow from one load."""

    @property
    def snapshot_is_due(self) -> bool:
        return self.head.seq % SNAPSHOT_EVERY == 0 and (
            self.unsaved_seconds >= SNAPSHOT_AFTER_SECONDS
            or self.unsaved_ms >= SNAPSHOT_AFTER_PLAYING_MS
        )

    def after(self, record: Record, head: Head) -> "VersionedTable":
        """The table after a stored record, whose outcome is checked."""
        began = time.perf_counter()
        return self._next(replay(self.rules, self.table, record), head, began)

    def with_new(self, record: Record) -> tuple[bytes, "VersionedTable"]:
        """A new record as it is to be stored, with its outcome, and the table after it."""
        began = time.perf_counter()
        record, table = stamp(self.rules, self.table, record)
        body = encode_record(record)
        return body, self._next(table, self.head.after(body), began)

    def _next(self, table: Table, head: Head, began: float) -> "VersionedTable":
        seconds, ms = time.perf_counter() - began, table.at - self.table.at
        if not self.snapshot_is_due:
            seconds, ms = seconds + self.unsaved_seconds, ms + self.unsaved_ms
        return VersionedTable(self.rules, table, head, seconds, ms, self.budget)

    @property
    def code(self) -> str:
        return self.table.created.code

    def require_finished(self, why: str) -> None:
        if self.table.status != "finished":
            raise Refusal("not_finished", joined([say("This game is not over."), why]))

    def require_record(self, at: int) -> None:
        """`at` is a number that viewers were given: see `views.numbering`."""
        if not 1 <= at <= self.table.shown_seq:
            raise Refusal("bad_request", f"“at” must be from 1 to {self.table.shown_seq}.")


def unknown_table() -> Refusal:
    return Refusal("unknown_table", say("No table has that code. Check it and try again."))


def damaged_table(code: str, seq: int, cause: Exception) -> Refusal:
    raise_if_out_of_memory(cause)
    logger.error("Table %s is damaged at record %d.", code, seq, exc_info=cause)
    return Refusal(
        "table_damaged", say("This table is damaged at record {seq}, and cannot go on.", seq=seq)
    )


@contextmanager
def showing(versioned: VersionedTable) -> Iterator[None]:
    """For building the views of a table that is already stored."""
    try:
        with GameCode(versioned.rules.game, versioned.table):
            yield
    except Runaway:
        raise
    except Exception as error:
        raise_if_out_of_memory(error)
        logger.error("Table %s has a view that cannot be made.", versioned.code, exc_info=error)
        # The log was playable when it was stored, so the code is at fault and not the log.
        raise RulesChanged(versioned.code, versioned.rules, versioned.head, _cause(error)) from None


async def load(
    store: Store, catalogue: Catalogue, code: str, until: int | None = None
) -> VersionedTable:
    """The table as it is now, or as it was after record `until`."""
    first = await first_version(store, catalogue, code)
    if resumed := await _from_snapshot(store, first, until):
        try:
            return await advance(store, resumed, until)
        except HistoryLost:
            logger.warning("Table %s has a snapshot of another history; replaying.", code)
    return await advance(store, first, until)


async def advance(
    store: Store, versioned: VersionedTable, until: int | None = None
) -> VersionedTable:
    """Apply the records after `versioned`. Returns the same object if there are none."""
    async for later in versions_after(store, versioned, until):
        versioned = later
        if versioned.snapshot_is_due:
            await keep_snapshot(store, versioned)
    return versioned


async def versions_after(
    store: Store, versioned: VersionedTable, until: int | None = None
) -> AsyncIterator[VersionedTable]:
    async for record, head in records_after(store, versioned.code, versioned.head, until):
        yield (versioned := applied(versioned, record, head))


def applied(versioned: VersionedTable, record: Record, head: Head) -> VersionedTable:
    """The table after its next stored record, or a `Refusal` that says why there is none."""
    try:
        with GameCode(versioned.rules.game, versioned.table):
            return versioned.after(record, head)
    except Runaway:
        raise
    except UnreadableRecord as error:
        raise damaged_table(versioned.code, head.seq, error) from None
    except Exception as error:
        raise_if_out_of_memory(error)
        raise RulesChanged(versioned.code, versioned.rules, head, _cause(error)) from None


async def records_after(
    store: Store, code: str, head: Head = EMPTY, until: int | None = None
) -> AsyncGenerator[tuple[Record, Head], None]:
    yielder = Yielder()
    while True:
        wanted = _PAGE if until is None else min(_PAGE, until - head.seq + 1)
        entries = await store.log.read(code, head.seq, wanted)
        if not entries and await store.log.last(code) is None:
            raise unknown_table()
        # Each page starts with the record already held, to confirm that the log still has it.
        if head != EMPTY and (not entries or entries[0].head != head):
            raise HistoryLost
        for entry in entries[head != EMPTY :]:
            if head.seq == until:
                return
            try:
                record = _checked(head, entry)
            except NewerFormat as error:
                raise unplayable(str(error)) from None
            except UnreadableRecord as error:
                raise damaged_table(code, head.seq + 1, error) from None
            head = entry.head
            yield record, head
            await yielder.yield_if_due()
        if len(entries) < wanted or head.seq == until:
            return


async def keep_snapshot(store: Store, versioned: VersionedTable) -> None:
    if not versioned.budget.allows(versioned.head.seq):
        return
    try:
        tag, body = code_fingerprint(type(versioned.rules.game)), dump_table(versioned.table)
        versioned.budget.spend(versioned.head.seq, len(body))
        await store.snapshots.save(versioned.code, Snapshot(versioned.head, tag, body))
    except Exception as error:
        logger.warning("Table %s goes without a snapshot: %s", versioned.code, error)


async def first_version(store: Store, catalogue: Catalogue, code: str) -> VersionedTable:
    entries = await store.log.read(code, 1, 1)
    if not entries:
        raise unknown_table()
    try:
        created = _checked(EMPTY, entries[0])
        if not isinstance(created, Created) or created.code != code:
            raise UnreadableRecord("the log does not begin with this table's creation")
    except NewerFormat as error:
        raise unplayable(str(error)) from None
    except UnreadableRecord as error:
        raise damaged_table(code, 1, error) from None
    return VersionedTable(
        await catalogue.pinned_by(created, store), new_table(created), entries[0].head
    )


async def _from_snapshot(
    store: Store, first: VersionedTable, until: int | None
) -> VersionedTable | None:
    snapshot = await store.snapshots.load(first.code, until)
    if snapshot is None or snapshot.tag != code_fingerprint(type(first.rules.game)):
        return None
    budget = SnapshotBudget()
    budget.spend(snapshot.head.seq, len(snapshot.body))
    try:
        with GameCode(first.rules.game, first.table):
            table = load_table(first.rules, snapshot.body)
            # A snapshot has no offers, which would otherwise be built later with no time limit.
            _ = table.position and table.position.offers
        return VersionedTable(first.rules, table, snapshot.head, budget=budget)
    except Runaway:
        raise
    except Exception as error:
        raise_if_out_of_memory(error)
        logger.warning("Table %s has an unreadable snapshot (%r); replaying.", first.code, error)
        return None


def _cause(error: Exception) -> str:
    if isinstance(error, DifferentOutcome):
        return str(error)
    return f"they refuse it. {error}" if isinstance(error, Refusal) else f"they raise {error!r}"


def _checked(previous: Head, entry: Entry) -> Record:
    if previous.after(entry.body) != entry.head:
        raise UnreadableRecord("the hash chain is broken")
    return decode_record(entry.body)


async def started_at(store: Store, table: Table) -> int:
    """A fork's log begins with its parent's records, whose start is not its own."""
    copied = table.fork.at if table.fork else 0
    async with aclosing(records_after(store, table.created.code)) as records:
        async for record, _ in records:
            is_start = isinstance(record, Acted) and record.action["type"] == "table.start"
            if is_start and record.seq > copied:
                return record.at
    return table.created.at
