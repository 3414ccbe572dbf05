"""The one prompt of a unit's turn, which offers every deed still open to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from longtable.engine import LAPSE, Action, Auto, Chance, Flow, Lapse, Move, Offer, Turn, offer, one
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.rules.actions.base import Deed, named, run_out_of_time
from longtable.games.world_eater.rules.actions.chests import Open
from longtable.games.world_eater.rules.actions.fighting import Attack, Cast, Discard
from longtable.games.world_eater.rules.actions.summoning import BeginSummoning, Dismiss, Summon
from longtable.games.world_eater.rules.actions.travel import Fly, Travel
from longtable.games.world_eater.rules.actions.walking import Retreat, Walk, WalkAndEnd
from longtable.games.world_eater.state import State

_DEEDS: tuple[Deed, ...] = (
    Walk(),
    WalkAndEnd(),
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
_WRONG_MOMENT = {
    "pick": "The protagonists have been chosen.",
    **dict.fromkeys(("go", "stay"), "Nobody has proposed a journey."),
    **dict.fromkeys(("recruit", "decline"), "An auxiliary offers to join only on a new planet."),
    **dict.fromkeys(("blow", "spare"), "A parting blow follows only a retreat that shows tails."),
}


def deeds_of(state: State) -> list[Deed]:
    """Those that the active unit's kind can ever do."""
    kind = state.actor_kind
    return [deed for deed in _DEEDS if kind in deed.doers]


@dataclass(frozen=True)
class PromptIfAble(Auto[State]):
    """Asks for the next deed, unless everyone can see that there is none."""

    def run(self, state: State, flow: Flow) -> State:
        able = state.stage != "done" and state.active in state.units
        if able and any(deed.bar(state) is None for deed in deeds_of(state)):
            flow.then(Act(state.controller))
        return state


@dataclass(frozen=True)
class Act(Turn[State]):
    def offers(self, state: State) -> Sequence[Offer]:
        unit = {"unit": one([state.actor.id])}
        offers = [
            offer(deed.type, deed.label, unit | choices)
            for deed in deeds_of(state)
            if deed.bar(state) is None and (choices := deed.choices(state)) is not None
        ]
        offers.append(offer("end", "End turn", unit))
        if self.seat == MASTERMIND_SEAT:
            offers.append(offer("end_all", "End turn for all my units"))
        return offers

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        if move.type in ("end", "end_all"):
            return replace(state, stage="done", ended_all=move.type == "end_all")
        state = next(deed for deed in _DEEDS if deed.type == move.type).do(state, move, flow)
        flow.then(PromptIfAble())
        return state

    def default(self, state: State, seat: int, chance: Chance) -> Action | Lapse:
        return {"type": "end_all"} if seat == MASTERMIND_SEAT else LAPSE

    def lapse(self, state: State, flow: Flow) -> State:
        return run_out_of_time(state, flow)

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if reason := _WRONG_MOMENT.get(named(action, "type")):
            return reason
        unit = named(action, "unit")
        if unit in state.pack.units and unit != state.active:
            return why_not_unit(state, seat, unit)
        if action.get("type") == "end_all" and seat != MASTERMIND_SEAT:
            return "Only the mastermind can end the turn for several units."
        deed = next((deed for deed in _DEEDS if deed.type == action.get("type")), None)
        if deed and state.actor_kind not in deed.doers:
            return deed.not_a_doer
        if unit != state.active and (deed or action.get("type") == "end"):
            return f"Name the unit whose turn it is: {state.name(state.actor.id)}."
        if deed is None:
            return None
        bar = deed.bar(state)
        # Of a shot that nothing could make, the reason about its own target is the more telling.
        if isinstance(deed, Attack) and bar == deed.nobody_near(state):
            return deed.why_not(state, action) or bar
        return bar or deed.why_not(state, action)


def why_not_unit(state: State, seat: int, unit: str) -> str:
    name, whose_turn = state.name(unit), f"It is {state.name(state.actor.id)}’s turn."
    if unit not in state.units:
        return f"{name} is not in play. {whose_turn}"
    if unit == state.pack.mastermind and seat == MASTERMIND_SEAT and state.summoning:
        return f"{name} cannot move, summon, attack or cast while he calls the World Eater."
    if state.protagonists.get(unit, seat) != seat or state.units[unit].guard != state.actor.guard:
        return f"{name} is not yours to command. {whose_turn}"
    return f"{name} cannot act now. {whose_turn}"
