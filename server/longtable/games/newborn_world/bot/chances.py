"""Each seat's chance of winning, from the gods that it has met and the events that are left."""

from longtable.engine import Scene, softmax_chances
from longtable.games.newborn_world.bot.weights import WEIGHTS
from longtable.games.newborn_world.content.cards import PLACES
from longtable.games.newborn_world.rules.ending import gods_met, leaders
from longtable.games.newborn_world.state import State


def win_chances(scene: Scene[State]) -> list[float]:
    state = scene.state
    if state.winners:
        return [float(seat in state.winners) for seat in state.seats]
    stage, rows = features(scene)
    return softmax_chances(WEIGHTS[stage], rows)


def features(scene: Scene[State]) -> tuple[str, list[list[float]]]:
    """The stage of the game, and what is measured of each seat. Each stage has its weights."""
    state = scene.state
    left = sum(era <= state.eras for era, _ in PLACES) - len(state.chronicle)
    ahead = leaders(state)
    rows: list[list[float]] = [
        [
            len(gods_met(state, seat)),
            len(gods_met(state, seat)) == len(state.agenda_gods(seat)),
            (seat in ahead) / len(ahead),
        ]
        for seat in state.seats
    ]
    return f"events left: {left if left < 3 else '3 to 5' if left < 6 else 'more'}", rows
