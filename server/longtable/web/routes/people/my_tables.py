"""The routes for a profile's tables and its seats at them."""

import re
from urllib.parse import urlencode

from starlette.requests import Request
from starlette.responses import Response
from typing_extensions import TypedDict

from longtable.clubs.entries import ClubTable
from longtable.engine import Phrasebook, Refusal
from longtable.engine.language.phrases import say
from longtable.live.table import LiveTable
from longtable.people.entries import MyTable
from longtable.people.profiles import Person
from longtable.people.table_lists import Part
from longtable.store.values import RANKS, Position
from longtable.tokens import tidy_code
from longtable.web.context import context_of
from longtable.web.guards.allowances import client_address
from longtable.web.identity import required_person
from longtable.web.models import Input, OkReply, Secret
from longtable.web.replies import reply
from longtable.web.requests import read_json, whole_number
from longtable.web.routes.routing import Routes, table_of

PAGE, LONGEST_PAGE = 50, 200
_LONGEST_SEARCH = 200
_PARTS: dict[str | None, Part | None] = {None: None, "open": "open", "past": "past"}


class SeatWish(Input):
    take_back: bool = True
    """Whether to take back a seat that has passed on without its owner's consent."""


class Adoption(Input):
    token: Secret


class MyTablesReply(TypedDict):
    tables: list[MyTable]
    next: str | None
    """The route of the next page."""


class MySeatReply(TypedDict):
    seat: int | None
    """None only without `take_back`, for a seat that was lost."""
    token: str


routes = Routes()


@routes.add(
    "GET",
    "/api/me/tables",
    MyTablesReply,
    token="profile",
    query={"limit": f"From 1 to {LONGEST_PAGE}. {PAGE}, if left out."},
    text_query={
        "only": "“open” or “past”.",
        "q": "Words to find in the game's title, the players' names or the code.",
        "after": "Where the last page ended.",
    },
)
async def my_tables(request: Request) -> Response:
    """A profile's tables: those that wait for it, the other open ones, and then past games."""
    person, query = await required_person(request), request.query_params
    limit, search = whole_number(request, "limit"), query.get("q", "")
    if limit is not None and not 1 <= limit <= LONGEST_PAGE:
        raise Refusal("bad_request", f"“limit” must be from 1 to {LONGEST_PAGE}.")
    if query.get("only") not in _PARTS:
        raise Refusal("bad_request", "“only” must be open or past.")
    if len(search) > _LONGEST_SEARCH:
        raise Refusal(
            "bad_request", say("A search can have up to {most} characters.", most=_LONGEST_SEARCH)
        )
    after, part = page_position(query.get("after")), _PARTS[query.get("only")]
    lists = context_of(request).people.lists
    page = await lists.page(person.profile.id, limit or PAGE, after, part, search)
    tables: list[MyTable] = [{**entry, "rank": named_rank(entry)} for entry in page.tables]
    onward = page.next and urlencode({**query, "after": "{}-{}".format(*page.next)})
    return reply(MyTablesReply(tables=tables, next=onward and f"/api/me/tables?{onward}"))


@routes.add("POST", "/api/me/tables/{code}/seat", MySeatReply, takes=SeatWish, token="profile")
async def my_seat(request: Request) -> Response:
    """A token for a profile's own seat on this device, with nobody's consent."""
    asked, person = await read_json(request, SeatWish, b"{}"), await required_person(request)
    live = await _table_for(person, request, None)
    seat, token = await context_of(request).people.seat(person, live, asked.take_back)
    return reply(MySeatReply(seat=seat, token=token))


@routes.add("PUT", "/api/me/tables/{code}/seat", OkReply, takes=Adoption, token="profile")
async def adopt_seat(request: Request) -> Response:
    """Add the seat that a token holds to a profile. The token goes on working."""
    asked, person = await read_json(request, Adoption), await required_person(request)
    live = await _table_for(person, request, asked.token)
    await context_of(request).people.adopt(person, live, asked.token)
    return reply(OkReply(ok=True))


async def _table_for(person: Person, request: Request, token: str | None) -> LiveTable:
    """Asking for a table that is not in one's list counts as a guess at its code."""
    context, typed = context_of(request), request.path_params["code"]
    address, code = client_address(request), tidy_code(typed)
    if not (code and await context.people.lists.has(person.profile.id, code)):
        await context.admission.check_code(address, typed, lambda: token)
    elif context.admission.guesses:
        context.admission.guesses.remember(address, code)
    return await table_of(request)


def named_rank(line: MyTable | ClubTable) -> str | None:
    """A line is stored in English, so its words are looked up as a pack's are."""
    return line["rank"] and Phrasebook(line["game"]).named(line["rank"])


def page_position(typed: str | None) -> Position | None:
    if typed is None:
        return None
    if not (match := re.fullmatch(r"(\d{1,16})-(\w{6})", typed, re.ASCII)):
        raise Refusal("bad_request", "“after” must be as the last page's “next” gave it.")
    return min(int(match[1]), RANKS), match[2]
