"""Taking an export in as a new table."""

from collections.abc import Iterator
from dataclasses import replace

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import GameCode, limited_audit
from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history.copies.writing import Meter, write_log
from longtable.history.yielding import Yielder
from longtable.memory import raise_if_out_of_memory
from longtable.store import Store
from longtable.table.export.audit import Audit
from longtable.table.export.exports import BadExport, Closing, Header, read_lines
from longtable.table.limits import MOST_RECORDS
from longtable.table.outcomes import ending_of
from longtable.table.records import Created, Record
from longtable.table.state import Table
from longtable.table.views.builder import view
from longtable.tokens import hash_token


async def import_game(
    store: Store,
    catalogue: Catalogue,
    exported: bytes,
    token: str,
    most_records: float = MOST_RECORDS,
    meter: Meter | None = None,
) -> str:
    """Store an export as a new table, once all of it has been checked. Returns its code."""
    audit, yielder = Audit(exported, catalogue.bind), Yielder()
    for record, _ in limited_audit(audit):
        if record.seq > most_records:
            raise Refusal(
                "too_large",
                say("A table can have up to {most, number} records.", most=most_records),
            )
        await yielder.yield_if_due()
    try:
        with GameCode(audit.rules.game, None):
            view(audit.rules, audit.table, None)
    except Exception as error:
        raise_if_out_of_memory(error)
        raise BadExport(1, "this game cannot be shown with its content pack") from None
    for pack in audit.packs:
        await store.blobs.save_pack(pack.hash, pack.body)
    created = replace(audit.table.created, imported_at=now_ms(), token_hash=hash_token(token))
    return await write_log(store, created, _later_records(exported, audit.table), meter)


def _later_records(exported: bytes, ended: Table) -> Iterator[Record]:
    """They are read again because, kept from the audit, they would take several times its size."""
    for _, line in read_lines(exported):
        if not isinstance(line, Header | Created | Closing):
            # An editor may have sorted the ending's keys, whose order a later export may take.
            yield replace(line, ending=ending_of(ended)) if line.ending else line
