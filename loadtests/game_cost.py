"""What each game's rules, offers, views and patches cost, without a store or a socket.

    python -m loadtests.game_cost --tables 20

Bots play whole games. Their logs are then replayed with a person connected in every seat, a move at
each table in turn, as on a busy server. Times are CPU time.
"""

import argparse
import gc
import subprocess
import tracemalloc
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from statistics import fmean, median, quantiles
from time import thread_time

from loadtests.support.flags import above_zero, checkout
from loadtests.support.report import print_header, print_row, spread
from loadtests.support.servers import python_of
from longtable.catalogue.catalogue import Catalogue
from longtable.engine.data.encoding import encode
from longtable.live.fanout.patches import patch_frames
from longtable.table import outcomes
from longtable.table.records import Created, Record
from longtable.table.reducer import new_table
from longtable.table.state import Rules
from longtable.table.views.builder import Reader, Views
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
    return Views(rules, new_table(log[0]))


def after_move(before: Views, record: Record, is_brief: bool) -> Views:
    table = outcomes.replay(before.rules, before.table, record)
    return before.after(table, [Reader(player.id, is_brief) for player in table.players])


def in_turn(logs: Sequence[Log]) -> Iterator[tuple[int, Record]]:
    for records in zip_longest(*(log[1:] for log in logs)):
        yield from ((table, record) for table, record in enumerate(records) if record)


def replay(rules: Rules, logs: Sequence[Log], is_brief: bool) -> tuple[list[float], list[int], int]:
    """Each move's milliseconds, the size of each patch to a seat, and the largest view."""
    views = [opened(rules, log) for log in logs]
    moves: list[float] = []
    patches: list[int] = []
    largest = 0
    for table, record in in_turn(logs):
        before, began = views[table], thread_time()
        after = views[table] = after_move(before, record, is_brief)
        frames = patch_frames(before, after)
        if before.table.status == "playing":
            moves.append(1000 * (thread_time() - began))
            patches += [len(frames[player]) for player in after.own]
            largest = max(largest, *(len(encode(after.view(player))) for player in after.own))
    return moves, patches, largest


def bytes_a_table(rules: Rules, logs: Sequence[Log]) -> float:
    """What a table holds two thirds through its game, with its views and its moves to undo."""
    tracemalloc.start()
    views = [opened(rules, log) for log in logs]
    for table, record in in_turn([log[: len(log) * 2 // 3] for log in logs]):
        views[table] = after_move(views[table], record, is_brief=True)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    views.clear()
    gc.collect()
    held -= tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / len(logs)


def mean_and_p99(values: Sequence[float], places: int) -> list[str]:
    return [f"{value:,.{places}f}" for value in (fmean(values), quantiles(values, n=100)[-1])]


def row(game: str, seats: int | None, tables: int, seed: str, is_brief: bool = True) -> list[str]:
    rules = Catalogue.discover().rules_of(game)
    seats = seats or rules.game.max_seats
    decisions: list[float] = []
    logs = [played(rules, seats, f"{seed}/{table}", decisions) for table in range(tables)]
    # A new copy of the content, which can have cached nothing about these games.
    rules = Catalogue.discover().rules_of(game)
    gc.collect()
    gc.freeze()
    moves, patches, largest = replay(rules, logs, is_brief)
    return [
        rules.game.title,
        str(seats),
        f"{len(moves):,}",
        *mean_and_p99(moves, 2),
        *mean_and_p99(decisions, 2),
        *mean_and_p99(patches, 0),
        f"{largest:,}",
        f"{bytes_a_table(rules, logs[:4]) / 1000:.0f}",
    ]


def baseline_row(baseline: Path, game: str, asked: argparse.Namespace) -> list[str]:
    flags = ["--game", game, "--tables", str(asked.tables), "--seed", asked.seed]
    flags += ["--seats", str(asked.seats)] if asked.seats else []
    command = [str(python_of(baseline)), "-m", "loadtests.game_cost", *flags]
    printed = subprocess.check_output(command, cwd=baseline, encoding="utf-8")
    return printed.splitlines()[-1].strip("| ").split(" | ")


def compare(game: str, asked: argparse.Namespace) -> None:
    """Each code plays its own rules, so their games differ in length."""
    runs = [
        (
            baseline_row(asked.baseline, game, asked),
            row(game, asked.seats, asked.tables, asked.seed),
            row(game, asked.seats, asked.tables, asked.seed, is_brief=False),
        )
        for _ in range(asked.repeats)
    ]
    cost, moves = COLUMNS.index("Move, mean ms"), COLUMNS.index("Moves")
    theirs, pages, programs = ([float(run[n][cost]) for run in runs] for n in range(3))
    ratios = (median(ours) / median(theirs) for ours in (pages, programs))
    lengths = f"{runs[0][0][moves]} and {runs[0][1][moves]}"
    print_row(runs[0][1][0], lengths, *map(spread, (theirs, pages, programs)), *ratios)


def main() -> None:
    games = Catalogue.discover().offered
    parser = argparse.ArgumentParser(description=__doc__)
    flag = parser.add_argument
    flag("--game", choices=games, action="append", help="by default, every one")
    flag("--seats", type=int, help="by default, as many as the game takes")
    flag("--tables", type=above_zero(int), default=20)
    flag("--seed", default="cost")
    flag("--programs", action="store_true", help="build whole views, and not a page's brief ones")
    flag("--baseline", type=checkout, metavar="CHECKOUT", help="compare a move with its cost there")
    flag("--repeats", type=above_zero(int), default=3, help="with --baseline")
    asked = parser.parse_args()
    if asked.baseline:
        costs = (
            "Baseline, ms",
            "Pages, ms",
            "Programs, ms",
            "Pages ÷ baseline",
            "Programs ÷ baseline",
        )
        print_header("Game", "Moves, there and here", *costs)
    else:
        print_header(*COLUMNS)
    for game in asked.game or games:
        if asked.baseline:
            compare(game, asked)
        else:
            print_row(*row(game, asked.seats, asked.tables, asked.seed, not asked.programs))


if __name__ == "__main__":
    main()
