"""What a hinted move does for the seat's agenda."""

from collections.abc import Sequence

from longtable.engine import Move, listed
from longtable.games.newborn_world.state import State

_BY_TYPE = {
    "throw": "Redraw these words. They help none of the gods that you still need.",
    "back": "Back this change, or any that you like. An Apex counts for no agenda.",
    "pick": "Choose this change, or any that you like. An Apex counts for no agenda.",
    "embellish": "Here is a flourish. Change it as you like: it does not affect who wins.",
    "go_on": "Go on. Another era gives your gods three more chances to rise.",
    "end": "Here is an ending to start from. You have won, so tell it as you like.",
}


def explain_move(state: State, move: Move) -> str | None:
    match move.type:
        case "give":
            given = move.texts("words")
            return f"Give {_named(state, given)}. {_outcome(state, move.seat, given)}"
        case "tell" | "place" if "first" in move.fields:
            words = move.text("first"), move.text("second")
            return f"Use {_named(state, words)}. {_outcome(state, move.seat, words)}"
        case "tell":
            return "Here is a line to start from. Change it as you like."
        case "vote" | "break_tie":
            story = next(each for each in state.stories if each.teller == move.number("teller"))
            outcome = _outcome(state, move.seat, story.words)
            return f"Choose the story with {_named(state, story.words)}. {outcome}"
    return _BY_TYPE.get(move.type)


def _named(state: State, words: Sequence[str]) -> str:
    return listed(f"“{state.content.words[word].text}”" for word in words)


def _outcome(state: State, seat: int, words: Sequence[str]) -> str:
    power = state.content.raised_by(words)
    if power.id not in state.agenda_gods(seat):
        return f"The pair would raise {power.name}, who is not yours, but no other looks better."
    if power.id in state.ascended:
        return f"The pair would raise your god {power.name} again, which helps in a tie."
    return f"The pair would raise {power.name}, one of your own gods."
