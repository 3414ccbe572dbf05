"""Writing a finished game out as an export."""

from longtable.catalogue.catalogue import Catalogue
from longtable.history import loading
from longtable.history.loading import VersionedTable
from longtable.store import Store
from longtable.table.export import exports


async def export_game(store: Store, catalogue: Catalogue, now: VersionedTable) -> bytes:
    now.require_finished("Its log")
    packs = [pack for hash in now.rules.packs if (pack := await catalogue.pack(hash, store))]
    lines = [exports.header_line(now.table, packs)]
    async for record, _ in loading.records_after(store, now.code, until=now.table.ended):
        lines.append(exports.record_line(record))
    return b"".join([*lines, exports.closing_line(now.table)])
