"""Getting a seat after the deal: by claiming one, or by being carried over to a rematch."""

from dataclasses import replace

from longtable.catalogue.runaways import GameCode
from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.history.copies.writing import Meter, write_log
from longtable.live.pack_choice import carried_pack
from longtable.live.registry import TableRegistry
from longtable.live.table import LiveTable
from longtable.table.identity import tidy_name
from longtable.table.records import Claimed, Record, Rematched
from longtable.table.rematches import carried_options, reseat
from longtable.table.seen import seen_after
from longtable.table.state import Table
from longtable.tokens import hash_token


async def claim(live: LiveTable, seat: int, name: str | None, token: str) -> int:
    """Ask the table to pass a seat to `token`. Returns the request's id, or 0 if it has passed."""
    token_hash = hash_token(token)

    def request_id(table: Table) -> int:
        claims = (r for r in table.requests if r.claim and r.claim.token_hash == token_hash)
        return next((request.id for request in claims), 0)

    def propose(table: Table) -> Record | None:
        if request_id(table) or table.player_with(token_hash):
            return None
        if not 0 <= seat < len(table.players):
            raise Refusal("bad_request", f"This table has no seat {seat}.")
        holder = table.players[seat]
        called = holder.name if name is None else tidy_name(name)
        return Claimed(table.seq + 1, now_ms(), holder.id, called, token_hash)

    await live.commit(propose)
    return request_id(live.current.table)


async def rematch(
    registry: TableRegistry,
    live: LiveTable,
    player: int,
    game: str | None,
    meter: Meter | None = None,
) -> str:
    """The code of the next table for this group. Everyone who asks gets the same one."""
    finished = (await live.refresh()).table
    if finished.status != "finished":
        raise Refusal("not_finished", "A rematch can be made when the game is over.")
    if finished.rematch:
        return finished.rematch
    edition, kept = carried_pack(registry.catalogue, live.current, game)
    rules = edition.rules
    created = await registry.plan_table(edition, carried_options(rules, finished), None)
    with GameCode(live.current.rules.game, live.current.code, "rematch"):
        created = replace(created, seen=seen_after(live.current.rules, finished))
    made = await write_log(
        registry.store, created, reseat(rules, created, finished, player, kept), meter
    )
    await live.commit(
        lambda table: None if table.rematch else Rematched(table.seq + 1, now_ms(), player, made)
    )
    agreed = live.current.table.rematch or made
    if agreed != made:
        await registry.store.tables.delete(made)
    return agreed
