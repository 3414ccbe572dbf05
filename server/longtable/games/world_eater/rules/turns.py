"""What happens by itself as a unit's turn starts and ends."""

from dataclasses import dataclass, replace

from longtable.engine import Auto, Flow, with_fields
from longtable.games.world_eater.content.abilities import Channel, Mend, Regenerate
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT, MOST_ETHER, POISON_DAMAGE
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.content.terrain import MAGMA_DAMAGE, OVERGROWN_FACTOR
from longtable.games.world_eater.rules.actions.summoning import advance_summoning
from longtable.games.world_eater.rules.actions.walking import march_on
from longtable.games.world_eater.rules.combat import impacts, labels
from longtable.games.world_eater.rules.combat.outcomes import apply_impacts
from longtable.games.world_eater.rules.turn_prompt import PromptIfAble
from longtable.games.world_eater.state import Stage, State
from longtable.games.world_eater.state.world import Unit


def controller_of(state: State, unit: Unit) -> int:
    """The seat that would run `unit` if its turn began now."""
    if not unit.guard:
        return MASTERMIND_SEAT
    if unit.id in state.protagonists:
        return state.protagonists[unit.id]
    return state.protagonists[state.nearest_protagonist(unit)] if state.living else state.controller


@dataclass(frozen=True)
class BeginTurn(Auto[State]):
    unit: str

    def run(self, state: State, flow: Flow) -> State:
        if (unit := state.units.get(self.unit)) is None:
            return state
        profile = state.profile(unit)
        seat = controller_of(state, unit)
        stage = self._first_stage(state, unit, seat)
        ether = min(MOST_ETHER, unit.ether + 1 + profile[Channel])
        units = (
            with_fields(state.units, unit.id, ether=ether) if ether > unit.ether else state.units
        )
        state = replace(state, units=units, active=unit.id, controller=seat, stage=stage)
        healing = impacts.healing(state, unit, labels.REGENERATION, profile[Regenerate])
        for ally in state.beside(unit, unit.guard) if profile[Mend] else ():
            healing += impacts.healing(state, ally, labels.MENDING, profile[Mend])
        if healing:
            lead = say("As {unit}’s turn starts", unit=state.name(unit.id))
            state = apply_impacts(state, healing, flow, "upkeep", lead, unit=unit.id)
        if unit.id == state.content.mastermind and state.summoning:
            state = advance_summoning(state, flow).at_stage("done")
        if state.stage == "move" and unit.id in state.protagonists and seat in state.marches:
            state = march_on(state, flow)
        flow.then(PromptIfAble(), EndTurn())
        return state

    def _first_stage(self, state: State, unit: Unit, seat: int) -> Stage:
        if seat in state.ended_all or seat in state.out_of_time:
            return "done"
        has_moved = state.travelled if unit.guard else unit.id == state.newcomer
        return "combat" if has_moved else "move"


@dataclass(frozen=True)
class EndTurn(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        if state.active not in state.units:
            return state
        unit = state.actor
        penalty = state.profile(unit).penalty
        poison = POISON_DAMAGE * (OVERGROWN_FACTOR if penalty == "overgrown" else 1)
        parts = [(labels.POISON, poison)] * (unit.poison > 0)
        parts += [(labels.MAGMA, MAGMA_DAMAGE)] * (penalty == "magma")
        if unit.poison or unit.snared or unit.exposed:
            left = max(0, unit.poison - 1)
            state = state.with_unit(unit, poison=left, snared=False, exposed=False)
        if not parts:
            return state
        lead = say("Poison and magma") if len(parts) > 1 else parts[0][0]
        harm = impacts.damage(state, unit, parts)
        return apply_impacts(state, [harm], flow, "upkeep", lead, unit=unit.id)
