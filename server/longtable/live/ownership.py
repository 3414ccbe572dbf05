"""Who may delete a table. It must be known even when the log can no longer be played."""

from longtable.engine import Refusal
from longtable.store import Store
from longtable.table.records import Created, Seated, UnreadableRecord, decode_record

_PAGE = 200


async def owner_token_hash(store: Store, code: str) -> str | None:
    """That of whoever imported the table, or else of its host: the first to sit with a token."""
    first = 1
    while entries := await store.read(code, first, _PAGE):
        for entry in entries:
            try:
                record = decode_record(entry.body)
            except UnreadableRecord:
                # It might have seated the host, and the next to sit must not inherit the right.
                if entry.head.seq > 1:
                    return None
                continue
            if isinstance(record, Created | Seated) and record.token_hash:
                return record.token_hash
        first = entries[-1].head.seq + 1
    return None


def not_the_owner() -> Refusal:
    return Refusal("not_host", "Only the host can delete a table.")
