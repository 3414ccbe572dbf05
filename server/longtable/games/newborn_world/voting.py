"""Voting, and the story that becomes true (NW-15 to NW-19)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from longtable.engine import Action, Flow, Move, Offer, Secret, Together, Turn, offer, one
from longtable.games.newborn_world.apex import BackChanges
from longtable.games.newborn_world.cards import God
from longtable.games.newborn_world.state import Chapter, State


@dataclass(frozen=True)
class Vote(Together[State]):
    def seats(self, state: State) -> range:
        return state.seats

    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        others = [story.teller for story in state.stories if story.teller != seat]
        return [offer("vote", "Vote for a story", {"teller": one(others)})]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        votes = Counter(move.number("teller") for move in moves.values())
        most = max(votes.values())
        tied = tuple(seat for seat in state.seats if votes[seat] == most)
        if len(tied) > 1:
            tied = tuple(seat for seat in tied if seat != state.first)
        if len(tied) == 1:
            return _make_true(state, tied[0], flow)
        flow.tell("tie", f"The vote is tied, and {flow.name(state.first)} must decide.")
        others = [seat for seat in state.seats if seat != state.first]
        ties = tuple(
            tie for size in range(2, len(others) + 1) for tie in combinations(others, size)
        )
        flow.then(BreakTie(state.first, Secret(tied, among=ties, seen_by=(state.first,))))
        return state

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return "You cannot vote for your own story." if action.get("teller") == seat else None


@dataclass(frozen=True)
class BreakTie(Turn[State]):
    tied: Secret[tuple[int, ...]]
    """Which stories tied says much about the ballots, so only the first player learns it."""

    def offers(self, state: State) -> Sequence[Offer]:
        return [offer("break_tie", "Choose the true story", {"teller": one(self.tied.value)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        return _make_true(state, move.number("teller"), flow)

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if action.get("teller") == seat:
            return "You cannot break a tie in favour of your own story."
        return "Choose one of the stories that tied."


def _make_true(state: State, teller: int, flow: Flow) -> State:
    story = next(story for story in state.stories if story.teller == teller)
    flow.tell("true", f"The story told by {flow.name(teller)} becomes true.", seat=teller)
    power = state.lore.raised_by(story.words)
    if isinstance(power, God):
        chapter = Chapter(state.event, state.passage, story, god=power.id)
        flow.tell("ascent", f"{power.title}, is ascendant.", god=power.id)
    else:
        chapter = Chapter(state.event, state.passage, story, apex=power.id)
        element = power.element.capitalize()
        flow.tell("apex", f"{element} reaches its Apex: {power.name}.", apex=power.id)
        flow.then(BackChanges())
    unused = [word for word in state.pool if word not in story.words]
    return replace(
        state,
        chronicle=(*state.chronicle, chapter),
        discards=state.discards.plus(*unused),
        pool=(),
        stories=(),
        decree=None,
    )
