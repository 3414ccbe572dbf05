"""The ways that a game ends."""

from typing import Literal

from longtable.engine import Flow
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.state import State

Ending = Literal["mastermind_slain", "guard_slain", "summoned", "draw"]


def finish(state: State, ending: Ending, flow: Flow) -> None:
    mastermind = state.name(state.content.mastermind)
    winners, text = {
        "mastermind_slain": (
            [*state.guard_seats],
            say("{mastermind} is dead. The Guard wins.", mastermind=mastermind),
        ),
        "guard_slain": (
            [MASTERMIND_SEAT],
            say("The Guard has fallen. {mastermind} wins.", mastermind=mastermind),
        ),
        "summoned": (
            [MASTERMIND_SEAT],
            say("The World Eater arrives. {mastermind} wins.", mastermind=mastermind),
        ),
        "draw": ([], say("The stars drift out of line, and neither side has won.")),
    }[ending]
    flow.tell("ending", text, ending=ending)
    flow.finish(winners, ending=ending, text=text)
