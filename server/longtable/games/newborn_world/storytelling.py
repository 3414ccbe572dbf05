"""Storytelling: each player in turn fills the gaps and tells what happens (NW-13, NW-14)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from longtable.engine import (
    Action,
    Auto,
    Fields,
    Flow,
    Move,
    Offer,
    Turn,
    offer,
    one,
    one_then,
    text,
)
from longtable.games.newborn_world.state import State, Story

LONGEST_STORY = 1000


def story_field(state: State) -> Fields:
    """A story must be written, unless the table tells them aloud."""
    return {"story": text(LONGEST_STORY, least=0 if state.spoken else 1)}


@dataclass(frozen=True)
class BeginStories(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        count = len(state.players)
        legal = sum(_obeys_decree(state, pair) for pair in combinations(state.pool, 2))
        if state.decree and legal < count:  # NW-20
            god = state.lore.gods[state.decree.god]
            flow.tell(
                "lifted",
                f"These words leave too few stories, so the decree of {god.name} is lifted.",
                god=god.id,
            )
            state = replace(state, decree=replace(state.decree, lifted=True))
        flow.then(*(Tell((state.first + turn) % count) for turn in range(count)))
        return state


@dataclass(frozen=True)
class Tell(Turn[State]):
    """A spoken story's words are placed first, so that the others can see them as they listen."""

    def offers(self, state: State) -> Sequence[Offer]:
        branches: dict[str, Fields] = {}
        for first in state.pool:
            if partners := [word for word in state.pool if _is_open(state, first, word)]:
                branches[first] = {"second": one(partners)}
        words = {"first": one_then(branches)}
        if state.spoken:
            return [offer("place", "Place your words", words)]
        return [offer("tell", "Tell your story", words | story_field(state))]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        words = (move.text("first"), move.text("second"))
        story = Story(self.seat, words, None if state.spoken else move.text("story"))
        first, second = (state.lore.words[word].text for word in words)
        flow.tell(
            "story",
            f"{flow.name(self.seat)} tells of the {first} and the {second}.",
            seat=self.seat,
        )
        if state.spoken:
            flow.then(Speak(self.seat))
        return replace(state, stories=(*state.stories, story))

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        first, second = action.get("first"), action.get("second")
        if not (isinstance(first, str) and isinstance(second, str)):
            return None
        if first not in state.pool or second not in state.pool:
            return "Both words must come from the pool."
        if first == second:
            return "Each gap needs a different word."
        if _is_told(state, first, second):
            return "An earlier story used those two words. Change at least one."
        if state.effect and not _obeys_decree(state, (first, second)):
            return state.effect.text
        return None


@dataclass(frozen=True)
class Speak(Turn[State]):
    def offers(self, state: State) -> Sequence[Offer]:
        return [offer("tell", "Finish your story", story_field(state))]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        told = replace(state.stories[-1], text=move.text("story"))
        return replace(state, stories=(*state.stories[:-1], told))


def _is_open(state: State, first: str, second: str) -> bool:
    return (
        first != second
        and not _is_told(state, first, second)
        and _obeys_decree(state, (first, second))
    )


def _is_told(state: State, first: str, second: str) -> bool:
    return any(first in story.words and second in story.words for story in state.stories)


def _obeys_decree(state: State, words: tuple[str, str]) -> bool:
    effect = state.effect
    if effect is None or effect.kind == "banish":
        return True
    return (effect.element in state.lore.elements_of(words)) == (effect.kind == "require")
