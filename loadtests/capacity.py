"""One node with thousands of tables of the real games, and then everyone reconnecting at once.

With a baseline, each has a node and tables of its own, and they take turns.
"""

import argparse
import asyncio
import math
import sys
import time
from collections import defaultdict
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

import uvloop

from loadtests.support.flags import above_zero, checkout
from loadtests.support.fleet import Fleet, Tally, a_few_at_a_time, all_current, fill
from loadtests.support.million import Measured, print_needs
from loadtests.support.recordings import Recording, real_games, real_games_of
from loadtests.support.report import figure, machine, percentile, print_header, print_row, spread
from loadtests.support.servers import ON_DISK, STORES, Deployment, longtable
from loadtests.support.tables import SEATS
from loadtests.support.usage import Usage, allow_sockets
from tests.support.processes import RedisServer

SOCKETS_A_TABLE = SEATS + 1
SPARE_MOVES = 20
"""Kept at each table for each repeat's reconnections."""
SETTLING_SECONDS = 3


@dataclass
class Contestant:
    name: str
    deployment: Deployment
    fleet: Fleet
    figures: dict[tuple[str, str], list[float]] = field(default_factory=lambda: defaultdict(list))
    """By stage and name, one for each repeat."""
    steady: list[Measured] = field(default_factory=list)

    def note(self, stage: str, figures: dict[str, float], tally: Tally) -> None:
        for name, value in {**figures, "Errors": tally.troubles.total()}.items():
            self.figures[stage, name].append(value)
        said = "; ".join(f"{name} {figure(value)}" for name, value in figures.items())
        print(f"{self.name}, {stage}: {said}; errors: {tally.errors}", file=sys.stderr)


async def stagger(fleet: Fleet, most: int, reserve: int) -> None:
    """Move each table on by a random amount, so that they are not all in their openings.

    They take turns, as a table that races through its moves saves fewer snapshots than people's.
    """
    random = Random(0)
    moves = [random.randint(0, max(0, min(most, t.moves_left - reserve))) for t in fleet.tables]
    for made in range(max(moves)):
        behind = [table for table, wanted in zip(fleet.tables, moves, strict=True) if wanted > made]
        await a_few_at_a_time(len(behind), lambda n: behind[n].hurry(1))  # noqa: B023


async def set_up(one: Contestant, recordings: list[Recording], asked: argparse.Namespace) -> None:
    fleet, tables = one.fleet, math.ceil(asked.sockets / SOCKETS_A_TABLE)
    try:
        print(f"{one.name}: seating {tables:,} tables...", file=sys.stderr)
        await fill(fleet, recordings, tables)
        print(f"{one.name}: playing their openings...", file=sys.stderr)
        reserve = asked.repeats * (math.ceil(asked.seconds / asked.interval) + SPARE_MOVES)
        await stagger(fleet, asked.head_start, reserve)
    except TimeoutError:
        held = sum(socket.current.is_set() for socket in fleet.sockets)
        sys.exit(f"The node got no further than {held:,} sockets: {fleet.tally.errors}.")
    print(f"{one.name}: errors while setting up: {fleet.tally.errors}", file=sys.stderr)


async def steady(one: Contestant, seconds: float, interval: float) -> None:
    fleet, deployment, redis = one.fleet, one.deployment, one.deployment.redis
    fleet.tally = tally = Tally()
    stored, sent = -_stored_bytes(redis), -sum(s.bytes_received for s in fleet.sockets)
    async with (
        fleet.playing(interval),
        deployment.usage.watch() as server,
        Usage(*deployment.nodes).watch() as node,
        Usage().watch() as driver,
    ):
        await asyncio.sleep(seconds)
    stored += _stored_bytes(redis)
    sent += sum(socket.bytes_received for socket in fleet.sockets)
    figures = {
        "CPU, % of a core": 100 * server.cores,
        "Moves a second": len(tally.everyone) / server.seconds,
        "Median latency, ms": percentile(tally.everyone, 0.5),
        "p99 latency, ms": percentile(tally.everyone, 0.99),
        "Peak memory, MB": server.peak_bytes / 1e6,
        "The driver's CPU, % of a core": 100 * driver.cores,
    }
    one.note("Steady play", figures, tally)
    if redis:
        rates = stored / server.seconds, sent / server.seconds
        in_redis = server.cores - node.cores
        one.steady.append(
            Measured(len(fleet.tables), node.cores, node.peak_bytes, in_redis, *rates)
        )


def _stored_bytes(redis: RedisServer | None) -> int:
    if not redis:
        return 0
    with redis.client() as client:
        return int(client.info("memory")["used_memory"])


async def reconnect(one: Contestant, stage: str, interval: float) -> None:
    """Every socket opens in the same instant, with no jitter, while moves go on falling due."""
    fleet, sockets = one.fleet, one.fleet.sockets
    fleet.tally = tally = Tally()
    async with fleet.playing(interval), one.deployment.usage.watch() as server:
        began = time.monotonic()
        for socket in sockets:
            socket.open()
        with suppress(TimeoutError):
            await all_current(socket for table in fleet.tables for socket in table.sockets[:SEATS])
            players = time.monotonic() - began
            await all_current(sockets)
        took = time.monotonic() - began
        missing = sum(not socket.current.is_set() for socket in sockets)
    figures = {
        "All current, s": took,
        "Players current, s": took if missing else players,
        "Sockets given up on": missing,
        "CPU, s": server.cpu_seconds,
    }
    one.note(stage, figures, tally)


async def take_turn(one: Contestant, asked: argparse.Namespace) -> None:
    """It begins and ends with every socket cut, so that the other has the machine to itself."""
    # A table replaces a host who has been away for long, and no move may be in flight then.
    for socket in one.fleet.sockets:
        socket.open()
    await all_current(one.fleet.sockets)
    await asyncio.sleep(SETTLING_SECONDS)
    one.fleet.cut()
    await reconnect(one, "Every socket is cut", asked.interval)
    await asyncio.sleep(SETTLING_SECONDS)
    await steady(one, asked.seconds, asked.interval)
    one.fleet.cut()
    one.deployment.nodes[0].restart()
    await reconnect(one, "The node is killed and is back", asked.interval)
    one.fleet.cut()


async def measure(deployments: dict[str, Deployment], asked: argparse.Namespace) -> None:
    contestants = []
    with ExitStack() as stack:
        for name, deployment in deployments.items():
            fleet = stack.enter_context(Fleet(deployment.port, as_browsers=asked.browsers))
            contestants.append(Contestant(name, deployment, fleet))
            recordings = real_games_of(asked.baseline) if name == "Baseline" else real_games()
            await set_up(contestants[-1], recordings, asked)
            fleet.cut()
        for _ in range(asked.repeats):
            for one in contestants:
                await take_turn(one, asked)
    report(contestants, asked)


def report(contestants: list[Contestant], asked: argparse.Namespace) -> None:
    ours = contestants[0]
    print(
        f"\n{len(ours.fleet.sockets):,} {'browser ' * asked.browsers}sockets at"
        f" {len(ours.fleet.tables):,} tables on {STORES[asked.store]}, a move a table every"
        f" {asked.interval:g} s."
    )
    ratio = ["Ratio"] if asked.baseline else []
    print_header("Stage", "Figure", *(one.name for one in contestants), *ratio)
    for key, values in ours.figures.items():
        theirs = [median(one.figures[key]) for one in contestants[1:]]
        ratios = (median(values) / each if each else math.nan for each in theirs)
        print_row(*key, *(spread(one.figures[key]) for one in contestants), *ratios)
    if ours.steady:
        print_needs(sorted(ours.steady, key=lambda run: run.node_cores)[len(ours.steady) // 2])


def main() -> None:
    parser = argparse.ArgumentParser("python -m loadtests.capacity", description=__doc__)
    flag = parser.add_argument
    flag("--sockets", type=above_zero(int), default=10_000, help="five to a table")
    flag("--seconds", type=above_zero(float), default=20, help="of steady play in each repeat")
    flag("--interval", type=above_zero(float), default=5, help="seconds between a table's moves")
    flag("--head-start", type=int, default=50, help="the most moves that a table makes first")
    flag("--store", choices=STORES, default="redis")
    flag("--browsers", action="store_true", help="greet and ping as they do")
    flag("--folder", type=Path, default=ON_DISK, help="where the store keeps its files")
    flag("--baseline", type=checkout, metavar="CHECKOUT", help="also run this checkout")
    flag("--repeats", type=above_zero(int), default=3)
    asked = parser.parse_args()
    if not asked.folder.is_dir():
        parser.error(f"{asked.folder} is not a folder")
    # The server keeps 1,000 files for other things, and a tenth of the rest from spectators.
    allow_sockets(asked.sockets, spare_files=1100 + asked.sockets // 9)
    print(machine())
    checkouts = {"This code": None} | ({"Baseline": asked.baseline} if asked.baseline else {})
    # A node's tables must stay loaded while it waits for its turn.
    flags = ["--idle-seconds", "3600"]
    with ExitStack() as stack:
        deployments = {
            name: stack.enter_context(
                longtable(asked.store, *flags, within=asked.folder, checkout=at)
            )
            for name, at in checkouts.items()
        }
        uvloop.run(measure(deployments, asked))


if __name__ == "__main__":
    main()
