"""Summoning and dismissing antagonists, and summoning the World Eater."""

from dataclasses import replace

from longtable.engine import (
    ELSEWHERE,
    Action,
    Fields,
    Flow,
    Move,
    Reasons,
    and_list,
    one,
    some,
    text_in,
    tracked,
)
from longtable.games.world_eater.content.abilities import Circle
from longtable.games.world_eater.content.limits import (
    ANTAGONIST_CAP,
    ARTIFACTS_TO_SUMMON,
    SUMMONING_TURNS,
)
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import UnitRule, past_combat
from longtable.games.world_eater.rules.combat import labels
from longtable.games.world_eater.rules.combat.impacts import shielding
from longtable.games.world_eater.rules.combat.outcomes import apply_impacts
from longtable.games.world_eater.state import State
from longtable.games.world_eater.state.world import Unit

_NOT_BESIDE = say("An antagonist must be summoned to a free square next to the mastermind.")


@tracked
def reserve(state: State) -> list[str]:
    """The antagonists that are neither in play nor dead."""
    taken = {*state.whereabouts, *state.slain}
    return [card for card in state.content.antagonists if card not in taken]


class Summon(UnitRule):
    type = "summon"
    label = say("Summon an antagonist")
    kinds = ("mastermind",)
    wrong_kind = say("Only the mastermind summons antagonists.")

    def _affordable(self, state: State) -> list[str]:
        room = ANTAGONIST_CAP - state.population(guard=False)
        return [card for card in reserve(state) if state.content.units[card].population <= room]

    def _free_sides(self, state: State) -> list[int]:
        unit = state.actor
        occupied = state.occupied(unit.planet)
        return [s for s in state.grid(unit.planet).neighbours[unit.square] if s not in occupied]

    def bar(self, state: State) -> str | None:
        if not reserve(state):
            return say("No antagonist is left to summon.")
        if not self._affordable(state):
            return say(
                "Another antagonist would break the population cap of {cap}.", cap=ANTAGONIST_CAP
            )
        if not self._free_sides(state):
            return say("There is no free square next to the mastermind.")
        return past_combat(state)

    def choices(self, state: State) -> Fields:
        return {"card": one(self._affordable(state)), "to": one(self._free_sides(state))}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        dismissed, card = dict(state.dismissed), move.text("card")
        unit = Unit(card, False, state.actor.planet, move.number("to"), dismissed.pop(card, 0))
        text = say("{unit} summons {card}.", unit=state.name(state.actor.id), card=state.name(card))
        flow.tell("summon", text, unit=unit.id, planet=unit.planet, square=unit.square)
        return replace(state.with_unit(unit), dismissed=dismissed, newcomer=unit.id, stage="open")

    def why_not(self, state: State, action: Action) -> str | None:
        card = text_in(action, "card")
        if card not in state.content.antagonists:
            return say("Choose an antagonist to summon.")
        if card in state.slain:
            return say("{card} is dead, and has left the game.", card=state.name(card))
        if card in state.units:
            return say("{card} is already in play.", card=state.name(card))
        return self.unfit(state)["reserve"].get(card, _NOT_BESIDE)

    def unfit(self, state: State) -> dict[str, Reasons]:
        used, cards = state.population(guard=False), state.content.units
        too_large = {
            card: say(
                "That would make a population of {total}, over the cap of {cap}.",
                total=total,
                cap=ANTAGONIST_CAP,
            )
            for card in reserve(state)
            if (total := used + cards[card].population) > ANTAGONIST_CAP
        }
        return {"reserve": too_large, "summon": {ELSEWHERE: _NOT_BESIDE}}


class Dismiss(UnitRule):
    """Removes antagonists from play to free population. It uses no part of the turn."""

    type = "dismiss"
    label = say("Dismiss antagonists")
    kinds = ("mastermind",)
    wrong_kind = say("Only the mastermind dismisses antagonists, before he summons or fights.")
    _rule = say("Only antagonists on planets without protagonists can be dismissed.")

    def _distant(self, state: State) -> list[str]:
        return [unit.id for unit in state.antagonists if unit.planet != state.guard_planet]

    def bar(self, state: State) -> str | None:
        return past_combat(state) or (None if self._distant(state) else self._rule)

    def choices(self, state: State) -> Fields:
        return {"cards": some(self._distant(state), 1)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        cards = move.texts("cards")
        text = say(
            "{unit} dismisses {units}.",
            unit=state.name(state.actor.id),
            units=and_list(map(state.name, cards)),
        )
        flow.tell("dismiss", text, units=cards)
        if state.rulings.dismissed_keep_wounds:
            wounds = {card: lost for card in cards if (lost := state.units[card].wounds)}
            state = replace(state, dismissed=state.dismissed | wounds)
        return state.without_units(*cards)

    def why_not(self, state: State, action: Action) -> str | None:
        return self._rule

    def unfit(self, state: State) -> dict[str, Reasons]:
        return {"dismiss": {ELSEWHERE: self._rule}}


class BeginSummoning(UnitRule):
    type = "begin_summoning"
    label = say("Begin summoning the World Eater")
    kinds = ("mastermind",)
    wrong_kind = say("Only the mastermind can summon the World Eater.")

    def bar(self, state: State) -> str | None:
        if (held := len(state.held_by(state.actor.id))) < ARTIFACTS_TO_SUMMON:
            return say(
                "The summoning needs {needed} artifacts, and he holds {held}.",
                needed=ARTIFACTS_TO_SUMMON,
                held=held,
            )
        if state.stage != "move":
            return say("The summoning takes his whole turn, so it must begin before he moves.")
        return None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return advance_summoning(state, flow).at_stage("done")


def advance_summoning(state: State, flow: Flow) -> State:
    """Spend one of the mastermind's turns on summoning the World Eater."""
    turn = state.summoning + 1
    text = say(
        "{unit} calls the World Eater: turn {turn} of {turns}.",
        unit=state.name(state.actor.id),
        turn=turn,
        turns=SUMMONING_TURNS,
    )
    flow.tell("summoning", text, turn=turn)
    if shield := shielding(state.actor, labels.CIRCLE, state.profile(state.actor)[Circle]):
        state = apply_impacts(
            state, shield, flow, "upkeep", say("The circle closes"), unit=state.active
        )
    return replace(state, summoning=turn)
