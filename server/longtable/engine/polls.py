"""A question for a game's spectators."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Poll:
    """Each spectator may choose one of `seats`. The rules never learn the answers."""

    id: str
    """The same for as long as the question stands, and different for each round."""
    question: str
    seats: Sequence[int]
