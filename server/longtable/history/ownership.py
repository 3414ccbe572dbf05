"""Who may delete a table. It must be known even when the log can no longer be played."""

from dataclasses import replace

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import GameCode, SetAside
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history import loading
from longtable.history.loading import RulesChanged
from longtable.store import Store
from longtable.table.records import (
    Acted,
    Created,
    Expired,
    Forked,
    Record,
    Seated,
    UnreadableRecord,
    decode_record,
)
from longtable.table.reducer import apply, new_table
from longtable.table.state import Table

_PAGE = 200


async def owner_token_hash(store: Store, catalogue: Catalogue, code: str) -> str | None:
    """The token hash of whoever imported the table, or else of its owner."""
    try:
        table = await _table_for_its_seats(store, catalogue, code)
    except Refusal:
        return await _first_token_hash(store, code)
    if table.created.token_hash or table.owner is None:
        return table.created.token_hash
    return table.player(table.owner).token_hash


async def _table_for_its_seats(store: Store, catalogue: Catalogue, code: str) -> Table:
    """Moves that the rules can no longer play are passed over: none of them changes hosts."""
    try:
        return (await loading.load(store, catalogue, code)).table
    except RulesChanged as changed:
        sound = await loading.load(store, catalogue, code, until=changed.head.seq - 1)
    except SetAside:
        sound = await loading.first_version(store, catalogue, code)
    table = sound.table
    async for record, _ in loading.records_after(store, code, sound.head):
        if isinstance(record, Forked):
            # The seats open again, even if the changed rules would have ended the game by now.
            table = new_table(table.created)
        elif not _is_move(record):
            try:
                with GameCode(sound.rules.game, sound.table, "list of seats"):
                    table = apply(sound.rules, replace(table, seq=record.seq - 1), record)
            except SetAside:
                raise
            except Refusal:
                continue
    return table


def _is_move(record: Record) -> bool:
    if isinstance(record, Acted):
        return not record.action["type"].startswith("table.")
    return isinstance(record, Expired)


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
    return Refusal(
        "not_host", say("Only the host who set this table, or was handed it, can delete it.")
    )
