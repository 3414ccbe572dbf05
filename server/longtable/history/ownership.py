"""Who may delete a table. It must be known even when the log can no longer be played."""

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Refusal
from longtable.history import loading
from longtable.store import Store
from longtable.table.records import Created, Seated, UnreadableRecord, decode_record

_PAGE = 200


async def owner_token_hash(store: Store, catalogue: Catalogue, code: str) -> str | None:
    """The token hash of whoever imported the table, or else of its owner."""
    try:
        table = (await loading.load(store, catalogue, code)).table
    except Refusal:
        return await _first_token_hash(store, code)
    if table.created.token_hash or table.owner is None:
        return table.created.token_hash
    return table.player(table.owner).token_hash


async def _first_token_hash(store: Store, code: str) -> str | None:
    """Without the rules, all that can be known is who made the table or sat down first."""
    first = 1
    while entries := await store.log.read(code, first, _PAGE):
        for entry in entries:
            try:
                record = decode_record(entry.body)
            except UnreadableRecord:
                # This record may have seated the host, whose right must not pass to the next seat.
                if entry.head.seq > 1:
                    return None
                continue
            if isinstance(record, Created | Seated) and record.token_hash:
                return record.token_hash
        first = entries[-1].head.seq + 1
    return None


def not_the_owner() -> Refusal:
    return Refusal("not_host", "Only the host who set this table, or was handed it, can delete it.")
