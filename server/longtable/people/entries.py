"""One line of a person's list of tables, and where it stands in the list."""

from collections.abc import Mapping
from typing import Literal

from typing_extensions import TypedDict

from longtable.catalogue.runaways import GameCode
from longtable.engine.results import Standings
from longtable.history.loading import VersionedTable
from longtable.people import owners
from longtable.push.pending_actions import pending_actions
from longtable.table.standings import standings
from longtable.table.state import Player, Status, Table
from longtable.tokens import INVITED

OPEN, WAITING = 2**50, 2**51
"""Added to an entry's time to make its rank: tables that go on come before those that are over."""

Wait = Literal["move", "request", "rematch", "seat"]


class MyTableSeat(TypedDict):
    name: str
    colour: str
    bot: bool


class MyTable(TypedDict):
    code: str
    game: str
    title: str
    status: Status
    waits_for_me: bool
    waits: Wait | None
    """What for. “seat” is a seat that passed on without my consent, and can be taken back."""
    seat: int | None
    """None if the seat is no longer mine."""
    seats: list[MyTableSeat]
    paused: bool
    standings: Standings | None
    """None until the game is over."""
    rank: str | None
    """What a solo game calls its result, if it has a name for it."""
    at: int
    """When the game ended, or else the time of its latest record."""
    seq: int
    kept: bool
    """False once the server has deleted the table for its age. This line is all that is left."""
    trouble: str | None
    """The error code, if the table has moved on and cannot be opened."""


def entry_for(
    profile: str, versioned: VersionedTable, notes: Mapping[str, bytes]
) -> MyTable | None:
    """None if the profile has never played here: leaving a lobby leaves no trace."""
    table = versioned.table
    me = owners.player_of(profile, table, notes)
    loss = None if me else owners.loss_of(profile, table, notes)
    if me:
        waits = _waits(table, me, INVITED in notes)
    elif loss and table.status != "lobby" and table.seat_of(loss.player) is not None:
        waits = "seat" if loss.can_return and table.status == "playing" else None
    else:
        return None
    ranked, rank = None, table.result.details.get("rank") if table.result else None
    if table.result:
        with GameCode(versioned.rules.game, table, "summary"):
            ranked = standings(versioned.rules.game, table)
    return MyTable(
        code=versioned.code,
        game=table.created.game,
        title=versioned.rules.game.title,
        status=table.status,
        waits_for_me=waits is not None,
        waits=waits,
        seat=table.seat_of(me.id) if me else None,
        seats=[{"name": p.shown_name, "colour": p.colour, "bot": p.bot} for p in table.players],
        paused=table.halted == "paused",
        standings=ranked,
        rank=rank if isinstance(rank, str) else None,
        at=table.at,
        seq=table.shown_seq,
        kept=True,
        trouble=None,
    )


def rank_of(entry: MyTable) -> int:
    if entry["waits_for_me"]:
        return WAITING + entry["at"]
    goes_on = entry["status"] != "finished" and entry["seat"] is not None
    return entry["at"] + (OPEN if goes_on else 0)


def swept(entry: MyTable) -> MyTable:
    """The entry of a table that is no longer stored. A game that had not ended never will."""
    return {**entry, "status": "finished", "waits_for_me": False, "waits": None, "kept": False}


def _waits(table: Table, me: Player, is_invited: bool) -> Wait | None:
    if table.status == "lobby":
        # A rematch seats the whole group as it is made. Each browser sends a nonce when it comes.
        return "rematch" if is_invited and not me.nonce and me.id != table.host else None
    kinds = {pending.kind for pending in pending_actions(table) if pending.player == me.id}
    if kinds & {request.kind for request in table.requests}:
        return "request"
    return "move" if kinds else None
