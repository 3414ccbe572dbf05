"""Everything that differs between versions of the rules. The manual describes the latest."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Rulings:
    sentries: int
    """How many antagonists begin on the first planet's artifact chests."""
    latest_boss_round: int
    boss_rounds: int
    """How long the boss stage lasts before the game is a draw."""
    boss_artifact_every: int
    dismissed_keep_wounds: bool
    skips_idle_units: bool
    opens_on_arrival: bool
    """Whether `move_and_end` also opens the chest where the unit stops."""
    group_orders: bool
    """Whether a Guard player may march, or end the turn, with all their units at once."""
    lands_unboxed: bool
    """Whether the Guard's units are placed so that each can walk when its turn comes."""


RULINGS = {
    1: Rulings(
        sentries=0,
        latest_boss_round=30,
        boss_rounds=20,
        boss_artifact_every=3,
        dismissed_keep_wounds=False,
        skips_idle_units=False,
        opens_on_arrival=False,
        group_orders=False,
        lands_unboxed=False,
    ),
    2: Rulings(
        sentries=1,
        latest_boss_round=12,
        boss_rounds=12,
        boss_artifact_every=2,
        dismissed_keep_wounds=True,
        skips_idle_units=True,
        opens_on_arrival=True,
        group_orders=True,
        lands_unboxed=True,
    ),
}
