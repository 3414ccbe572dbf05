"""Reasons for refusing a choice, which a screen shows when a player taps the thing refused."""

from typing import TypeAlias

from longtable.engine.offers import Action

ELSEWHERE = "*"
"""The key, in `Reasons`, of the reason for every unavailable thing that has none of its own."""

Reasons: TypeAlias = dict[str, str]
"""Why each thing, such as a card or a square, cannot be chosen, by its id."""


def reason_for(reasons: Reasons, thing: object) -> str | None:
    """The reason why `thing` cannot be chosen: its own, or else the one under `ELSEWHERE`."""
    return reasons.get(str(thing)) or reasons.get(ELSEWHERE)


def text_in(action: Action, field: str) -> str:
    """A field of an unchecked action, or "" if it is missing or is not a string."""
    value = action.get(field)
    return value if isinstance(value, str) else ""
