"""An Apex: the players decide together how the world changes (NW-21)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from longtable.engine import (
    LAPSE,
    Action,
    Answers,
    Chance,
    Flow,
    Lapse,
    Move,
    Offer,
    Together,
    Turn,
    offer,
    one,
    some,
    text,
)
from longtable.games.newborn_world.content.phrasebook import named, say
from longtable.games.newborn_world.state import State

LONGEST_EMBELLISHMENT = 500
NOT_BEST = say("With no majority, the change must be one of the best backed.")


@dataclass(frozen=True)
class BackChanges(Together[State]):
    answers = Answers.OPEN
    people_first = True

    def seats(self, state: State) -> range:
        return state.seats

    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        return [
            offer(
                "back", say("Back one or more changes"), {"changes": some(apex_changes(state), 1)}
            )
        ]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        backers = Counter(change for move in moves.values() for change in move.texts("changes"))
        if carried := [c for c in apex_changes(state) if 2 * backers[c] > len(state.players)]:
            return _apply_changes(state, carried, flow)
        most = max(backers.values(), default=0)
        best = tuple(c for c in apex_changes(state) if backers[c] == most)
        if len(best) == 1:
            return _apply_changes(state, best, flow)
        flow.tell(
            "undecided",
            say("No change has a majority, so {name} decides.", name=flow.name(state.first)),
        )
        flow.then(PickChange(state.first, best))
        return state

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say("Back one or more of the changes that this Apex lists.")


@dataclass(frozen=True)
class PickChange(Turn[State]):
    best: tuple[str, ...]

    def offers(self, state: State) -> Sequence[Offer]:
        return [offer("pick", say("Choose the change"), {"change": one(self.best)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        return _apply_changes(state, [move.text("change")], flow)

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "pick", "change": chance.pick(self.best)}

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return NOT_BEST


@dataclass(frozen=True)
class Embellish(Turn[State]):
    def offers(self, state: State) -> Sequence[Offer]:
        return [
            offer("embellish", say("Embellish, if you like"), {"text": text(LONGEST_EMBELLISHMENT)})
        ]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        return state.with_last_chapter(embellishment=move.text("text"))

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "embellish", "text": ""}

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say(
            "The change is settled. Add up to {most} characters, or none.",
            most=LONGEST_EMBELLISHMENT,
        )


def apex_changes(state: State) -> dict[str, str]:
    apex = state.chronicle[-1].apex
    assert apex is not None
    return {change.id: named(change.text) for change in state.content.apexes[apex].changes}


def _apply_changes(state: State, changes: Sequence[str], flow: Flow) -> State:
    for change in changes:
        flow.tell("change", apex_changes(state)[change], change=change)
    flow.then(Embellish(state.first))
    return state.with_last_chapter(changes=tuple(changes))
