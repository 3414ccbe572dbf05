"""What a walk would make possible, so that a screen can mark the squares worth walking to."""

from collections.abc import Sequence
from dataclasses import replace

from typing_extensions import TypedDict

from longtable.games.world_eater import aiming
from longtable.games.world_eater.fighting import Attack
from longtable.games.world_eater.state import State
from longtable.games.world_eater.travel import why_the_guard_stays


class VantagesView(TypedDict):
    attack: list[int]
    """Squares in reach from which an attack in my hand would have a target."""
    travel: list[int]
    """Squares in reach from which my protagonist could lead the Guard away."""


def vantages(state: State, reach: Sequence[int]) -> VantagesView:
    if not reach:
        return {"attack": [], "travel": []}
    return {"attack": _to_attack(state, reach), "travel": _to_travel(state, reach)}


def _to_attack(state: State, reach: Sequence[int]) -> list[int]:
    actor, attack = state.actor, Attack()
    if not state.side_on(actor.planet, not actor.guard):
        return []
    if (bar := attack.bar(state)) and bar != attack.nobody_near(state):
        return []
    cards = [state.atlas.attacks[card] for card in state.hand.attacks]
    others = state.occupied(actor.planet) - {actor.square}
    moved = (replace(actor, square=square) for square in reach)
    return [u.square for u in moved if any(aiming.targets(state, u, c, others) for c in cards)]


def _to_travel(state: State, reach: Sequence[int]) -> list[int]:
    if state.actor_kind != "protagonist" or state.boss_stage:
        return []
    actor, neighbours = state.actor, state.grid(state.actor.planet).neighbours
    beside = {s for unit in state.living if unit.id != actor.id for s in neighbours[unit.square]}
    return [
        square
        for square in reach
        if (square in beside or not beside)
        and why_the_guard_stays(state.with_unit(actor, square=square)) is None
    ]
