"""The prompt that a unit's turn repeats, which offers every move that the unit can still make."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from longtable.engine import (
    LAPSE,
    Action,
    Auto,
    Chance,
    Flow,
    Lapse,
    Move,
    MoveRule,
    Offer,
    RuleTurn,
    text_in,
)
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import ANYONE, UnitRule, run_out_of_time
from longtable.games.world_eater.rules.actions.chests import Open
from longtable.games.world_eater.rules.actions.fighting import Attack, Cast, Discard
from longtable.games.world_eater.rules.actions.passing import End, EndAll
from longtable.games.world_eater.rules.actions.summoning import BeginSummoning, Dismiss, Summon
from longtable.games.world_eater.rules.actions.travel import Fly, Travel
from longtable.games.world_eater.rules.actions.walking import March, Retreat, Walk, WalkAndEnd
from longtable.games.world_eater.rules.idleness import is_idle
from longtable.games.world_eater.state import State

_UNIT_RULES: tuple[UnitRule, ...] = (
    Walk(),
    WalkAndEnd(),
    March(),
    Travel(),
    Fly(),
    Retreat(),
    Summon(),
    Attack(),
    Cast(),
    Discard(),
    Open(),
    Dismiss(),
    BeginSummoning(),
)
_ENDINGS = (End(), EndAll())
_ALL_RULES = (*_UNIT_RULES, *_ENDINGS)
_RULES_OF = {kind: [rule for rule in _UNIT_RULES if kind in rule.kinds] for kind in ANYONE}
_WRONG_MOMENT = {
    "pick": say("The protagonists have been chosen."),
    **dict.fromkeys(("go", "stay"), say("Nobody has proposed a journey.")),
    **dict.fromkeys(
        ("recruit", "decline"), say("An auxiliary offers to join only on a new planet.")
    ),
    **dict.fromkeys(
        ("blow", "spare"), say("A parting blow follows only a retreat that shows tails.")
    ),
}


def bars(state: State) -> dict[str, str]:
    """Why each type of move that the active unit's kind can make is barred now, if it is."""
    return state.memo.keep("bars", state.token, lambda: _bars(state))


def _bars(state: State) -> dict[str, str]:
    return {rule.type: bar for rule in _RULES_OF[state.actor_kind] if (bar := rule.bar(state))}


def open_rules(state: State) -> Iterator[UnitRule]:
    """The rules for the moves that the active unit can make now, other than ending its turn."""
    barred = bars(state)
    for rule in _RULES_OF[state.actor_kind]:
        if rule.type not in barred:
            yield rule


@dataclass(frozen=True)
class PromptIfAble(Auto[State]):
    """Asks for the unit's next move, unless everyone can see that it has none worth making."""

    even_if_idle: bool = False

    def run(self, state: State, flow: Flow) -> State:
        if state.stage == "done" or state.active not in state.units:
            return state
        if state.stage == "open" and Open().bar(state):
            return state  # Nothing else is left after combat, so the other rules need no asking.
        possible = (rule.type for rule in open_rules(state))
        if state.rulings.skips_idle_units and not self.even_if_idle:
            able = not is_idle(state, possible)
        else:
            able = any(possible)
        if able:
            flow.then(Act(state.controller))
        return state


@dataclass(frozen=True)
class Act(RuleTurn[State]):
    def rules(self, state: State) -> Sequence[MoveRule[State]]:
        return _ALL_RULES

    def offers(self, state: State) -> Sequence[Offer]:
        rules = (*open_rules(state), *_ENDINGS)
        return [offered for rule in rules if (offered := rule.offer(state))]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        state = super().answer(state, move, flow)
        # A player who chose `move` over `move_and_end` has asked to keep the rest of the turn.
        flow.then(PromptIfAble(even_if_idle=move.type == Walk.type))
        return state

    def default(self, state: State, seat: int, chance: Chance) -> Action | Lapse:
        return {"type": "end_all"} if seat == MASTERMIND_SEAT else LAPSE

    def lapse(self, state: State, flow: Flow) -> State:
        return run_out_of_time(state, flow)

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if reason := _WRONG_MOMENT.get(text_in(action, "type")):
            return reason
        unit = text_in(action, "unit")
        if unit in state.content.units and unit != state.active:
            return why_not_unit(state, seat, unit)
        return super().why_not(state, seat, action)


def why_not_unit(state: State, seat: int, unit: str) -> str:
    name, whose_turn = (
        state.name(unit),
        say("It is {unit}’s turn.", unit=state.name(state.actor.id)),
    )
    if unit not in state.units:
        return say("{unit} is not in play. {whose_turn}", unit=name, whose_turn=whose_turn)
    if unit == state.content.mastermind and seat == MASTERMIND_SEAT and state.summoning:
        return say(
            "{unit} cannot move, summon, attack or cast while he calls the World Eater.", unit=name
        )
    if state.protagonists.get(unit, seat) != seat or state.units[unit].guard != state.actor.guard:
        return say("{unit} is not yours to command. {whose_turn}", unit=name, whose_turn=whose_turn)
    return say("{unit} cannot act now. {whose_turn}", unit=name, whose_turn=whose_turn)
