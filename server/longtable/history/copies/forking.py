"""Copying the start of a finished game into a new table, to play on from there."""

import secrets
from dataclasses import dataclass, replace

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import GameCode, limited_steps, require_not_suspended
from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history import loading
from longtable.history.copies.writing import Meter, write_log
from longtable.history.loading import VersionedTable
from longtable.history.yielding import Yielder
from longtable.store import Store
from longtable.table.controls.chat import SAYING
from longtable.table.options import clock_of
from longtable.table.outcomes import stamp, stamp_all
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
from longtable.table.reducer import apply, seating
from longtable.table.state import Table


@dataclass(frozen=True, slots=True)
class SoloPlayer:
    """One person who plays on in `seat`, with bots in the others and no lobby."""

    seat: int
    name: str | None
    """None keeps the seat's name."""
    token_hash: str


async def fork_game(
    store: Store,
    catalogue: Catalogue,
    now: VersionedTable,
    at: int,
    meter: Meter | None = None,
    solo: SoloPlayer | None = None,
) -> str:
    now.require_finished(say("Playing on from it would give away secrets."))
    now.require_record(at)
    require_not_suspended(now.rules.game, clients_pack=True)
    forked = Forked(at + 1, now_ms(), now.code, secrets.token_hex(32), TABLE_RULES)
    then = await loading.load(store, catalogue, now.code, until=at)
    with GameCode(then.rules.game, then.table, "fork"):
        lobby = apply(then.rules, then.table, forked)  # Refuses a point past the game's end.
        opening = _against_bots(then, lobby, solo) if solo else []
    records = [_for_a_fork(r) async for r, _ in loading.records_after(store, now.code, until=at)]
    records += [forked, *opening]
    created, *copied = records
    assert isinstance(created, Created)
    if created.format < FORMAT:
        # A fork is a new log, so it gets the outcomes that its parent's format lacks.
        created, yielder = replace(created, format=FORMAT, table_rules=1), Yielder()
        stamped = stamp_all(then.rules, created, records[1:])
        for place, record in enumerate(limited_steps(stamped, lambda: then.rules.game)):
            copied[place] = record
            await yielder.yield_if_due()
    return await write_log(store, created, copied, meter)


def _against_bots(then: VersionedTable, table: Table, solo: SoloPlayer) -> list[Record]:
    """The records that take a fork from its empty lobby into play."""
    names, seat = table.fork.names if table.fork else (), solo.seat
    if not 0 <= seat < len(names):
        problem = (
            say("This table has no seat {seat}.", seat=seat)
            if names
            else say("The game had not begun by then.")
        )
        raise Refusal("bad_request", problem)
    records: list[Record] = []

    def add(record: Record) -> None:
        nonlocal table
        record, table = stamp(then.rules, table, record)
        records.append(record)

    def as_host(type: str, **fields: int) -> None:
        seq = table.seq + 1
        add(Acted(seq, table.at, host, f"fork-{seq}", {"type": type, **fields}))

    host, name = table.seq + 1, names[seat] if solo.name is None else solo.name
    colour = then.table.players[seat].colour if then.table.status == "playing" else None
    add(seating(table, name, colour, "", solo.token_hash, at=table.at))
    for _ in names[1:]:
        as_host("table.add_bot")
    if seat:
        as_host("table.move_seat", player=host, to=seat)
    if clock_of(then.rules.game, table.options):
        as_host("table.set_clock", seconds=0)
    as_host("table.start")
    return records


def _for_a_fork(record: Record) -> Record:
    if isinstance(record, Forked):
        # Format 1 leaves the version out, but a fork's own format must state it.
        return replace(record, table_rules=record.table_rules or 1)
    is_chat = isinstance(record, Acted) and record.action["type"] in SAYING
    return Omitted(record.seq, record.at) if is_chat else portable(record)
