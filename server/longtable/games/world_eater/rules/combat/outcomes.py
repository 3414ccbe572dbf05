"""Applying impacts to the state, and handling the deaths that follow."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from longtable.engine import Flow, and_list, with_item
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.combat.impacts import Impact
from longtable.games.world_eater.rules.combat.reports import impact_views, in_words
from longtable.games.world_eater.rules.ending import finish
from longtable.games.world_eater.state import State
from longtable.games.world_eater.state.world import Unit


def apply_impacts(
    state: State, impacts: Sequence[Impact], flow: Flow, news: str, lead: str, **details: Any
) -> State:
    """Apply `impacts`, telling them as one item of news that begins with `lead`."""
    text = say("{deed}: {outcome}.", deed=lead, outcome=in_words(state, impacts))
    flow.tell(news, text, impacts=impact_views(impacts), **details)
    dead = [state.units[impact.unit] for impact in impacts if impact.lethal]
    units, summoning = dict(state.units), state.summoning
    for impact in impacts:
        is_back = impact.kind == "resurrect"
        units[impact.unit] = (
            _risen(state, impact) if is_back else _after(state, units[impact.unit], impact)
        )
        hurts = impact.kind == "damage" and impact.amount > 0
        if hurts and summoning and impact.unit == state.content.mastermind:
            summoning = 0
            flow.tell("summoning_broken", say("The summoning is broken, and must start again."))
    state = replace(state, units=units, summoning=summoning)
    return _remove_dead(state, dead, flow) if dead else state


def _risen(state: State, impact: Impact) -> Unit:
    assert impact.square is not None
    risen = Unit(impact.unit, True, state.guard_planet, impact.square)
    return replace(risen, wounds=state.profile(risen).life - impact.amount)


def _after(state: State, unit: Unit, impact: Impact) -> Unit:
    if impact.kind == "damage":
        shield = unit.shield - impact.absorbed
        return replace(unit, wounds=unit.wounds + impact.amount, shield=shield)
    if impact.kind == "heal":
        lost = state.profile(unit).life - state.life(unit)
        return replace(unit, wounds=max(0, lost - impact.amount))
    changes: dict[str, dict[str, Any]] = {
        "shield": {"shield": impact.amount},
        "fury": {"fury": impact.amount},
        "poison": {"poison": impact.amount},
        "snare": {"snared": True},
        "expose": {"exposed": True},
        "cleanse": {"poison": 0, "snared": False, "exposed": False},
        "sap": {"ether": 0},
        "push": {"square": impact.square},
    }
    return replace(unit, **changes[impact.kind])


def _remove_dead(state: State, dead: Sequence[Unit], flow: Flow) -> State:
    state = state.without_units(*(unit.id for unit in dead))
    for unit in dead:
        text = say("{unit} dies.", unit=state.name(unit.id))
        flow.tell("death", text, unit=unit.id, planet=unit.planet, square=unit.square)
        if unit.id in state.content.antagonists:
            state = replace(state, slain=(*state.slain, unit.id))
        elif unit.id in state.auxiliaries:
            state = replace(
                state,
                auxiliaries=tuple(other for other in state.auxiliaries if other != unit.id),
                auxiliary_deck=state.auxiliary_deck.with_shuffled_in([unit.id], flow.chance),
            )
            flow.show(unit.id)
        elif unit.guard and state.living:
            state = _pass_on_belongings(state, unit, flow)
    if state.content.mastermind not in state.units:
        finish(state, "mastermind_slain", flow)
    elif not state.living:
        finish(state, "guard_slain", flow)
    return state


def _pass_on_belongings(state: State, dead: Unit, flow: Flow) -> State:
    heir, seat = state.nearest_protagonist(dead), state.protagonists[dead.id]
    artifacts = state.held_by(dead.id)
    state = replace(state, artifacts=with_item(state.artifacts, dead.id, ()))
    state = state.with_artifacts(heir, *artifacts)
    gained = [state.name(artifact) for artifact in artifacts]
    has_another = any(state.protagonists[unit.id] == seat for unit in state.living)
    magic = () if has_another else state.hands[seat].magic.cards
    if magic:
        heirs_seat = state.protagonists[heir]
        state = state.with_hand(heirs_seat, magic=state.hands[heirs_seat].magic.plus(*magic))
        state = state.with_hand(seat, magic=state.hands[seat].magic.holding(()))
        gained.append(
            say("{count, plural, one {# magic card} other {# magic cards}}", count=len(magic))
        )
    if gained:
        text = say("{unit} inherits {things}.", unit=state.name(heir), things=and_list(gained))
        flow.tell("inherit", text, unit=heir, dead=dead.id, artifacts=artifacts, magic=len(magic))
    return state
