"""Taking an export in as a new table."""

from dataclasses import replace

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import NO_TABLE, GameCode, limited_audit
from longtable.clock import now_ms
from longtable.history.copies.writing import write_log
from longtable.history.yielding import Yielder
from longtable.store import Store
from longtable.table.export import exports
from longtable.table.export.audit import Audit
from longtable.table.views.builder import view
from longtable.tokens import hash_token


async def import_game(store: Store, catalogue: Catalogue, exported: bytes, token: str) -> str:
    """Store an export as a new table, once all of it has been checked. Returns its code."""
    audit, yielder = Audit(exported, catalogue.bind), Yielder()
    records = []
    for record, _ in limited_audit(audit):
        records.append(record)
        await yielder.yield_if_due()
    try:
        with GameCode(audit.rules.game, NO_TABLE):
            view(audit.rules, audit.table, None)
    except Exception:
        raise exports.BadExport(1, "this game cannot be shown with its content pack") from None
    for pack in audit.packs:
        await store.blobs.save_pack(pack.hash, pack.body)
    created = replace(audit.table.created, imported_at=now_ms(), token_hash=hash_token(token))
    return await write_log(store, created, records[1:])
