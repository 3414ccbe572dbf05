"""What routes are sent and what they reply, as models."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NotRequired, TypeVar

import orjson
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from typing_extensions import TypedDict

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.engine.results import Standings
from longtable.table.limits import LARGEST_MESSAGE, LONGEST_SECRET
from longtable.table.options import OptionInfo
from longtable.table.state import Status
from longtable.table.views.shapes import HandoverInfo, SeatInfo, View
from longtable.web.limits import DEEPEST_JSON

T = TypeVar("T")

Secret = Annotated[str, Field(max_length=LONGEST_SECRET)]


class Input(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class NewTable(Input):
    game: str
    options: dict[str, Any] | None = None
    seed: Secret | None = None
    pack: str | None = None


class Password(Input):
    password: Secret


class NewSeat(Input):
    name: str
    colour: str | None = None
    nonce: Secret | None = None
    key: Annotated[Secret, Field(min_length=1)] | None = None
    profile: Secret | None = None
    """The token of the profile that the seat is to belong to."""


class NewFork(Input):
    at: int
    seat: int | None = None
    """Take this seat at once, against bots."""
    name: str | None = None


class OkReply(TypedDict):
    ok: Literal[True]


class Problem(TypedDict):
    code: str
    message: str
    """Why, in a player's words."""


class ErrorReply(TypedDict):
    error: Problem


class SeatRange(TypedDict):
    min: int
    max: int


class PackOnOffer(TypedDict):
    name: str
    summary: str
    language: NotRequired[str]
    paste_hint: NotRequired[str]
    """In place of `paste.hint`, where pasting into this pack differs."""


class PasteInfo(TypedDict):
    into: str
    hint: str


class GameInfo(TypedDict):
    id: str
    title: str
    summary: str
    seats: SeatRange
    seat_roles: list[str]
    draws_turn_order: bool
    solo_summary: str
    options: dict[str, OptionInfo]
    packs: list[PackOnOffer]
    """A new table gets the first, or with `?lang=` the first that suits that language."""
    paste: PasteInfo | None


class GamesReply(TypedDict):
    games: list[GameInfo]


class TableReply(TypedDict):
    code: str
    seed_hash: str


class SeatReply(TypedDict):
    seat: int
    token: str
    colour: str


class ViewReply(TypedDict):
    seq: int
    view: View


class InviteReply(TypedDict):
    url: str


class WatchLinkReply(TypedDict):
    id: str
    """It stands in for the code, in sockets, pages and the routes that only show a table."""
    url: str


class CodeReply(TypedDict):
    code: str


class ForkReply(CodeReply):
    token: NotRequired[str]
    """If a seat was asked for."""


class ImportReply(CodeReply):
    token: str


class FinalSeat(TypedDict):
    name: str
    colour: str
    bot: bool


class SummaryReply(TypedDict):
    code: str
    game: str
    seats: list[FinalSeat]
    result: dict[str, Any]
    standings: Standings | None
    records: int
    fingerprint: str
    seed_hash: str
    seeded: bool
    handovers: list[HandoverInfo]


class ListedTable(TypedDict):
    code: str
    game: str
    status: Status
    seats: list[SeatInfo]
    free: int


class ListedReply(TypedDict):
    tables: list[ListedTable]


def too_large() -> Refusal:
    return Refusal(
        "too_large",
        say("That is too much to send: the limit is {most} bytes.", most=LARGEST_MESSAGE),
    )


def parse(validate: Callable[[object], T], message: bytes, code: str) -> T:
    """Read a frame or a body, or raise a `Refusal` with `code` that says what is wrong."""
    if len(message) > LARGEST_MESSAGE:
        raise too_large()
    try:
        value = orjson.loads(message)
        # Few brackets mean little depth, and counting them is far quicker than walking.
        if message.count(b"{") + message.count(b"[") > DEEPEST_JSON and _is_too_deep(value):
            raise Refusal(code, f"That is nested too deeply: the limit is {DEEPEST_JSON} levels.")
        return validate(value)
    except orjson.JSONDecodeError as error:
        raise Refusal(code, f"That is not valid JSON: {error.msg}.") from None
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        # Pydantic's words for these would repeat the input, or name our classes.
        if first["type"].startswith("union_tag"):
            kinds = first.get("ctx", {}).get("expected_tags", "").replace("'", "")
            problem = f"is one of {kinds}" if kinds else "is missing"
            raise Refusal(code, f"A frame's “t” {problem}.") from None
        if not first["loc"]:
            raise Refusal(code, "Send a JSON object.") from None
        problem = first["msg"].removeprefix("Value error, ")
        raise Refusal(code, f"“{first['loc'][-1]}” is wrong: {problem}.") from None


def _is_too_deep(value: object, depth: int = 1) -> bool:
    if not isinstance(value, dict | list):
        return False
    inner = value.values() if isinstance(value, dict) else value
    return depth > DEEPEST_JSON or any(_is_too_deep(item, depth + 1) for item in inner)
