"""What a club keeps of one table, and which of its seats are rated."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from typing_extensions import TypedDict

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import GameCode
from longtable.clubs.club import player_id
from longtable.clubs.ratings import Side
from longtable.engine.results import Standings
from longtable.history import loading
from longtable.history.loading import VersionedTable
from longtable.people.entries import MyTableSeat
from longtable.people.owners import owner_of, without_adoptions_after
from longtable.store import Store
from longtable.table.records import Acted
from longtable.table.standings import standings
from longtable.table.state import Player, Status, Table

Unrated = Literal["abandoned", "together", "copied", "seeded", "bots", "hints", "no_rivals"]


class ClubTable(TypedDict):
    code: str
    game: str
    title: str
    status: Status
    seats: list[MyTableSeat]
    free: int
    """How many more can sit down."""
    standings: Standings | None
    rank: str | None
    """What a solo game calls its result, if it has a name for it."""
    at: int
    """When the game ended, or else when the table was made."""
    unrated: Unrated | None
    """Why a finished game is not rated."""


class Entry(TypedDict):
    table: ClubTable
    seq: int
    """The log's length, or the record that ended the game."""
    seated: list[str]
    """The `player_id` of each person with a seat."""
    sides: list[Side]
    """Empty unless the game is rated."""


async def entry_of(
    store: Store,
    catalogue: Catalogue,
    club: str,
    versioned: VersionedTable,
    notes: Mapping[str, bytes],
) -> Entry:
    """A finished game is read as it was when it ended, so chat and rematches change nothing."""
    if (ended := versioned.table.ended) and ended != versioned.table.seq:
        versioned = await loading.load(store, catalogue, versioned.code, until=ended)
    game, table = versioned.rules.game, versioned.table
    ranked, unrated, sides = None, None, []
    if table.ended:
        with GameCode(game, table, "summary"):
            ranked = standings(game, table)
    if ranked and not (unrated := why_unrated(table, ranked)):
        at_the_deal = without_adoptions_after(await loading.started_at(store, table), notes)
        sides = sides_of(club, table, ranked, at_the_deal, await _played_by_stand_ins(store, table))
        unrated = None if sides else "no_rivals"
    rank = table.result.details.get("rank") if table.result else None
    owners = (owner_of(player.token_hash, notes) for player in table.players)
    shown = ClubTable(
        code=versioned.code,
        game=game.id,
        title=game.title,
        status=table.status,
        seats=[{"name": p.shown_name, "colour": p.colour, "bot": p.bot} for p in table.players],
        free=table.seat_range(game)[1] - len(table.players) if table.status == "lobby" else 0,
        standings=ranked,
        rank=rank if isinstance(rank, str) else None,
        at=table.at if table.ended else table.created.at,
        unrated=unrated,
    )
    seated = [player_id(club, owner) for owner in owners if owner]
    return Entry(table=shown, seq=table.seq, seated=seated, sides=sides)


def why_unrated(table: Table, ranked: Standings) -> Unrated | None:
    reasons: dict[Unrated, object] = {
        "abandoned": ranked["kind"] == "abandoned",
        "together": ranked["kind"] != "competitive",
        "copied": table.fork or table.created.imported_at,
        "seeded": table.seeded,
        "bots": any(_key_at_the_deal(table, player) is None for player in table.players),
        "hints": table.options.get("hints") is True,
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def sides_of(
    club: str, table: Table, ranked: Standings, notes: Mapping[str, bytes], stood_in: set[int]
) -> list[Side]:
    """The people whose result it is, by team. Empty unless there are two sides to compare.

    Whoever left comes last, or leaving would be a way out of a loss. A seat that was taken from
    its owner, or that is in `stood_in`, counts for nobody. `notes` must be those of the deal, or
    a player could sit with no profile, and adopt only the seats that won.
    """
    sides: list[Side] = []
    leavers: list[Side] = []
    counted: set[str] = set()
    for team in ranked["teams"]:
        people = []
        for player in (table.players[seat] for seat in team["seats"]):
            owner = owner_of(_key_at_the_deal(table, player), notes)
            if owner is None or owner in counted:
                continue
            counted.add(owner)
            id = player_id(club, owner)
            if owner_of(player.token_hash, notes) == owner:
                people += [] if player.id in stood_in else [id]
            elif any(
                h.player == player.id
                and h.kind == "leave"
                and owner_of(h.token_hash, notes) == owner
                for h in table.handovers
            ):
                leavers.append(Side(people=[id], place=len(table.players) + 1, won=False))
        if people:
            sides.append(Side(people=people, place=team["place"], won=team["won"]))
    return sides + leavers if len(sides + leavers) > 1 else []


def _key_at_the_deal(table: Table, player: Player) -> str | None:
    """None for a bot. A seat that is given up in the lobby is gone, so any handover came later."""
    handovers = (each.token_hash for each in table.handovers if each.player == player.id)
    return next(handovers, player.token_hash)


async def _played_by_stand_ins(store: Store, table: Table) -> set[int]:
    """The players who made fewer of their moves than a bot made for them."""
    balance: Counter[int] = Counter()
    async for record, _ in loading.records_after(store, table.created.code, until=table.seq):
        if isinstance(record, Acted) and not record.action["type"].startswith("table."):
            balance[record.player] += 1 if record.stand_in else -1
    return set(+balance)
