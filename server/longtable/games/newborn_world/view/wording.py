"""Moves and stories in a player's words, for reviews and lists of moves."""

from collections.abc import Iterable

from longtable.engine import Move, Quote, listed
from longtable.games.newborn_world.state import State, Story


def describe_move(state: State, move: Move) -> str | None:
    match move.type:
        case "give":
            return f"Give {_words(state, move.texts('words'))}"
        case "throw":
            return f"Throw away {_words(state, move.texts('words'))}"
        case "embellish":
            return "Embellish the story"
        case "end":
            return "Tell the ending"
        case "tell" | "place" if "first" in move.fields:
            return f"Tell a story of {_words(state, (move.text('first'), move.text('second')))}"
        case "tell":
            return "Tell the story"
        case "vote":
            return f"Vote for the story of {_words(state, _chosen(state, move).words)}"
        case "break_tie":
            return f"Choose the story of {_words(state, _chosen(state, move).words)}"
        case "back":
            return "Back a change to the world"
        case "pick":
            return "Choose a change to the world"
    return None


def voted_story(state: State, move: Move) -> Quote | None:
    if move.type != "vote":
        return None
    story = _chosen(state, move)
    # A story that was told aloud left only its two words.
    told = (story.text or "").strip() or f"A story of {_words(state, story.words)}."
    return Quote(move.number("teller"), state.content.events[state.event].title, told)


def _chosen(state: State, move: Move) -> Story:
    return next(story for story in state.stories if story.teller == move.number("teller"))


def _words(state: State, ids: Iterable[str]) -> str:
    return listed(f"“{state.content.words[id].text}”" for id in ids)
