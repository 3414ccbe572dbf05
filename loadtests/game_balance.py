"""Win rates in games between bots, by what `longtable simulate` cannot know of: objectives, say.

python -m loadtests.game_balance genesia --seats 4 --games 200
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from longtable.catalogue.catalogue import Catalogue
from longtable.games.genesia import Genesia
from longtable.games.genesia.content.measures import Measure, Thing
from longtable.games.genesia.rules import scoring
from longtable.games.genesia.rules.counting import count
from longtable.games.genesia.state import State as GenesiaState
from longtable.testing.simulation import Match
from longtable.testing.stats import rate

Cases = Iterator[tuple[str, int]]
"""From a game's first and last states: each thing that was so, and the seat that it was so for."""

_WAYS_TO_WIN: tuple[Thing, ...] = ("regions", "cities", "conquests", "inventions")


def genesia(first: GenesiaState, last: GenesiaState) -> Cases:
    for turn, people in enumerate(first.order, 1):
        seat, kept = last.seat_of(people), last.peoples[people].objectives.cards[0]
        met = scoring.is_met(last, people, last.content.objectives[kept])
        yield f"Opening turn {turn}", seat
        yield f"Objective {last.content.objectives[kept].name}, {'met' if met else 'missed'}", seat
    for thing in _WAYS_TO_WIN:
        counts = [count(last, people, Measure(thing)) for people in range(len(last.peoples))]
        if counts.count(max(counts)) == 1:
            yield f"Most {thing}", last.seat_of(counts.index(max(counts)))


CASES: dict[str, Callable[[Any, Any], Cases]] = {Genesia.id: genesia}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CASES)
    parser.add_argument("--seats", type=int, choices=range(2, 6), default=4)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", default="balance")
    args = parser.parse_args()
    rules = Catalogue.discover().rules_of(args.game)
    seen, won = Counter[str](), Counter[str]()
    for number in range(args.games):
        match = Match(rules, args.seats, f"{args.seed}/{number}")
        first, last = match.position.state, match.finish(["bot"] * args.seats).position
        assert last.result is not None
        for case, seat in CASES[args.game](first, last.state):
            seen[case] += 1
            won[case] += seat in last.result.winners
    print("| | Times | Wins | 95% interval |\n|---|---|---|---|")
    for case, times in sorted(seen.items()):
        if wins := rate(won[case], times):
            interval = f"{wins['low']:.0%} to {wins['high']:.0%}"
            print(f"| {case} | {times} | {wins['rate']:.0%} | {interval} |")


if __name__ == "__main__":
    main()
