"""The end: agendas are revealed, and the winner tells the world's fate (NW-24 to NW-26)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from longtable.engine import (
    LAPSE,
    Action,
    Auto,
    Chance,
    Flow,
    Lapse,
    Move,
    Offer,
    Turn,
    and_list,
    offer,
)
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.rules.storytelling import story_field, why_not_story
from longtable.games.newborn_world.state import State


@dataclass(frozen=True)
class RevealAgendas(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        winners = leaders(state)
        names = and_list(flow.name(seat) for seat in winners)
        verdict = (
            say("The agendas are revealed. {name} wins.", name=names)
            if len(winners) == 1
            else say("The agendas are revealed. {names} share the win.", names=names)
        )
        flow.tell("agendas", verdict, winners=winners)
        flow.then(TellEnding(winners[0]))
        players = tuple(replace(p, agenda=p.agenda.face_up()) for p in state.players)
        return replace(state, winners=winners, players=players)


@dataclass(frozen=True)
class TellEnding(Turn[State]):
    def offers(self, state: State) -> Sequence[Offer]:
        return [offer("end", say("Tell the ending"), story_field(state))]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        flow.tell(
            "ending", say("{name} tells the ending.", name=flow.name(self.seat)), seat=self.seat
        )
        return _finish(replace(state, ending=move.text("story")), flow)

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def lapse(self, state: State, flow: Flow) -> State:
        flow.tell("no_ending", say("The ending is left untold."))
        return _finish(state, flow)

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        reason = why_not_story(state, action) if action.get("type") == "end" else None
        return reason or say("Only the ending is left to tell, and it uses no cards.")


def _finish(state: State, flow: Flow) -> State:
    flow.finish(state.winners, scores=[len(gods_met(state, seat)) for seat in state.seats])
    return state


def gods_met(state: State, seat: int) -> list[str]:
    """The seat's agenda gods that were ever ascendant, each once."""
    return [god for god in state.agenda_gods(seat) if god in state.ascended]


def leaders(state: State) -> tuple[int, ...]:
    """Who would win if the tale ended now."""
    best = max(len(gods_met(state, seat)) for seat in state.seats)
    tied = [seat for seat in state.seats if len(gods_met(state, seat)) == best]
    for god in reversed(state.ascended):
        tied = [seat for seat in tied if god in state.agenda_gods(seat)] or tied
    return tuple(tied)
