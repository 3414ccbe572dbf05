"""The clocks that a game can ask for as its tables' default."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class MoveClock:
    """The same time for each decision."""

    seconds: float


@dataclass(frozen=True, slots=True)
class TimeBank:
    """Each seat has `seconds` for the whole game, and gains `increment` with each decision."""

    seconds: float
    increment: float = 0
