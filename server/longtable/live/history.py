"""Reading a table out of its log, checking the hash chain on the way."""

import asyncio
import logging
import time
from dataclasses import dataclass

from longtable.engine import Refusal
from longtable.live.catalogue import Catalogue
from longtable.live.plugins import code_fingerprint
from longtable.store import EMPTY, Entry, Head, Snapshot, Store
from longtable.table.records import Created, NewerFormat, Record, UnreadableRecord, decode_record
from longtable.table.reducer import apply, new_table
from longtable.table.snapshots import dump_table, load_table
from longtable.table.state import Rules, Table

logger = logging.getLogger(__name__)

_PAGE = 200
_LONGEST_STRETCH_SECONDS = 0.005


class HistoryLost(Exception):
    """The log no longer holds a record that was read from it, as after a failover."""


@dataclass(frozen=True, slots=True)
class Moment:
    """A table, and the end of the log that gives it."""

    rules: Rules
    table: Table
    head: Head

    @property
    def code(self) -> str:
        return self.table.created.code


def unknown_table() -> Refusal:
    return Refusal("unknown_table", "No table has that code. Check it and try again.")


def damaged_table(code: str, seq: int, cause: Exception) -> Refusal:
    logger.error("Table %s is damaged at record %d.", code, seq, exc_info=cause)
    return Refusal("table_damaged", f"This table is damaged at record {seq}, and cannot go on.")


async def load(store: Store, catalogue: Catalogue, code: str, until: int | None = None) -> Moment:
    """The table as it is now, or as it was after record `until`."""
    opening = await _opening(store, catalogue, code)
    resumed = await _from_snapshot(store, opening)
    if resumed and (until is None or resumed.head.seq <= until):
        try:
            return await advance(store, resumed, until)
        except HistoryLost:
            logger.warning("Table %s has a snapshot of another history; replaying.", code)
    try:
        return await advance(store, opening, until)
    except HistoryLost as error:
        raise damaged_table(code, 1, error) from None


async def advance(store: Store, moment: Moment, until: int | None = None) -> Moment:
    """Apply the records after `moment`. Returns `moment` itself if there are none."""
    while True:
        entries = await store.read(moment.code, moment.head.seq, _PAGE)
        if not entries or entries[0].head != moment.head:
            raise HistoryLost
        pause_at = time.monotonic() + _LONGEST_STRETCH_SECONDS
        for entry in entries[1:]:
            if moment.head.seq == until:
                return moment
            moment = _after(moment, entry)
            if time.monotonic() > pause_at:
                # A long replay must not hold up the other tables.
                await asyncio.sleep(0)
                pause_at = time.monotonic() + _LONGEST_STRETCH_SECONDS
        if len(entries) < _PAGE:
            return moment


def snapshot_of(moment: Moment) -> Snapshot:
    return Snapshot(
        moment.head, code_fingerprint(type(moment.rules.game)), dump_table(moment.table)
    )


async def _opening(store: Store, catalogue: Catalogue, code: str) -> Moment:
    entries = await store.read(code, 1, 1)
    if not entries:
        raise unknown_table()
    try:
        created = _checked(EMPTY, entries[0])
        if not isinstance(created, Created) or created.code != code:
            raise UnreadableRecord("the log does not begin with this table's creation")
    except NewerFormat as error:
        raise Refusal("table_unplayable", f"This server cannot open this table: {error}.") from None
    except UnreadableRecord as error:
        raise damaged_table(code, 1, error) from None
    return Moment(await catalogue.pinned_by(created, store), new_table(created), entries[0].head)


async def _from_snapshot(store: Store, opening: Moment) -> Moment | None:
    snapshot = await store.load_snapshot(opening.code)
    if snapshot is None or snapshot.tag != code_fingerprint(type(opening.rules.game)):
        return None
    try:
        return Moment(opening.rules, load_table(opening.rules, snapshot.body), snapshot.head)
    except Exception as error:
        logger.warning("Table %s has an unreadable snapshot (%r); replaying.", opening.code, error)
        return None


def _after(moment: Moment, entry: Entry) -> Moment:
    try:
        table = apply(moment.rules, moment.table, _checked(moment.head, entry))
    except Exception as error:
        raise damaged_table(moment.code, moment.head.seq + 1, error) from None
    return Moment(moment.rules, table, entry.head)


def _checked(previous: Head, entry: Entry) -> Record:
    if previous.after(entry.body) != entry.head:
        raise UnreadableRecord("the hash chain is broken")
    return decode_record(entry.body)
