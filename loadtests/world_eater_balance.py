"""How simulated games of The World Eater end: by seat count, quest and protagonist.

python -m loadtests.world_eater_balance --games 100 --seed balance
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import mean

from longtable.games.world_eater import WorldEater
from longtable.games.world_eater.state import State
from longtable.live.catalogue import Catalogue
from longtable.table.state import Rules
from longtable.testing.simulation import PLAYER_KINDS, Match, PlayerKind

ENDINGS = ("mastermind_slain", "summoned", "guard_slain", "draw")


@dataclass(frozen=True)
class Played:
    ending: str
    moves: int
    state: State


def play(rules: Rules, kinds: Sequence[PlayerKind], seed: str) -> Played:
    match = Match(rules, len(kinds), seed)
    while match.table.status == "playing":
        match.play(*match.choose(kinds))
    position = match.table.position
    assert position is not None and position.result is not None
    return Played(position.result.details["ending"], match.moves, position.state)


def row(label: str, games: Sequence[Played]) -> str:
    endings = Counter(game.ending for game in games)
    won = (endings["summoned"] + endings["guard_slain"]) / len(games)
    margin = 1.96 * sqrt(won * (1 - won) / len(games))
    cells = [
        label,
        len(games),
        f"{won:.1%} ± {100 * margin:.1f}",
        *(endings[ending] for ending in ENDINGS),
        f"{mean(game.state.round for game in games):.1f}",
        f"{mean(game.moves for game in games):.0f}",
    ]
    return f"| {' | '.join(map(str, cells))} |"


def report(games: Sequence[Played]) -> Iterable[str]:
    yield "| | Games | Mastermind wins | He dies | Summoned | Guard dies | Draws | Rounds | Moves |"
    yield "|---" * 9 + "|"
    yield row("All", games)
    groupings: list[Callable[[State], list[str]]] = [
        lambda state: [f"{len(state.hands)} seats"],
        lambda state: [state.quest.name],
        lambda state: [f"With {state.name(unit)}" for unit in state.protagonists],
    ]
    for labels_of in groupings:
        for label in sorted({label for game in games for label in labels_of(game.state)}):
            yield row(label, [game for game in games if label in labels_of(game.state)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="at each seat count")
    parser.add_argument("--seed", default="balance")
    parser.add_argument("--mastermind", choices=PLAYER_KINDS, default="bot")
    parser.add_argument("--guard", choices=PLAYER_KINDS, default="bot")
    args = parser.parse_args()
    rules = Catalogue().add(WorldEater())
    games = [
        play(rules, [args.mastermind, *[args.guard] * (seats - 1)], f"{args.seed}/{seats}/{number}")
        for seats in range(WorldEater.min_seats, WorldEater.max_seats + 1)
        for number in range(args.games)
    ]
    print(*report(games), sep="\n")


if __name__ == "__main__":
    main()
