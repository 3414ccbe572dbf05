"""Games played beforehand from a seed, so that a driver can repeat them without reading a view."""

import pickle
import subprocess
from dataclasses import dataclass
from pathlib import Path

import orjson

from loadtests.support.servers import python_of
from loadtests.support.tables import GAMES, SEATS
from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Action
from longtable.testing.simulation import Match

_SEEDS = 4


@dataclass(frozen=True, slots=True)
class Recording:
    game: str
    seed: str
    moves: list[tuple[int, bytes]]
    """A seat and the frame that it sends. The first is the deal."""

    @classmethod
    def of(cls, game: str, seed: str, moves: list[tuple[int, Action]]) -> "Recording":
        dealt = [(0, {"type": "table.start"}), *moves]
        frames = [
            (seat, orjson.dumps({"t": "act", "id": f"move-{number}", "action": action}))
            for number, (seat, action) in enumerate(dealt)
        ]
        return cls(game, seed, frames)


def real_games() -> list[Recording]:
    """Whole games of random moves, with the three games taking turns."""
    rules = Catalogue.discover().offered
    recordings = []
    for seed in map(str, range(_SEEDS)):
        for game in GAMES:
            match, moves = Match(rules[game], SEATS, seed), []
            while match.table.status == "playing":
                moves.append(match.choose(["random"] * SEATS))
                match.play(*moves[-1])
            recordings.append(Recording.of(game, seed, moves))
    return recordings


def real_games_of(checkout: Path) -> list[Recording]:
    """Those of another checkout, whose rules may differ."""
    program = (
        "import pickle, sys; from loadtests.support.recordings import real_games;"
        " pickle.dump(real_games(), sys.stdout.buffer)"
    )
    pickled = subprocess.check_output([python_of(checkout), "-c", program], cwd=checkout)
    recordings: list[Recording] = pickle.loads(pickled)
    return recordings


def relay(moves: int) -> Recording:
    marches = [(n % SEATS, {"type": "march", "slot": n % 6}) for n in range(moves)]
    return Recording.of("relay", "relay", [*marches])
