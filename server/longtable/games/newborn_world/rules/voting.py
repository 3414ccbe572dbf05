"""Voting, and the story that becomes true (NW-15 to NW-19, NW-27)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from longtable.engine import (
    LAPSE,
    Action,
    Chance,
    Flow,
    Lapse,
    Move,
    Offer,
    Secret,
    Together,
    Turn,
    offer,
    one,
)
from longtable.games.newborn_world.content.cards import ELEMENT_NAMES, God
from longtable.games.newborn_world.content.phrasebook import named, say
from longtable.games.newborn_world.rules.apex import BackChanges
from longtable.games.newborn_world.rules.storytelling import open_pairs
from longtable.games.newborn_world.state import Chapter, State, Story

OWN_STORY = say("You cannot vote for your own story.")
OWN_STORY_IN_A_TIE = say("You cannot break a tie in favour of your own story.")
NOT_TIED = say("Choose one of the stories that tied.")


@dataclass(frozen=True)
class Vote(Together[State]):
    def seats(self, state: State) -> range:
        return state.seats if len(state.stories) > 1 else range(0)

    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        others = [teller for teller in state.tellers if teller != seat]
        return [offer("vote", say("Vote for a story"), {"teller": one(others)})]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        if not moves:
            return _make_true(state, _unvoted(state, flow), flow)
        votes = Counter(move.number("teller") for move in moves.values())
        most = max(votes.values())
        tied = tuple(seat for seat in state.seats if votes[seat] == most)
        if len(tied) > 1:
            tied = tuple(seat for seat in tied if seat != state.first)
        if len(tied) == 1:
            return _make_true(state, _story_by(state, tied[0]), flow)
        flow.tell(
            "tie", say("The vote is tied, and {name} must decide.", name=flow.name(state.first))
        )
        others = [seat for seat in sorted(state.tellers) if seat != state.first]
        ties = tuple(
            tie for size in range(2, len(others) + 1) for tie in combinations(others, size)
        )
        flow.then(BreakTie(state.first, Secret(tied, among=ties, seen_by=(state.first,))))
        return state

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if action.get("type") != "vote":
            return say("The stories are told. Vote for the one that should be true.")
        if action.get("teller") not in state.tellers:
            return say("You can vote only for a story that was told.")
        return OWN_STORY if action["teller"] == seat else None


@dataclass(frozen=True)
class BreakTie(Turn[State]):
    tied: Secret[tuple[int, ...]]
    """Which stories tied says much about the ballots, so only the first player learns it."""

    def offers(self, state: State) -> Sequence[Offer]:
        return [offer("break_tie", say("Choose the true story"), {"teller": one(self.tied.value)})]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        return _make_true(state, _story_by(state, move.number("teller")), flow)

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "break_tie", "teller": chance.pick(self.tied.value)}

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if action.get("teller") == seat:
            return OWN_STORY_IN_A_TIE
        return NOT_TIED


def _story_by(state: State, teller: int) -> Story:
    return next(story for story in state.stories if story.teller == teller)


def _unvoted(state: State, flow: Flow) -> Story:
    """What comes true when there is no vote to count (NW-27)."""
    if len(state.stories) == 1:
        flow.tell("unopposed", say("Only one story was told, so there is no vote."))
        return state.stories[0]
    if state.stories:
        flow.tell("lot", say("Nobody voted, so a story is drawn by lot."))
        return flow.chance.pick(state.stories)
    flow.tell("lot", say("Nobody told a story, so two words are drawn by lot."))
    first, second = flow.chance.shuffled(flow.chance.pick(open_pairs(state)))
    return Story(None, (first, second), "")


def _make_true(state: State, story: Story, flow: Flow) -> State:
    if story.teller is None:
        first, second = (state.content.words[word].text for word in story.words)
        text = say("The {first} and the {second} come to pass, untold.", first=first, second=second)
    else:
        text = say("The story told by {name} becomes true.", name=flow.name(story.teller))
    flow.tell("true", text, seat=story.teller)
    power = state.content.raised_by(story.words)
    if isinstance(power, God):
        chapter = Chapter(state.event, state.passage, story, god=power.id)
        ascent = say("{god}, {title}, is ascendant.", god=power.name, title=power.title)
        flow.tell("ascent", ascent, god=power.id)
    else:
        chapter = Chapter(state.event, state.passage, story, apex=power.id)
        element, name = ELEMENT_NAMES[power.element], named(power.name)
        flow.tell(
            "apex",
            say("{element} reaches its Apex: {apex}.", element=element, apex=name),
            apex=power.id,
        )
        flow.then(BackChanges())
    unused = [word for word in state.pool if word not in story.words]
    return replace(
        state,
        chronicle=(*state.chronicle, chapter),
        discards=state.discards.plus(*unused),
        pool=(),
        stories=(),
        silent=(),
        decree=None,
    )
