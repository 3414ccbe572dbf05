"""What a hinted move does for the seat's agenda."""

from collections.abc import Sequence

from longtable.engine import Move, joined
from longtable.games.newborn_world.content.phrasebook import named, say
from longtable.games.newborn_world.state import State
from longtable.games.newborn_world.view.wording import quoted_words

_BY_TYPE = {
    "throw": say("Redraw these words. They help none of the gods that you still need."),
    "back": say("Back this change, or any that you like. An Apex counts for no agenda."),
    "pick": say("Choose this change, or any that you like. An Apex counts for no agenda."),
    "embellish": say("Here is a flourish. Change it as you like: it does not affect who wins."),
    "go_on": say("Go on. Another era gives your gods three more chances to rise."),
    "end": say("Here is an ending to start from. You have won, so tell it as you like."),
}


def explain_move(state: State, move: Move) -> str | None:
    match move.type:
        case "give":
            given = move.texts("words")
            return joined(
                [
                    say("Give {words}.", words=quoted_words(state, given)),
                    _outcome(state, move.seat, given),
                ]
            )
        case "tell" | "place" if "first" in move.fields:
            words = move.text("first"), move.text("second")
            return joined(
                [
                    say("Use {words}.", words=quoted_words(state, words)),
                    _outcome(state, move.seat, words),
                ]
            )
        case "tell":
            return say("Here is a line to start from. Change it as you like.")
        case "vote" | "break_tie":
            story = next(each for each in state.stories if each.teller == move.number("teller"))
            outcome = _outcome(state, move.seat, story.words)
            return joined(
                [
                    say("Choose the story with {words}.", words=quoted_words(state, story.words)),
                    outcome,
                ]
            )
    return _BY_TYPE.get(move.type)


def _outcome(state: State, seat: int, words: Sequence[str]) -> str:
    power = state.content.raised_by(words)
    name = named(power.name)
    if power.id not in state.agenda_gods(seat):
        return say(
            "The pair would raise {god}, who is not yours, but no other looks better.", god=name
        )
    if power.id in state.ascended:
        return say("The pair would raise your god {god} again, which helps in a tie.", god=name)
    return say("The pair would raise {god}, one of your own gods.", god=name)
