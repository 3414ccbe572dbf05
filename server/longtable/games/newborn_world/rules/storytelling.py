"""Storytelling: each player in turn fills the gaps and tells what happens (NW-13, NW-14)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from longtable.engine import (
    LAPSE,
    Action,
    Auto,
    Chance,
    Fields,
    Flow,
    Lapse,
    Move,
    Offer,
    Turn,
    offer,
    one,
    one_then,
    text,
    text_in,
    tracked,
    with_fields,
)
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.state import State, Story

LONGEST_STORY = 1000

_TOLD_ALREADY = say("An earlier story used those two words. Change at least one.")
_NO_PARTNER = say("No story that is left to tell can use that word.")


def story_field(state: State) -> Fields:
    """A story must be written, unless the table tells them aloud."""
    return {"story": text(LONGEST_STORY, least=0 if state.spoken else 1)}


def why_not_story(state: State, action: Action) -> str | None:
    story = action.get("story")
    if isinstance(story, str) and len(story) > LONGEST_STORY:
        return say("A story can have at most {most, number} characters.", most=LONGEST_STORY)
    return None if story or state.spoken else say("Stories are typed here. Write a line or two.")


def open_pairs(state: State) -> list[tuple[str, str]]:
    """The pairs of pool words that a story could still use. Each is listed one way round."""
    return [pair for pair, reason in _pairs(state).items() if reason is None]


def closed_words(state: State) -> dict[str, list[tuple[str, ...]]]:
    """For each reason, the single words and the pairs that it rules out for further stories."""
    usable = {word for pair in open_pairs(state) for word in pair}
    closed: dict[str, list[tuple[str, ...]]] = {}
    for pair, reason in _pairs(state).items():
        if reason and usable.issuperset(pair):
            closed.setdefault(reason, []).append(pair)
    for word in state.pool:
        if word not in usable:
            partners = (other for other in state.pool if other != word)
            lawful = any(_obeys_decree(state, (word, other)) for other in partners)
            reason = state.effect.text if state.effect and not lawful else _NO_PARTNER
            closed.setdefault(reason, []).append((word,))
    return closed


@dataclass(frozen=True)
class BeginStories(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        count = len(state.players)
        legal = sum(_obeys_decree(state, pair) for pair in combinations(state.pool, 2))
        if state.decree and legal < count:  # NW-20
            god = state.content.gods[state.decree.god]
            flow.tell(
                "lifted",
                say(
                    "These words leave too few stories, so the decree of {god} is lifted.",
                    god=god.name,
                ),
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
        pairs = {either for pair in open_pairs(state) for either in (pair, pair[::-1])}
        for first in state.pool:
            if partners := [word for word in state.pool if (first, word) in pairs]:
                branches[first] = {"second": one(partners)}
        words = {"first": one_then(branches)}
        if state.spoken:
            return [offer("place", say("Place your words"), words)]
        return [offer("tell", say("Tell your story"), words | story_field(state))]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        words = (move.text("first"), move.text("second"))
        story = Story(self.seat, words, None if state.spoken else move.text("story"))
        first, second = (state.content.words[word].text for word in words)
        flow.tell(
            "story",
            say(
                "{name} tells of the {first} and the {second}.",
                name=flow.name(self.seat),
                first=first,
                second=second,
            ),
            seat=self.seat,
        )
        if state.spoken:
            flow.then(Speak(self.seat))
        return replace(state, stories=(*state.stories, story))

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def lapse(self, state: State, flow: Flow) -> State:
        flow.tell(
            "silent", say("{name} tells no story.", name=flow.name(self.seat)), seat=self.seat
        )
        return replace(state, silent=(*state.silent, self.seat))

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if action.get("type") != ("place" if state.spoken else "tell"):
            if state.spoken:
                return say(
                    "It is your turn to put two words in the gaps, and tell your story aloud."
                )
            return say("It is your turn to put two words in the gaps, and write your story.")
        first, second = text_in(action, "first"), text_in(action, "second")
        if not (first and second):
            return say("Each of the two gaps needs a word.")
        if first not in state.pool or second not in state.pool:
            return say("Both words must come from the pool.")
        if first == second:
            return say("Each gap needs a different word.")
        pairs = _pairs(state)
        closed = pairs.get((first, second)) or pairs.get((second, first))
        return closed or why_not_story(state, action)


@dataclass(frozen=True)
class Speak(Turn[State]):
    def offers(self, state: State) -> Sequence[Offer]:
        return [offer("tell", say("Finish your story"), story_field(state))]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        return replace(state, stories=with_fields(state.stories, -1, text=move.text("story")))

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        """The story still counts, as its teller may have run out of time while speaking."""
        return {"type": "tell", "story": ""}

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return why_not_story(state, action) or say("Your words are placed. Now finish your story.")


def _pairs(state: State) -> dict[tuple[str, str], str | None]:
    """Each pair of pool words, one way round, with the reason if no story may use it."""
    pairs = _pairs_by_decree(state)
    told = (pair for story in state.stories for pair in (story.words, story.words[::-1]))
    return pairs | {pair: _TOLD_ALREADY for pair in told if pair in pairs}


@tracked
def _pairs_by_decree(state: State) -> dict[tuple[str, str], str | None]:
    reason = state.effect.text if state.effect else None
    return {p: None if _obeys_decree(state, p) else reason for p in combinations(state.pool, 2)}


def _obeys_decree(state: State, words: tuple[str, str]) -> bool:
    effect = state.effect
    if effect is None or effect.kind == "banish":
        return True
    return (effect.element in state.content.elements_of(words)) == (effect.kind == "require")
