"""Moves and stories in a player's words, for reviews and lists of moves."""

from collections.abc import Iterable

from longtable.engine import Move, Quote, and_list
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.state import State, Story


def describe_move(state: State, move: Move) -> str | None:
    match move.type:
        case "give":
            return say("Give {words}", words=quoted_words(state, move.texts("words")))
        case "throw":
            return say("Throw away {words}", words=quoted_words(state, move.texts("words")))
        case "embellish":
            return say("Embellish the story")
        case "end":
            return say("Tell the ending")
        case "tell" | "place" if "first" in move.fields:
            return say(
                "Tell a story of {words}",
                words=quoted_words(state, (move.text("first"), move.text("second"))),
            )
        case "tell":
            return say("Tell the story")
        case "vote":
            return say(
                "Vote for the story of {words}",
                words=quoted_words(state, _chosen(state, move).words),
            )
        case "break_tie":
            return say(
                "Choose the story of {words}", words=quoted_words(state, _chosen(state, move).words)
            )
        case "back":
            return say("Back a change to the world")
        case "pick":
            return say("Choose a change to the world")
    return None


def voted_story(state: State, move: Move) -> Quote | None:
    if move.type != "vote":
        return None
    story = _chosen(state, move)
    # A story that was told aloud left only its two words.
    told = (story.text or "").strip() or say(
        "A story of {words}.", words=quoted_words(state, story.words)
    )
    return Quote(move.number("teller"), state.content.events[state.event].title, told)


def _chosen(state: State, move: Move) -> Story:
    return next(story for story in state.stories if story.teller == move.number("teller"))


def quoted_words(state: State, ids: Iterable[str]) -> str:
    return and_list(say("“{word}”", word=state.content.words[id].text) for id in ids)
