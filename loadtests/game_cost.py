"""What each game's rules, offers, views and patches cost, without a store or a socket.

    python -m loadtests.game_cost --tables 20

Bots play whole games. Their logs are then replayed with a person in every seat, a move at each
table in turn, as on a busy server. Times are CPU time.
"""

import argparse
import gc
import tracemalloc
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import fmean, quantiles
from time import thread_time

from longtable.catalogue.catalogue import Catalogue
from longtable.engine.data.encoding import encode
from longtable.live.fanout.patches import patch_frames
from longtable.table.records import Created, Record
from longtable.table.reducer import apply, new_table
from longtable.table.state import Rules
from longtable.table.views.builder import Views
from longtable.testing.simulation import Match

Log = Sequence[Record]

COLUMNS = (
    "Game",
    "Seats",
    "Moves",
    "Move, mean ms",
    "p99",
    "Bot, mean ms",
    "p99",
    "Patch, mean bytes",
    "p99",
    "Largest view, bytes",
    "Table, kB",
)


def played(rules: Rules, seats: int, seed: str, decisions: list[float]) -> Log:
    match = Match(rules, seats, seed)
    while match.table.status == "playing":
        began = thread_time()
        seat, action = match.choose(["bot"] * seats)
        decisions.append(1000 * (thread_time() - began))
        match.play(seat, action)
    return match.log


def opened(rules: Rules, log: Log) -> Views:
    assert isinstance(log[0], Created)
    return Views.of(rules, new_table(log[0]))


def in_turn(logs: Sequence[Log]) -> Iterator[tuple[int, Record]]:
    for records in zip_longest(*(log[1:] for log in logs)):
        yield from ((table, record) for table, record in enumerate(records) if record)


def replay(rules: Rules, logs: Sequence[Log]) -> tuple[list[float], list[int], int]:
    """Each move's milliseconds, the size of each patch to a seat, and the largest view."""
    pictures = [opened(rules, log) for log in logs]
    moves: list[float] = []
    patches: list[int] = []
    largest = 0
    for table, record in in_turn(logs):
        before, began = pictures[table], thread_time()
        after = pictures[table] = before.after(apply(rules, before.table, record))
        frames = patch_frames(before, after)
        if before.table.status == "playing":
            moves.append(1000 * (thread_time() - began))
            patches += [len(frames[player]) for player in after.own]
            largest = max(largest, *(len(encode(after.view(player))) for player in after.own))
    return moves, patches, largest


def bytes_a_table(rules: Rules, logs: Sequence[Log]) -> float:
    """What a table holds two thirds through its game, with its views and its moves to undo."""
    tracemalloc.start()
    pictures = [opened(rules, log) for log in logs]
    for table, record in in_turn([log[: len(log) * 2 // 3] for log in logs]):
        pictures[table] = pictures[table].after(apply(rules, pictures[table].table, record))
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    pictures.clear()
    gc.collect()
    held -= tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / len(logs)


def spread(values: Sequence[float], places: int) -> list[str]:
    return [f"{value:,.{places}f}" for value in (fmean(values), quantiles(values, n=100)[-1])]


def row(game: str, seats: int | None, tables: int, seed: str) -> list[str]:
    rules = Catalogue.discover().rules_of(game)
    seats = seats or rules.game.max_seats
    decisions: list[float] = []
    logs = [played(rules, seats, f"{seed}/{table}", decisions) for table in range(tables)]
    # A new copy of the content, which can have cached nothing about these games.
    rules = Catalogue.discover().rules_of(game)
    gc.collect()
    gc.freeze()
    moves, patches, largest = replay(rules, logs)
    return [
        rules.game.title,
        str(seats),
        f"{len(moves):,}",
        *spread(moves, 2),
        *spread(decisions, 2),
        *spread(patches, 0),
        f"{largest:,}",
        f"{bytes_a_table(rules, logs[:4]) / 1000:.0f}",
    ]


def main() -> None:
    games = Catalogue.discover().offered
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=games, action="append", help="by default, every one")
    parser.add_argument("--seats", type=int, help="by default, as many as the game takes")
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--seed", default="cost")
    args = parser.parse_args()
    if args.tables < 1:
        parser.error("--tables must be at least 1")
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    for game in args.game or games:
        print("|", " | ".join(row(game, args.seats, args.tables, args.seed)), "|")


if __name__ == "__main__":
    main()
