"""Why a seat cannot use what it sees, for a screen to say when that thing is tapped."""

from longtable.engine import Reasons, Scene
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.rules.apex import (
    NOT_BEST,
    BackChanges,
    Embellish,
    PickChange,
    apex_changes,
)
from longtable.games.newborn_world.rules.ending import TellEnding
from longtable.games.newborn_world.rules.events import EndEra
from longtable.games.newborn_world.rules.selection import (
    CORRUPTION_STAYS,
    THROWN_ALREADY,
    Select,
    corruption_cards,
)
from longtable.games.newborn_world.rules.storytelling import Speak, Tell
from longtable.games.newborn_world.rules.voting import (
    NOT_TIED,
    OWN_STORY,
    OWN_STORY_IN_A_TIE,
    BreakTie,
    Vote,
)
from longtable.games.newborn_world.state import State

_ANSWERED: dict[type, str] = {
    Select: say("You have given your words for this event."),
    Vote: say("You have cast your vote."),
    BackChanges: say("You have backed your changes."),
    EndEra: say("You have made your choice."),
}
_ASKED_OF_ANOTHER: dict[type, str] = {
    BreakTie: say("Only the first player breaks a tie."),
    PickChange: say("With no majority, only the first player chooses."),
    Embellish: say("Only the first player may add a flourish."),
    TellEnding: say("Only the winner tells the ending."),
}


def why_idle(scene: Scene[State], seat: int) -> str | None:
    state, step = scene.state, scene.step
    if seat in scene.answers:
        return _ANSWERED[type(step)]
    if isinstance(step, Tell | Speak) and step.seat != seat:
        if seat in state.silent:
            return say("Your time to tell a story of this event ran out.")
        if seat in state.tellers:
            return say("You have told your story of this event.")
        return say("It is not your turn yet. What you have prepared is saved.")
    if isinstance(step, BreakTie | PickChange | Embellish | TellEnding) and step.seat != seat:
        return _ASKED_OF_ANOTHER[type(step)]
    return None


def barred(scene: Scene[State], seat: int) -> Reasons:
    state, step = scene.state, scene.step
    reasons = dict.fromkeys(corruption_cards(state, seat), CORRUPTION_STAYS)
    if isinstance(step, Select) and state.players[seat].has_thrown:
        reasons["throw"] = THROWN_ALREADY
    elif isinstance(step, Vote) and seat in state.tellers:
        reasons[f"story.{seat}"] = OWN_STORY
    elif isinstance(step, BreakTie) and step.seat == seat:
        for teller in state.tellers:
            if teller not in step.tied.value:
                reasons[f"story.{teller}"] = OWN_STORY_IN_A_TIE if teller == seat else NOT_TIED
    elif isinstance(step, PickChange) and step.seat == seat:
        passed_over = (change for change in apex_changes(state) if change not in step.best)
        reasons |= dict.fromkeys(passed_over, NOT_BEST)
    return reasons
