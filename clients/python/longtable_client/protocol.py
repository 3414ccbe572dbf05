"""The shapes that the public contract fixes. A server may send more fields than these."""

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


class SeatView(TypedDict):
    name: str
    colour: str
    bot: bool


class TableView(TypedDict):
    code: str
    game: str
    status: Literal["lobby", "playing", "finished"]
    seats: list[SeatView]
    waiting: list[int]
    result: dict[str, Any] | None
    packs: list[str]
    seed_hash: str
    seeded: bool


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
