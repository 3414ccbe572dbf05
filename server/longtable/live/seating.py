"""Getting a seat after the deal: claiming one, taking one back, or going on to a rematch."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from longtable.catalogue.runaways import GameCode
from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history.copies.writing import Meter, write_log
from longtable.live.pack_choice import carried_pack
from longtable.live.registry import TableRegistry
from longtable.live.table import LiveTable
from longtable.table.controls import claims
from longtable.table.identity import tidy_name
from longtable.table.records import Claimed, Reclaimed, Record, Rematched, Withdrawn
from longtable.table.rematches import carried_options, reseat
from longtable.table.seen import seen_after
from longtable.table.state import Handover, Request, Table
from longtable.tokens import GRANT, INVITED, LINK, hash_token


async def claim(
    live: LiveTable, seat: int, name: str | None, token: str, askers_token: str | None = None
) -> int:
    """Ask the table to pass a seat to `token`. Returns the request's id, or 0 if it has passed."""
    token_hash, askers_key = hash_token(token), None
    if askers_token:
        with suppress(Refusal):
            askers_key = await live.seat_key(askers_token)

    def propose(table: Table) -> Record | None:
        if _claim_for(table, token_hash) or table.player_with(token_hash):
            return None
        if not 0 <= seat < len(table.players):
            raise Refusal("bad_request", say("This table has no seat {seat}.", seat=seat))
        holder = table.players[seat]
        called = holder.name if name in (None, holder.label) else tidy_name(name or "")
        asker = table.player_with(askers_key) if askers_key else None
        by = asker.id if asker and asker is not holder else None
        if by and not table.version.guards_seats:
            # Such a log cannot name the asker, so their vote must never be the only one needed.
            if not claims.witnesses(table, holder, by):
                raise claims.nobody_to_agree()
            by = None
        return Claimed(table.seq + 1, now_ms(), holder.id, called, token_hash, by)

    await live.commit(propose)
    request = _claim_for(live.current.table, token_hash)
    return request.id if request else 0


async def withdraw(live: LiveTable, token: str) -> None:
    """Withdraw the claim that would pass a seat to `token`."""

    def propose(table: Table) -> Record:
        if (request := _claim_for(table, hash_token(token))) is None:
            raise Refusal("bad_token", say("That request is no longer waiting for an answer."))
        return Withdrawn(table.seq + 1, now_ms(), request.id)

    await live.commit(propose)


def _claim_for(table: Table, token_hash: str) -> Request | None:
    return next((r for r in table.requests if r.claim and r.claim.token_hash == token_hash), None)


def lost_seat(table: Table, token_hash: str) -> Handover:
    handover = table.handover_from(token_hash)
    if handover is None or table.player_with(token_hash):
        raise Refusal("bad_token", say("That token has not lost a seat at this table."))
    return handover


async def take_back(live: LiveTable, token_hash: str) -> None:
    """Return a seat to the token that lost it without its owner's agreement."""

    def propose(table: Table) -> Record | None:
        if table.player_with(token_hash):
            return None
        lost = lost_seat(table, token_hash)
        return Reclaimed(table.seq + 1, now_ms(), lost.player, lost.name, token_hash, lost.seq)

    await live.commit(propose)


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
        raise Refusal("not_finished", say("A rematch can be made when the game is over."))
    if finished.rematch:
        return finished.rematch
    edition, kept = carried_pack(registry.catalogue, live.current, game)
    rules = edition.rules
    options = carried_options(rules, live.current.rules, finished)
    created = await registry.plan_table(edition, options, None)
    with GameCode(live.current.rules.game, live.current.table, "rematch"):
        created = replace(created, seen=seen_after(live.current.rules, finished))
    made = await write_log(
        registry.store, created, reseat(rules, created, finished, player, kept), meter
    )
    await _carry_links(registry, live, made)
    await live.commit(
        lambda table: None if table.rematch else Rematched(table.seq + 1, now_ms(), player, made)
    )
    agreed = live.current.table.rematch or made
    if agreed != made:
        await registry.erase(made)
    return agreed


async def _carry_links(registry: TableRegistry, finished: LiveTable, rematch: str) -> None:
    """The group's tokens and profiles go with it, before anybody is told the rematch's code."""
    notes, blobs = await finished.notes.read(), registry.store.blobs
    carried = {name: body for name, body in notes.items() if name.startswith((GRANT, LINK))}
    if carried or registry.projections.covering(finished.current.table, notes):
        carried[INVITED] = b""
        await asyncio.gather(*(blobs.set_note(rematch, *note) for note in carried.items()))
        await (await registry.table(rematch)).project()
