"""Which units have nothing to do, and so are not asked.

Everyone sees whether a seat is asked, so this looks only at public facts, never at a hand's cards.
"""

from collections.abc import Iterable

from longtable.games.world_eater.rules.actions.fighting import Cast, Discard
from longtable.games.world_eater.state import State


def is_idle(state: State, possible: Iterable[str]) -> bool:
    """Whether none of the `possible` types of move would serve the active unit."""
    unit = state.actor
    if state.side_on(unit.planet, not unit.guard):
        return all(type == Discard.type for type in possible)
    if state.actor_kind in ("auxiliary", "antagonist") and not _has_errand(state):
        return True
    pointless = (Discard.type,) if _needs_healing(state) else (Discard.type, Cast.type)
    return all(type in pointless for type in possible)


def _has_errand(state: State) -> bool:
    """Whether there is a magic chest to fetch, or the unit may be in its leader's way."""
    unit = state.actor
    if state.chests[unit.planet].magic and state.magic_deck:
        return True
    kinds = (state.content.kinds[other.id] for other in state.beside(unit, unit.guard))
    return any(kind in ("protagonist", "mastermind") for kind in kinds)


def _needs_healing(state: State) -> bool:
    """Whether the active unit's side has a dead protagonist, or a unit here at half life."""
    unit = state.actor
    allies = state.side_on(unit.planet, unit.guard)
    hurt = any(2 * state.life(ally) <= state.profile(ally).life for ally in allies)
    return hurt or (unit.guard and bool(state.fallen))
