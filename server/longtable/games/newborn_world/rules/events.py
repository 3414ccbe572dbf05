"""The order of play: events, eras, and stopping early."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from longtable.engine import LAPSE, Action, Auto, Chance, Flow, Lapse, Move, Offer, Together, offer
from longtable.games.newborn_world.content.blanks import Past, fill_blanks, quotes
from longtable.games.newborn_world.content.cards import PLACES, Event
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.rules import hands
from longtable.games.newborn_world.rules.ending import RevealAgendas
from longtable.games.newborn_world.rules.selection import Select
from longtable.games.newborn_world.rules.storytelling import BeginStories
from longtable.games.newborn_world.rules.voting import Vote
from longtable.games.newborn_world.state import Decree, State

_ERA_ENDS = {
    1: say("The first era ends."),
    2: say("The second era ends."),
    3: say("The third era ends."),
}
_ERA_BEGINS = {2: say("The second era begins."), 3: say("The third era begins.")}


@dataclass(frozen=True)
class OpenEvent(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        event = _draw_event(state, flow)
        god = state.chronicle[-1].god if state.chronicle else None
        events, grammar = state.content.events, state.content.grammar
        past = [Past(events[c.event], c.passage, c.story.words) for c in state.chronicle]
        state = replace(
            state,
            number=state.number + 1,
            first=state.number % len(state.players),  # NW-22
            event=event.id,
            passage=fill_blanks(event.text, quotes(state.content.words, past, grammar), grammar),
            decree=Decree(god) if god else None,
            players=tuple(replace(player, has_thrown=False) for player in state.players),
        )
        flow.tell("event", say("A new event: {title}.", title=event.title), event=event.id)
        if god:
            ruler = state.content.gods[god]
            decree = say("{god} decrees it: {decree}", god=ruler.name, decree=ruler.effect.text)
            flow.tell("decree", decree, god=god)
        for seat in state.seats:
            state = hands.banish(state, seat, flow)
        for seat in state.seats:
            state = hands.refill(state, seat, flow)
        flow.then(Select(), BeginStories(), Vote(), CloseEvent())
        return state


def _draw_event(state: State, flow: Flow) -> Event:
    """Draws an event that is new to the group and suits the last true words, if it can (NW-19)."""
    events = _freshest(state.content.events_at(PLACES[state.number]), state.seen)
    elements = state.content.elements_of(state.chronicle[-1].story.words) if state.chronicle else []
    suited = [event for event in events if any(element in event.suits for element in elements)]
    return flow.chance.pick(suited or events)


def _freshest(events: Sequence[Event], seen: Sequence[str]) -> Sequence[Event]:
    """Those that the group has not seen or, failing any, the half that it saw longest ago."""
    if unseen := [event for event in events if event.id not in seen]:
        return unseen
    return sorted(events, key=lambda event: seen.index(event.id))[: (len(events) + 1) // 2]


@dataclass(frozen=True)
class CloseEvent(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        if state.content.events[state.event].stage != "conclusion":
            flow.then(OpenEvent())
            return state
        flow.tell("era_end", _ERA_ENDS[state.era], era=state.era)
        flow.then(RevealAgendas() if state.era == state.eras else EndEra())
        players = tuple(replace(player, corruption=0) for player in state.players)  # NW-10
        return replace(state, players=players, decree=None)


@dataclass(frozen=True)
class EndEra(Together[State]):
    """Stopping before the last era needs everyone (NW-23)."""

    def seats(self, state: State) -> range:
        return state.seats

    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        return [offer("go_on", say("Begin the next era")), offer("stop", say("End the tale here"))]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        if sum(move.type == "stop" for move in moves.values()) == len(state.players):
            flow.tell("stopped", say("Everyone agrees that the tale ends here."))
            flow.then(RevealAgendas())
        else:
            flow.tell("era", _ERA_BEGINS[state.era + 1], era=state.era + 1)
            flow.then(OpenEvent())
        return state

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say("The era is over. First choose whether the tale goes on.")
