"""What Genesia costs a server, beside the benchmark game: `python loadtests/genesia_cost.py`.

Games are played first, and their logs then replayed under the clock with every seat a person's.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, quantiles

from longtable.engine.diff import encode
from longtable.games.genesia import Genesia, travel
from longtable.games.genesia.state import LAST_AGE
from longtable.live.catalogue import Catalogue
from longtable.live.frames import Picture, patch_frames
from longtable.live.plugins import games_at
from longtable.table.records import Created, Record
from longtable.table.reducer import apply, new_table
from longtable.table.state import Rules
from longtable.testing.simulation import Match, PlayerKind

SEATS = 5
MOST_MOVES = 1000


@dataclass(frozen=True)
class Cost:
    """Of one move."""

    age: int
    milliseconds: float
    largest_view: int


def played(rules: Rules, kinds: list[PlayerKind], seed: str, thinking: list[float]) -> list[Record]:
    match = Match(rules, len(kinds), seed)
    while match.table.status == "playing" and match.moves < MOST_MOVES:
        began = time.process_time()
        seat, action = match.choose(kinds)
        thinking.append((time.process_time() - began) * 1000)
        match.play(seat, action)
    return match.log


def replayed(rules: Rules, log: list[Record]) -> Iterator[Cost]:
    # A live table would not find its routes already worked out.
    travel.forget_routes()
    created, *records = log
    assert isinstance(created, Created)
    before = Picture.of(rules, new_table(created))
    for record in records:
        began = time.process_time()
        after = Picture.of(rules, apply(rules, before.table, record))
        patch_frames(before, after)
        spent = (time.process_time() - began) * 1000
        if before.table.status == "playing":
            largest = max(len(encode(after.view(player))) for player in after.own)
            yield Cost(after.shared["game"].get("age", 0), spent, largest)
        before = after


def spread(milliseconds: list[float]) -> str:
    p99 = quantiles(milliseconds, n=100)[-1]
    return f"mean {mean(milliseconds):.2f} ms, p99 {p99:.2f} ms, of {len(milliseconds)}"


def line(title: str, costs: list[Cost]) -> str:
    largest = max(cost.largest_view for cost in costs)
    return f"{title}: {spread([c.milliseconds for c in costs])} moves; largest view {largest} bytes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", default="cost")
    args = parser.parse_args()
    playing, replaying = Catalogue().add(Genesia()), Catalogue().add(Genesia())
    relay = Catalogue().add(games_at(Path(__file__).with_name("relay.py"))[0])
    relay_seats: list[PlayerKind] = ["random"] * relay.game.min_seats
    genesia_costs: list[Cost] = []
    relay_costs: list[Cost] = []
    thinking: list[float] = []
    for number in range(max(args.games, 1)):
        seed = f"{args.seed}/{number}"
        genesia_costs += replayed(replaying, played(playing, ["bot"] * SEATS, seed, thinking))
        relay_costs += replayed(relay, played(relay, relay_seats, seed, []))
    print(line("Genesia, five players", genesia_costs))
    print(line("Genesia, last age only", [cost for cost in genesia_costs if cost.age == LAST_AGE]))
    print(line("Relay, four players", relay_costs))
    print(f"The bot, with making its view: {spread(thinking)}; slowest {max(thinking):.1f} ms")


if __name__ == "__main__":
    main()
