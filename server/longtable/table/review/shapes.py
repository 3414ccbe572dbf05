"""A review, as it is sent and stored."""

from typing import Any

from typing_extensions import TypedDict


class Chances(TypedDict):
    seq: int
    seats: list[float]
    """Each seat's chance of winning after that record, or its share of a top score: 0 to 1."""


class Moment(TypedDict):
    seq: int
    """The record of the move. The player chose it in the position after `seq - 1`."""
    seat: int
    played: dict[str, Any]
    better: dict[str, Any]
    loss: float
    """How much of the player's chance of winning the move is estimated to have cost."""
    error: float
    """The standard error of `loss`."""
    played_text: str
    better_text: str


class LovedStory(TypedDict):
    seq: int
    """The record of its first vote."""
    seat: int
    title: str
    text: str
    votes: int


class Review(TypedDict):
    progress: float
    """From 0 to 1. Until it is 1, the lists may be empty."""
    chances: list[Chances]
    moments: list[Moment]
    """The greatest loss first."""
    stories: list[LovedStory]
    """The most votes first."""


def empty_review(progress: float = 0) -> Review:
    return Review(progress=progress, chances=[], moments=[], stories=[])
