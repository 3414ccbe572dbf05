"""Copying the start of a finished game into a new table, to play on from there."""

import secrets

from longtable.catalogue.catalogue import Catalogue
from longtable.clock import now_ms
from longtable.history import loading
from longtable.history.copies.writing import write_log
from longtable.history.loading import VersionedTable
from longtable.store import Store
from longtable.table.controls.chat import SAYING
from longtable.table.records import Acted, Created, Forked, Omitted, Record, portable
from longtable.table.reducer import apply


async def fork_game(store: Store, catalogue: Catalogue, now: VersionedTable, at: int) -> str:
    now.require_finished("Playing on from it")
    now.require_record(at)
    forked = Forked(at + 1, now_ms(), now.code, secrets.token_hex(32))
    then = await loading.load(store, catalogue, now.code, until=at)
    apply(then.rules, then.table, forked)  # Refuses a point that cannot be played on from.
    records = [_for_a_fork(r) async for r, _ in loading.records_after(store, now.code, until=at)]
    assert isinstance(records[0], Created)
    return await write_log(store, records[0], [*records[1:], forked])


def _for_a_fork(record: Record) -> Record:
    is_chat = isinstance(record, Acted) and record.action["type"] in SAYING
    return Omitted(record.seq, record.at) if is_chat else portable(record)
