"""Why a seat cannot use what it sees, for a screen to say when that thing is tapped."""

from longtable.engine import ELSEWHERE, Reasons, Scene, Turn
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.recruiting import Recruit
from longtable.games.world_eater.rules.actions.travel import Vote
from longtable.games.world_eater.rules.actions.walking import (
    PartingBlow,
    Retreat,
    Walk,
    out_of_reach,
)
from longtable.games.world_eater.rules.setup import Pick
from longtable.games.world_eater.rules.turn_prompt import Act, open_rules, why_not_unit
from longtable.games.world_eater.rules.turns import controller_of
from longtable.games.world_eater.state import State

_OUT_OF_TIME = say("Your time ran out, so your units hold still until the next round.")


def why_idle(scene: Scene[State], seat: int) -> str | None:
    state, step = scene.state, scene.step
    if isinstance(step, Act):
        return _OUT_OF_TIME if seat in state.out_of_time and seat != step.seat else None
    if isinstance(step, Vote):
        if seat in scene.answers or seat == step.proposer:
            return say("You have cast your vote.")
        is_voter = seat in step.seats(state)
        return (
            None if is_voter else say("Only players with a living protagonist vote on a journey.")
        )
    if not isinstance(step, Turn) or step.seat == seat:
        return None
    if isinstance(step, Pick):
        return say("The Guard’s players choose the protagonists, one after another.")
    if isinstance(step, Recruit):
        return say("The player who led the Guard here decides on the auxiliary.")
    return _OUT_OF_TIME if seat in state.out_of_time else None


def unfit_in_turn(state: State) -> dict[str, Reasons]:
    """`SeatDetails.unfit` for the seat that runs the active unit."""
    seat = state.controller
    unfit: dict[str, Reasons] = {}
    rules = [*open_rules(state)]
    for rule in rules:
        unfit |= rule.unfit(state)
    if any(rule.type in (Walk.type, Retreat.type) for rule in rules):
        unfit["move"] = out_of_reach(state)
    unfit["unit"] = {
        unit.id: why_not_unit(state, seat, unit.id)
        for unit in state.side_on(state.actor.planet, state.actor.guard)
        if unit.id != state.active and controller_of(state, unit) == seat
    }
    return unfit


def unfit_between_turns(scene: Scene[State], seat: int) -> dict[str, Reasons]:
    """`SeatDetails.unfit` outside the seat's turn. If a question comes first, it says so."""
    step = scene.step
    is_asked = step.seat == seat if isinstance(step, Turn) else why_idle(scene, seat) is None
    reason = step.why_not(scene.state, seat, {}) if step and is_asked else None
    if reason is None:
        return {}
    strikers = step.blows(scene.state) if isinstance(step, PartingBlow) else {}
    others = {unit: reason for unit in scene.state.units if unit not in strikers}
    return {"move": {ELSEWHERE: reason}, "unit": others}
