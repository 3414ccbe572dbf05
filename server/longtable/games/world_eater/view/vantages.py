"""What a walk would make possible, so that a screen can mark the squares worth walking to."""

from collections.abc import Mapping, Sequence

from typing_extensions import TypedDict

from longtable.games.world_eater.rules.actions.fighting import OUT_OF_SIGHT, Attack
from longtable.games.world_eater.rules.actions.travel import why_they_stay
from longtable.games.world_eater.rules.actions.walking import Walk
from longtable.games.world_eater.rules.combat import aiming
from longtable.games.world_eater.state import State


class VantagesView(TypedDict):
    attack: list[int]
    """Squares in reach from which an attack in the seat's hand would have a target."""
    travel: list[int]
    """Squares in reach from which the active protagonist could lead the Guard away."""


NOWHERE: VantagesView = {"attack": [], "travel": []}


def vantages(state: State, barred: Mapping[str, str]) -> VantagesView:
    """The squares worth walking to for the active unit. `barred` is as in `SeatView`."""
    if Walk.type in barred:
        return NOWHERE
    reach = state.actor_reach
    may_attack = Attack.type not in barred or barred[Attack.type] == OUT_OF_SIGHT
    return {
        "attack": _to_attack(state, reach) if may_attack else [],
        "travel": _to_travel(state, reach),
    }


def _to_attack(state: State, reach: Sequence[int]) -> list[int]:
    actor, cards = state.actor, [state.content.attacks[card] for card in state.hand.attacks]
    others = state.occupied(actor.planet) - {actor.square}
    shots = [aiming.shots(state, actor, card, reach, others) for card in cards]
    return sorted({square for squares in shots for square, _ in squares})


def _to_travel(state: State, reach: Sequence[int]) -> list[int]:
    if state.actor_kind != "protagonist" or state.boss_stage:
        return []
    actor, neighbours = state.actor, state.grid(state.actor.planet).neighbours
    others = [unit.square for unit in state.living if unit.id != actor.id]
    beside = {square for other in others for square in neighbours[other]}
    return [
        square
        for square in reach
        if (square in beside or not beside) and why_they_stay(state, [square, *others]) is None
    ]
