"""The shapes that the protocol fixes. A server may send more fields than these."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict

Action: TypeAlias = Mapping[str, Any]

Chooser: TypeAlias = Mapping[str, Any]
"""Has `one` (and perhaps `then`), `some`, `text`, or only `min` and `max`."""


class Offer(TypedDict):
    type: str
    prompt: NotRequired[int]
    label: str
    choose: dict[str, Chooser]
    optional: NotRequired[bool]


class SeatView(TypedDict):
    player: int
    name: str
    colour: str
    bot: bool
    stand_in: bool
    muted: bool
    level: str | None
    """`easy`, `normal` or `hard`, while a bot plays the seat."""


class Clock(TypedDict):
    deadline: int
    """The server's time, in milliseconds since the Unix epoch."""


class Channel(TypedDict):
    id: str
    title: str
    seats: list[int]


class Request(TypedDict):
    """Something that the table has been asked to agree to."""

    id: int
    kind: Literal["undo", "pause", "abandon", "claim", "expel"]
    by: int | None
    seat: int | None
    name: str | None
    text: str
    seen: list[str]
    agreed: list[int]


class TableView(TypedDict):
    code: str
    game: str
    status: Literal["lobby", "playing", "finished"]
    seats: list[SeatView]
    waiting: list[int]
    result: dict[str, Any] | None
    packs: list[str]
    pack: dict[str, Any]
    seed_hash: str
    seeded: bool
    host: int | None
    options: dict[str, Any]
    locked: bool
    halted: Literal["paused", "resting"] | None
    clock: Clock | None
    channels: list[Channel]
    requests: list[Request]
    rematch: str | None


class OwnView(TypedDict):
    seat: int
    game: dict[str, Any]
    offers: list[Offer]
    controls: list[Offer]


class View(TypedDict):
    table: TableView
    game: dict[str, Any]
    you: OwnView | None


class NewsItem(TypedDict):
    seq: int
    type: str
    text: str


class Line(TypedDict):
    """Said in a side channel, or among the spectators."""

    n: int
    id: str
    at: int
    name: str
    player: int | None
    text: str
