"""Copying the start of a finished game into a new table, to play on from there."""

import secrets
from dataclasses import replace

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import GameCode, limited_steps, require_not_suspended
from longtable.clock import now_ms
from longtable.history import loading
from longtable.history.copies.writing import Meter, write_log
from longtable.history.loading import VersionedTable
from longtable.history.yielding import Yielder
from longtable.store import Store
from longtable.table.controls.chat import SAYING
from longtable.table.outcomes import stamp_all
from longtable.table.records import (
    FORMAT,
    TABLE_RULES,
    Acted,
    Created,
    Forked,
    Omitted,
    Record,
    portable,
)
from longtable.table.reducer import apply


async def fork_game(
    store: Store, catalogue: Catalogue, now: VersionedTable, at: int, meter: Meter | None = None
) -> str:
    now.require_finished("Playing on from it")
    now.require_record(at)
    require_not_suspended(now.rules.game)
    forked = Forked(at + 1, now_ms(), now.code, secrets.token_hex(32), TABLE_RULES)
    then = await loading.load(store, catalogue, now.code, until=at)
    with GameCode(then.rules.game, now.code, "fork"):
        apply(then.rules, then.table, forked)  # Refuses a point that cannot be played on from.
    records = [_for_a_fork(r) async for r, _ in loading.records_after(store, now.code, until=at)]
    created, *copied = records
    assert isinstance(created, Created)
    if created.format < FORMAT:
        # A fork is a new log, so it gets the outcomes that its parent's format lacks.
        created, yielder = replace(created, format=FORMAT, table_rules=1), Yielder()
        stamped = stamp_all(then.rules, created, records[1:])
        for place, record in enumerate(limited_steps(stamped, lambda: then.rules.game)):
            copied[place] = record
            await yielder.yield_if_due()
    return await write_log(store, created, [*copied, forked], meter)


def _for_a_fork(record: Record) -> Record:
    if isinstance(record, Forked):
        # Format 1 leaves the version out, but a fork's own format must state it.
        return replace(record, table_rules=record.table_rules or 1)
    is_chat = isinstance(record, Acted) and record.action["type"] in SAYING
    return Omitted(record.seq, record.at) if is_chat else portable(record)
