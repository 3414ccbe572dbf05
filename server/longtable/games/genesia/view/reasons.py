"""Why a seat cannot use what it sees, for a screen to say when that thing is tapped."""

from longtable.engine import ELSEWHERE, Reasons, Scene
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import battle
from longtable.games.genesia.rules.phases.attacks import why_not_in_attack
from longtable.games.genesia.rules.phases.draft import Choose, KeepObjective
from longtable.games.genesia.rules.phases.war import WarOrPeace
from longtable.games.genesia.rules.turn import PeopleTurn
from longtable.games.genesia.state import State

_KEEP_FIRST = {"open": {ELSEWHERE: say("Nothing happens on the map yet. First keep an objective.")}}
_DRAFT_FIRST = {"open": {ELSEWHERE: say("Nothing happens on the map yet. First finish the draft.")}}


def why_idle(scene: Scene[State], seat: int) -> str | None:
    if seat in scene.answers:
        return say("You have made your choice.")
    if type(scene.step) is WarOrPeace and not battle.fronts(scene.state, seat):
        return say("You have no attack to make, so only the others choose war or peace.")
    return None


def region_reasons(scene: Scene[State], seat: int) -> dict[str, Reasons]:
    step = scene.step
    if isinstance(step, PeopleTurn):
        return step.region_reasons(scene.state) if step.seat == seat else {}
    if isinstance(step, WarOrPeace):
        return {"open": why_not_in_attack(scene.state, seat)}
    if isinstance(step, KeepObjective):
        return _KEEP_FIRST
    if isinstance(step, Choose):
        return _DRAFT_FIRST
    return {}
