"""Putting a backup's tables into a store, beside whatever it already has."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from longtable.catalogue.catalogue import Catalogue, unplayable
from longtable.catalogue.runaways import GameCode, Runaway
from longtable.clock import DUE_GRACE_MS, LEAST_RESTART_MS, now_ms
from longtable.engine import Refusal
from longtable.memory import raise_if_out_of_memory
from longtable.store import EMPTY, Due, Entry, Store, TableCopy, Write
from longtable.store.backup_file import Item, KeptDocuments, KeptPack, Setting
from longtable.store.documents import has_deleted_owner, note_restore
from longtable.table.clocks import next_due
from longtable.table.outcomes import replay
from longtable.table.records import (
    Created,
    Excused,
    NewerFormat,
    UnreadableRecord,
    decode_record,
    encode_record,
)
from longtable.table.reducer import new_table
from longtable.table.state import Table
from longtable.tokens import GRANT, LINK, PROFILE_KEY, UNTOLD


class Outcome(Enum):
    ADDED = auto()
    ADVANCED = auto()
    """The store had only its earlier records."""
    PRESENT = auto()
    """The store has every record, and perhaps later ones."""
    DIFFERENT = auto()
    """Left alone, as each has a record that the other lacks."""
    REPLACED = auto()


class _RulesDiffer(Exception):
    """The log is intact, but the installed rules do not give what it did."""


@dataclass(slots=True)
class RestoreReport:
    codes: dict[Outcome, list[str]] = field(default_factory=lambda: defaultdict(list))
    damaged: list[str] = field(default_factory=list)
    """Tables with a damaged log. They are copied as they are, and are in `codes` too."""
    changed: list[str] = field(default_factory=list)
    """Tables whose rules have changed. They too are copied as they are, and are in `codes`."""
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Tables that cannot be replayed here, by reason. Without a replay, a clock cannot be reset."""
    other_settings: list[str] = field(default_factory=list)
    """The names of settings for which the store already has a different value, which it keeps."""


async def restore(
    store: Store, catalogue: Catalogue, items: Iterable[Item], *, replacing: bool = False
) -> RestoreReport:
    """Each table appears whole or not at all, so an interrupted restore can be run again."""
    # The next server to start then counts the time from here as an outage.
    await store.schedule.pulse(now_ms(), LEAST_RESTART_MS)
    report, has_documents = RestoreReport(), False
    for item in items:
        if isinstance(item, KeptPack):
            await store.blobs.save_pack(item.hash, item.body)
        elif isinstance(item, KeptDocuments):
            await _add_missing(store, item)
            has_documents = True
        elif isinstance(item, Setting):
            if await store.blobs.keep_setting(item.name, item.body) != item.body:
                report.other_settings.append(item.name)
        else:
            try:
                table = await _replay(store, catalogue, item)
            except _RulesDiffer:
                report.codes[await _put(store, item, None, replacing)].append(item.code)
                report.changed.append(item.code)
                continue
            except Refusal as refusal:
                report.left_out[refusal.message].append(item.code)
                continue
            outcome = await _put(store, item, table, replacing)
            report.codes[outcome].append(item.code)
            if table is None:
                report.damaged.append(item.code)
            elif outcome is not Outcome.DIFFERENT:
                await _index(store, table, _is_linked(table, item))
    if has_documents:
        await note_restore(store.documents)
    return report


async def _add_missing(store: Store, kept: KeptDocuments) -> None:
    """A document that the store has is kept, or a restore would undo signing a device out."""
    if await has_deleted_owner(store.documents, kept.collection):
        return
    writes = ([Write(document.key, None, document)] for document in kept.documents)
    await asyncio.gather(*(store.documents.write(kept.collection, each) for each in writes))


async def _replay(store: Store, catalogue: Catalogue, copy: TableCopy) -> Table | None:
    """None if the log is damaged, and a `Refusal` if it needs what is not installed."""
    try:
        created, *records = (decode_record(entry.body) for entry in copy.entries)
    except NewerFormat as error:
        raise unplayable(str(error)) from None
    except UnreadableRecord:
        return None
    if not (copy.is_chained and isinstance(created, Created)):
        return None
    rules = await catalogue.pinned_by(created, store)
    try:
        table = new_table(created)
        for record in records:
            with GameCode(rules.game, table):
                table = replay(rules, table, record)
    except Runaway:
        raise
    except UnreadableRecord:
        return None
    except Exception as error:
        raise_if_out_of_memory(error)
        raise _RulesDiffer from None
    return table


async def _put(store: Store, copy: TableCopy, table: Table | None, replacing: bool) -> Outcome:
    while True:
        held = await store.tables.copy(copy.code)
        outcome = _compare(held.entries, copy.entries) if held else Outcome.ADDED
        if outcome is Outcome.DIFFERENT and replacing:
            outcome = Outcome.REPLACED
        if outcome in (Outcome.PRESENT, Outcome.DIFFERENT):
            return outcome
        # Installing fails if somebody has moved meanwhile, and the logs are compared again.
        if await store.tables.install(_with_time_back(copy, table), held.head if held else EMPTY):
            return outcome


def _compare(held: Sequence[Entry], offered: Sequence[Entry]) -> Outcome:
    pairs = enumerate(zip(held, offered, strict=False))
    common = next((n for n, (a, b) in pairs if a != b), min(len(held), len(offered)))
    if all(map(_only_gives_time, offered[common:])):
        return Outcome.PRESENT
    return Outcome.ADVANCED if all(map(_only_gives_time, held[common:])) else Outcome.DIFFERENT


def _only_gives_time(entry: Entry) -> bool:
    """Restores and restarts add such records. Dropping one loses nothing that a player did."""
    try:
        return isinstance(decode_record(entry.body), Excused)
    except UnreadableRecord:
        return False


def _with_time_back(copy: TableCopy, table: Table | None) -> TableCopy:
    """A running clock is wound back to where it started, before any server can see it run out.

    The time of the backup would not do: the server may have been stopped long before it.
    """
    now = now_ms()
    if not (table and table.clock and now > table.clock.since):
        return copy
    body = encode_record(Excused(table.seq + 1, now, now - table.clock.since))
    return replace(copy, entries=[*copy.entries, Entry(copy.head.after(body), body)])


def _is_linked(table: Table, copy: TableCopy) -> bool:
    keys = (player.token_hash or "" for player in table.players)
    links = (GRANT, LINK, PROFILE_KEY, UNTOLD)
    return any(name.startswith(links) for name in (*copy.notes, *keys))


async def _index(store: Store, table: Table, is_linked: bool) -> None:
    """The due time is approximate: the server that loads the table writes the true one.

    That server also rebuilds the table's projections, so a linked table is always made due.
    """
    if is_linked or next_due(table) is not None:
        await store.schedule.add_due(Due(table.created.code, now_ms() + DUE_GRACE_MS))
    if table.listed and not table.ended:
        await store.tables.set_listed(table.created.code, table.at)
