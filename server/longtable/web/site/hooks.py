"""The values and functions that a site and `create_app` exchange."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from typing_extensions import TypedDict

from longtable.engine.results import Standings

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class User:
    """Somebody who is signed in to the site."""

    id: str
    """It must never change, nor pass to another person. No player is shown it."""
    name: str = ""

    def __post_init__(self) -> None:
        if not (isinstance(self.id, str) and self.id and isinstance(self.name, str)):
            raise TypeError("A User's id and name must be strings, and the id cannot be empty.")


class EndedSeat(TypedDict):
    name: str
    bot: bool
    """No person held the seat at the end."""
    stand_in: bool
    """A person held it, and a bot was playing for them."""
    user: str | None
    """The `User.id` of its holder. None for a guest or a bot."""


class GameEnded(TypedDict):
    """A game that has ended. Times are in milliseconds since 1970."""

    type: Literal["game.ended"]
    id: str
    """The same each time that this game is told."""
    table: str
    game: str
    started_at: int
    ended_at: int
    ending: Literal["finished", "abandoned"]
    standings: Standings
    seats: list[EndedSeat]
    forked_from: str | None
    """The table of the finished game that this one played on from."""
    seeded: bool
    """Whoever made the table chose its seed, and so could know every shuffle."""


SignedInUser = Callable[[Request], Awaitable[User | None] | User | None]
OnGameEnd = Callable[[GameEnded], object]


async def call(function: Callable[[T], object], value: T) -> object:
    """A plain function runs on a thread, so that it cannot hold up the tables."""
    result = await run_in_threadpool(function, value)
    return await result if inspect.isawaitable(result) else result
