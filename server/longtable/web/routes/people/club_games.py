"""The routes for a club's open tables, archive and standings."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response
from typing_extensions import TypedDict

from longtable.clubs.club import Club, player_id
from longtable.clubs.entries import ClubTable
from longtable.clubs.posts import club_at
from longtable.clubs.ratings import GameTally, rating_of
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.tokens import tidy_code
from longtable.web.context import context_of
from longtable.web.identity import required_person
from longtable.web.models import NewTable, OkReply, TableReply
from longtable.web.replies import reply
from longtable.web.requests import read_json
from longtable.web.routes.people.clubs import changer_of, member_of
from longtable.web.routes.people.my_tables import named_rank, page_position
from longtable.web.routes.routing import Routes, registry_of, table_of
from longtable.web.routes.tables import new_table

PAGE = 20


class OpenTable(ClubTable):
    mine: bool
    """Whether the asker has a seat there."""


class PastGame(ClubTable):
    kept: bool
    """False once the table has been deleted. This line is all that is left."""


class MyClub(TypedDict):
    id: str
    name: str
    members: int
    tables: list[OpenTable]


class MyClubsReply(TypedDict):
    clubs: list[MyClub]


class OpenTablesReply(TypedDict):
    tables: list[OpenTable]


class ArchiveReply(TypedDict):
    games: list[PastGame]
    next: str | None
    """The route of the next page."""


class HeadToHead(TypedDict):
    """How often the member who was asked about finished ahead of this one, level, and behind."""

    ahead: int
    level: int
    behind: int


class Standing(TypedDict):
    id: str
    name: str
    place: int
    rating: int
    games: int
    wins: int
    versus: HeadToHead


class GameStandings(TypedDict):
    game: str
    title: str
    played: int
    players: list[Standing]


class StandingsReply(TypedDict):
    games: list[GameStandings]
    """The most played first."""


class TableClubReply(TypedDict):
    club: str | None
    """The name of the table's club."""
    id: str | None
    """Its id, which opens nothing to anyone but a member."""


routes = Routes()


@routes.add("GET", "/api/tables/{code}/club", TableClubReply)
async def table_club(request: Request) -> Response:
    """Which club a table is in, so that a guest knows where their result will be shown."""
    clubs, live = context_of(request).clubs, await table_of(request)
    club = await clubs.directory.get(club_at(await live.notes.known()))
    if club and await clubs.archive.shows(club.id, live.current.code):
        return reply(TableClubReply(club=club.name, id=club.id))
    return reply(TableClubReply(club=None, id=None))


@routes.add("GET", "/api/me/clubs", MyClubsReply, token="profile")
async def my_clubs(request: Request) -> Response:
    """A profile's clubs, each with its open tables."""
    profile = (await required_person(request)).profile.id
    clubs = await context_of(request).clubs.directory.clubs_of(profile)
    tables = await asyncio.gather(*(_open_tables(request, club, profile) for club in clubs))
    found = [
        MyClub(id=club.id, name=club.name, members=len(club.members), tables=own)
        for club, own in zip(clubs, tables, strict=True)
    ]
    return reply(MyClubsReply(clubs=found))


@routes.add("GET", "/api/clubs/{club}/tables", OpenTablesReply, token="profile")
async def club_tables(request: Request) -> Response:
    """A club's lobbies and games in play, the latest first."""
    person, club = await member_of(request)
    return reply(OpenTablesReply(tables=await _open_tables(request, club, person.profile.id)))


@routes.add(
    "POST", "/api/clubs/{club}/tables", TableReply, takes=NewTable, token="profile", password=True
)
async def create_club_table(request: Request) -> Response:
    """Make a table in a club. Anyone who has its code can sit there, as at any table."""
    asked, (_, club) = await read_json(request, NewTable), await member_of(request)
    made = await new_table(request, asked)
    await context_of(request).clubs.add_table(club, made["code"])
    return reply(made)


@routes.add("DELETE", "/api/clubs/{club}/tables/{code}", OkReply, token="profile")
async def strike_table(request: Request) -> Response:
    """Take a table out of a club and its standings for good, as an organiser."""
    person, club = await changer_of(request)
    club.require_organiser(person.profile.id)
    archive, code = context_of(request).clubs.archive, tidy_code(request.path_params["code"])
    if not (code and await archive.shows(club.id, code)):
        raise Refusal("unknown_table", say("The club has no table with that code."))
    await archive.strike(club.id, code)
    return reply(OkReply(ok=True))


@routes.add(
    "GET",
    "/api/clubs/{club}/archive",
    ArchiveReply,
    token="profile",
    text_query={"after": "Where the last page ended."},
)
async def club_archive(request: Request) -> Response:
    """A club's finished games, the latest first."""
    (_, club), after = await member_of(request), page_position(request.query_params.get("after"))
    entries = await context_of(request).clubs.archive.past(club.id, PAGE + 1, after)
    tables = [entry["table"] for entry in entries[:PAGE]]
    lengths = await registry_of(request).store.log.lengths([table["code"] for table in tables])
    games: list[PastGame] = [
        {**table, "rank": named_rank(table), "kept": lengths.get(table["code"]) != 0}
        for table in tables
    ]
    onward = None
    if len(entries) > PAGE:
        onward = f"/api/clubs/{club.id}/archive?after={tables[-1]['at']}-{tables[-1]['code']}"
    return reply(ArchiveReply(games=games, next=onward))


@routes.add(
    "GET",
    "/api/clubs/{club}/standings",
    StandingsReply,
    token="profile",
    text_query={"member": "Whose head-to-head records to give. The asker's, if left out."},
)
async def club_standings(request: Request) -> Response:
    """The members' ratings in each game, and one member's record against each of the others."""
    (person, club), clubs = await member_of(request), context_of(request).clubs
    subject = request.query_params.get("member") or player_id(club.id, person.profile.id)
    club.member_called(subject)
    names = {player_id(club.id, each.id): each.name for _, each in await clubs.roster(club)}
    games = [
        GameStandings(
            game=game,
            title=tally["title"],
            played=tally["played"],
            players=_rows(tally, names, subject),
        )
        for game, tally in (await clubs.archive.tallies(club.id)).items()
    ]
    games.sort(key=lambda each: (-each["played"], each["game"]))
    return reply(StandingsReply(games=[each for each in games if each["players"]]))


def _rows(tally: GameTally, names: dict[str, str], subject: str) -> list[Standing]:
    """Guests and former members are rated like anyone, but only members are shown."""
    players, own = tally["players"], tally["players"].get(subject)
    ratings = {id: rating_of(players[id]) for id in names if id in players}
    ordered = sorted(ratings.values(), reverse=True)
    rows = [
        Standing(
            id=id,
            name=names[id],
            place=ordered.index(rating) + 1,
            rating=rating,
            games=players[id]["games"],
            wins=players[id]["wins"],
            versus=HeadToHead(
                ahead=own["ahead"].get(id, 0) if own else 0,
                level=players[id]["level"].get(subject, 0),
                behind=players[id]["ahead"].get(subject, 0),
            ),
        )
        for id, rating in ratings.items()
    ]
    return sorted(rows, key=lambda row: row["place"])


async def _open_tables(request: Request, club: Club, profile: str) -> list[OpenTable]:
    me, entries = player_id(club.id, profile), await context_of(request).clubs.archive.open(club.id)
    return [{**entry["table"], "mine": me in entry["seated"]} for entry in entries]
