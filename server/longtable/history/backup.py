"""Copying out all that a store keeps, while servers go on using it."""

import asyncio
from dataclasses import dataclass, field
from typing import IO

import orjson

from longtable.clock import now_ms
from longtable.store import Store, TableCopy
from longtable.store.backup_file import KeptDocuments, KeptPack, Setting, Writer
from longtable.store.documents import scan

_TABLES_AT_ONCE = 8


@dataclass(slots=True)
class BackupReport:
    tables: int = 0
    damaged: list[str] = field(default_factory=list)
    """The codes of tables that were copied with a broken chain, or without a pack."""


async def back_up(store: Store, file: IO[bytes]) -> BackupReport:
    """Each table is as it was at one instant. Nothing is written to the store."""
    writer, report, has_pack = Writer(file, now_ms()), BackupReport(), dict[str, bool]()
    # Documents come first, so that no projection is ahead of its tables: it can only catch up.
    for collection in sorted({name async for name in store.documents.collections()}):
        async for page in scan(store.documents, collection):
            writer.add(KeptDocuments(collection, page))
    codes = sorted({code async for code in store.tables.codes()})
    for start in range(0, len(codes), _TABLES_AT_ONCE):
        some = codes[start : start + _TABLES_AT_ONCE]
        # A table that has been deleted since it was listed gives None.
        for copy in filter(None, await asyncio.gather(*map(store.tables.copy, some))):
            pinned = _packs_of(copy)
            for hash in (hash for hash in pinned if hash not in has_pack):
                body = await store.blobs.load_pack(hash)
                has_pack[hash] = body is not None
                if body is not None:
                    writer.add(KeptPack(hash, body))
            writer.add(copy)
            report.tables += 1
            if not (copy.is_chained and all(has_pack[hash] for hash in pinned)):
                report.damaged.append(copy.code)
    # Settings come last, so that the push key is no older than any subscription that needs it.
    for name, body in sorted((await store.blobs.settings()).items()):
        writer.add(Setting(name, body))
    writer.finish()
    return report


def _packs_of(copy: TableCopy) -> list[str]:
    """Parsed as plain JSON, as a log of a newer format must be backed up too."""
    try:
        return [str(hash) for hash in orjson.loads(copy.entries[0].body)["packs"]]
    except (ValueError, KeyError, TypeError):
        return []
