"""The ways that a game ends."""

from typing import Literal

from longtable.engine import Flow
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.state import State

Ending = Literal["mastermind_slain", "guard_slain", "summoned", "draw"]


def finish(state: State, ending: Ending, flow: Flow) -> None:
    mastermind = state.name(state.content.mastermind)
    winners, text = {
        "mastermind_slain": ([*state.guard_seats], f"{mastermind} is dead. The Guard wins."),
        "guard_slain": ([MASTERMIND_SEAT], f"The Guard has fallen. {mastermind} wins."),
        "summoned": ([MASTERMIND_SEAT], f"The World Eater arrives. {mastermind} wins."),
        "draw": ([], "The stars drift out of line, and neither side has won."),
    }[ending]
    flow.tell("ending", text, ending=ending)
    flow.finish(winners, ending=ending, text=text)
