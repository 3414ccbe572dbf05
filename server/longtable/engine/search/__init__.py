"""Information-set Monte Carlo search over offers, for any game. docs/bots.md describes it.

Everything here is pure and seeded, and sees secrets only as `sample_position` deals them.
"""

from longtable.engine.search.budget import Budget, ShouldStop
from longtable.engine.search.levels import (
    LEVELS,
    Level,
    choose_move,
    choose_optional_move,
    finishing_move,
    has_own_bot,
)
from longtable.engine.search.ranking import MoveValue, estimate_chances, rank_moves

__all__ = [
    "LEVELS",
    "Budget",
    "Level",
    "MoveValue",
    "ShouldStop",
    "choose_move",
    "choose_optional_move",
    "estimate_chances",
    "finishing_move",
    "has_own_bot",
    "rank_moves",
]
