"""Copying a whole game: out as an export, or into a new table as an import or a fork."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from longtable.catalogue.catalogue import Catalogue
from longtable.clock import now_ms
from longtable.history import loading
from longtable.history.loading import VersionedTable
from longtable.history.yielding import Yielder
from longtable.store import EMPTY, Appended, Store, StoreUnavailable
from longtable.table.controls.chat import SAYING
from longtable.table.export import exports
from longtable.table.export.audit import Audit
from longtable.table.records import Acted, Created, Forked, Omitted, Record, encode_record, portable
from longtable.table.reducer import apply
from longtable.table.views.builder import view
from longtable.tokens import hash_token, new_code

_RECORDS_AT_ONCE = 50


async def export_game(store: Store, catalogue: Catalogue, now: VersionedTable) -> bytes:
    now.require_finished("Its log")
    packs = [pack for hash in now.rules.packs if (pack := await catalogue.pack(hash, store))]
    lines = [exports.header_line(now.table, packs)]
    async for record, _ in loading.records_after(store, now.code, until=now.table.ended):
        lines.append(exports.record_line(record))
    return b"".join([*lines, exports.closing_line(now.table)])


async def import_game(store: Store, catalogue: Catalogue, exported: bytes, token: str) -> str:
    """Store an export as a new table, once all of it has been checked. Returns its code."""
    audit, yielder = Audit(exported, catalogue.bind), Yielder()
    records = []
    for record, _ in audit:
        records.append(record)
        await yielder.yield_if_due()
    try:
        view(audit.rules, audit.table, None)
    except Exception:
        raise exports.BadExport(1, "this game cannot be shown with its content pack") from None
    for pack in audit.packs:
        await store.blobs.save_pack(pack.hash, pack.body)
    created = replace(audit.table.created, imported_at=now_ms(), token_hash=hash_token(token))
    return await write_log(store, created, records[1:])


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


async def write_log(store: Store, created: Created, records: Sequence[Record] = ()) -> str:
    """Store a whole log under a new code, which nobody learns unless all of it is stored."""
    while True:
        code = new_code()
        body = encode_record(replace(created, code=code))
        if await store.log.append(code, EMPTY, body) is Appended.STORED:
            break
    head = EMPTY.after(body)
    try:
        for start in range(0, len(records), _RECORDS_AT_ONCE):
            appends = []
            for record in records[start : start + _RECORDS_AT_ONCE]:
                body = encode_record(record)
                appends.append(store.log.append(code, head, body))
                head = head.after(body)
            if set(await asyncio.gather(*appends)) != {Appended.STORED}:
                raise StoreUnavailable("a copy was interrupted")
    except BaseException:
        with suppress(StoreUnavailable):
            await store.tables.delete(code)
        raise
    return code
