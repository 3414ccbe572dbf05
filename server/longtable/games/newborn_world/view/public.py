"""What everyone sees of a game."""

from typing import Literal

from typing_extensions import TypedDict

from longtable.engine import Scene, tracked
from longtable.games.newborn_world.content.cards import EffectKind, Element
from longtable.games.newborn_world.rules.apex import BackChanges, Embellish, PickChange
from longtable.games.newborn_world.rules.ending import TellEnding, gods_met
from longtable.games.newborn_world.rules.events import EndEra
from longtable.games.newborn_world.rules.selection import Select
from longtable.games.newborn_world.rules.storytelling import Speak, Tell, closed_words
from longtable.games.newborn_world.rules.voting import BreakTie, Vote
from longtable.games.newborn_world.state import Chapter, State, Story

Phase = Literal[
    "select", "tell", "speak", "vote", "tie", "back", "pick", "embellish", "era", "ending", "over"
]

_PHASES: dict[type, Phase] = {
    Select: "select",
    Tell: "tell",
    Speak: "speak",
    Vote: "vote",
    BreakTie: "tie",
    BackChanges: "back",
    PickChange: "pick",
    Embellish: "embellish",
    EndEra: "era",
    TellEnding: "ending",
    type(None): "over",
}


class StoryView(TypedDict):
    teller: int | None
    """None if nobody told a story in time, and the words were drawn at random."""
    words: tuple[str, str]
    text: str | None


class ChapterView(TypedDict):
    event: str
    passage: str
    story: StoryView
    god: str | None
    apex: str | None
    changes: tuple[str, ...]
    embellishment: str


class DecreeView(TypedDict):
    god: str
    kind: EffectKind
    element: Element
    text: str
    lifted: bool


class BackingView(TypedDict):
    seat: int
    changes: tuple[str, ...]


class StandingView(TypedDict):
    agenda: str
    met: list[str]


class PublicView(TypedDict):
    phase: Phase
    eras: int
    spoken: bool
    number: int
    event: str
    passage: str
    first: int
    decree: DecreeView | None
    corruption: list[int]
    pool: tuple[str, ...]
    closed: dict[str, list[tuple[str, ...]]]
    """For each reason, the single words and the pairs that it rules out for further stories."""
    closed_reasons: list[tuple[str, str]]
    """Each key of `closed`, which is always English, with that reason in the viewer's language."""
    stories: list[StoryView]
    silent: tuple[int, ...]
    """Seats whose time to tell a story of this event ran out."""
    backing: list[BackingView]
    chronicle: list[ChapterView]
    standings: list[StandingView]
    winners: tuple[int, ...]
    ending: str | None
    """None until it is told, and for good if its time ran out."""


def public_view(scene: Scene[State]) -> PublicView:
    state = scene.state
    backing = scene.answers.values() if isinstance(scene.step, BackChanges) else ()
    closed = closed_words(state) if isinstance(scene.step, Tell | Speak) else {}
    return {
        "phase": _PHASES[type(scene.step)],
        "eras": state.eras,
        "spoken": state.spoken,
        "number": state.number,
        "event": state.event,
        "passage": state.passage,
        "first": state.first,
        "decree": _decree(state),
        "corruption": [player.corruption for player in state.players],
        "pool": state.pool,
        "closed": {str(reason): sets for reason, sets in closed.items()},
        "closed_reasons": [(str(reason), reason) for reason in closed],
        "stories": [_story(story) for story in state.stories],
        "silent": state.silent,
        "backing": [{"seat": move.seat, "changes": move.texts("changes")} for move in backing],
        "chronicle": _chronicle(state),
        "standings": [_standing(state, seat) for seat in state.seats if state.winners],
        "winners": state.winners,
        "ending": state.ending,
    }


def _decree(state: State) -> DecreeView | None:
    if state.decree is None:
        return None
    effect = state.content.gods[state.decree.god].effect
    return {
        "god": state.decree.god,
        "kind": effect.kind,
        "element": effect.element,
        "text": effect.text,
        "lifted": state.decree.lifted,
    }


def _story(story: Story) -> StoryView:
    return {"teller": story.teller, "words": story.words, "text": story.text}


@tracked
def _chronicle(state: State) -> list[ChapterView]:
    return [*map(_chapter, state.chronicle)]


def _chapter(chapter: Chapter) -> ChapterView:
    return {
        "event": chapter.event,
        "passage": chapter.passage,
        "story": _story(chapter.story),
        "god": chapter.god,
        "apex": chapter.apex,
        "changes": chapter.changes,
        "embellishment": chapter.embellishment,
    }


def _standing(state: State, seat: int) -> StandingView:
    return {"agenda": state.players[seat].agenda.cards[0], "met": gods_met(state, seat)}
