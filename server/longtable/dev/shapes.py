"""What the dev page is sent."""

from typing import Any, Literal

from typing_extensions import TypedDict

from longtable.table.options import OptionInfo

Activity = Literal["load", "deal", "move", "view", "bot", "result"]


class Place(TypedDict):
    file: str
    line: int
    function: str
    source: str


class Problem(TypedDict):
    during: Activity
    move: int | None
    """The number of the move at which the replay stops, counting from 1."""
    refused: bool
    """The rules said no, and raised nothing."""
    message: str
    places: list[Place]
    """The lines of the author's code that were running, innermost first."""


class DevGame(TypedDict):
    title: str
    min_seats: int
    max_seats: int
    settings: dict[str, OptionInfo]
    screen_stamp: str
    """Changes with anything that a screen fetches only once."""


class Deal(TypedDict):
    seats: int
    seed: str
    options: dict[str, Any]


class LoggedMove(TypedDict):
    seat: int
    action: dict[str, Any]
    text: str
    """In a player's words, as of when it last held."""


class SeatScreen(TypedDict):
    view: dict[str, Any]
    news: list[dict[str, Any]]


class StateField(TypedDict):
    name: str
    value: str
    changed: bool


class Shown(TypedDict):
    """The position at which the slider stands."""

    state: list[StateField]
    steps: list[str]
    answers: list[str]
    waiting: list[int]
    screens: list[SeatScreen] | None
    """Each seat's, and then a spectator's. None if a view fails."""


class Snapshot(TypedDict):
    version: int
    loaded_at: int
    game: DevGame | None
    deal: Deal | None
    moves: list[LoggedMove]
    held: int
    """How many of the moves the present rules accept."""
    at: int
    shown: Shown | None
    problems: list[Problem]
