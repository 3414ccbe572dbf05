"""Relay on Longtable, boardgame.io and Colyseus in turn: medians, ratios and a chart.

It can also run another checkout of Longtable, to show what a change costs.
"""

import argparse
import math
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from loadtests.support import peers, targets
from loadtests.support.chart import Panel, bar_charts
from loadtests.support.flags import above_zero, checkout
from loadtests.support.report import figure, machine, percentile, print_header, print_row, spread
from loadtests.support.servers import (
    STORES,
    Deployment,
    behind_caddy,
    longtable,
    stock_uvicorn,
)
from loadtests.support.targets import SERVERS, TARGETS, USUAL_SERVERS, Measure, Medians
from loadtests.support.usage import Usage, allow_sockets

SEATS, TABLES, SPECTATORS = 4, 50, 1000
MOVES_A_TABLE, MOVES_BEFORE_A_CROWD = 500, 100
WARM_UP_CPU_SECONDS, SETTLING_SECONDS = 3, 1
FIRST_TABLES, MORE_TABLES = 250, 1000

Figures = dict[Measure, float]


@dataclass(frozen=True, slots=True)
class Contestant:
    driver: peers.Driver
    usage: Usage
    collect_garbage: Callable[[], None] = lambda: None


@contextmanager
def started(server: str, baseline: Path | None = None) -> Iterator[Contestant]:
    deployments: dict[str, Callable[[], AbstractContextManager[Deployment]]] = {
        **{store: partial(longtable, store) for store in STORES},
        "stock": stock_uvicorn,
        "one-node": partial(behind_caddy, 1),
        "three-nodes": partial(behind_caddy, 3),
        "baseline": partial(longtable, "redis", checkout=baseline),
    }
    if deployment := deployments.get(server):
        with deployment() as ours, peers.driver("longtable", ours.port) as driver:
            yield Contestant(driver, ours.usage)
    else:
        with peers.peer(server) as peer, peers.driver(server, peer.port) as driver:
            yield Contestant(driver, Usage(peer), peer.collect_garbage)


@dataclass(frozen=True, slots=True)
class Play:
    latencies: list[float]
    bytes: int
    updates: int
    seconds: float
    cpu_seconds: float
    """The driver's."""


def play(server: Contestant, moves: int, scale: float) -> tuple[Play, float]:
    """After a warm-up. Also returns the server's processor seconds a move."""
    # By processor time, so that a JIT has as long to learn however busy the machine is.
    warm = server.usage.cpu_seconds() + WARM_UP_CPU_SECONDS * scale
    while server.usage.cpu_seconds() < warm:
        server.driver.ask("play", seconds=0.25)
    before = server.usage.cpu_seconds()
    played = Play(**server.driver.ask("play", moves=math.ceil(moves * scale)))
    return played, (server.usage.cpu_seconds() - before) / len(played.latencies)


def many_tables(server: Contestant, scale: float) -> Figures:
    server.driver.ask("seat", count=TABLES)
    played, cost = play(server, MOVES_A_TABLE, scale)
    return {
        targets.THROUGHPUT: 1 / cost,
        targets.RATE: len(played.latencies) / played.seconds,
        targets.P50: percentile(played.latencies, 0.5),
        targets.P99: percentile(played.latencies, 0.99),
        targets.BYTES: played.bytes / played.updates,
        targets.DRIVER: 100 * played.cpu_seconds / played.seconds,
    }


def one_crowd(server: Contestant, scale: float) -> Figures:
    server.driver.ask("seat", count=1, spectators=SPECTATORS)
    played, cost = play(server, MOVES_BEFORE_A_CROWD, scale)
    return {targets.CROWD_CPU: 1000 * cost, targets.CROWD_P50: percentile(played.latencies, 0.5)}


def memory(server: Contestant, _scale: float) -> Figures:
    """The slope from 1,000 sockets to 5,000, so that no cost of starting up is counted."""

    def resident_after_seating(tables: int) -> int:
        server.driver.ask("seat", count=tables)
        server.collect_garbage()
        time.sleep(SETTLING_SECONDS)
        return server.usage.resident_bytes()

    before = resident_after_seating(FIRST_TABLES)
    grown = resident_after_seating(MORE_TABLES) - before
    return {targets.MEMORY: grown / 1000 / (MORE_TABLES * SEATS)}


WORKLOADS = {"tables": many_tables, "crowd": one_crowd, "memory": memory}

Runs = dict[Measure, dict[str, list[float]]]


def run(
    servers: list[str], workloads: list[str], repeats: int, scale: float, baseline: Path | None
) -> Runs:
    runs: Runs = defaultdict(lambda: defaultdict(list))
    for repeat in range(repeats):
        # A different server goes first each time, and every run has a fresh process.
        first = repeat % len(servers)
        for workload in workloads:
            for server in servers[first:] + servers[:first]:
                with started(server, baseline) as contestant:
                    figures = WORKLOADS[workload](contestant, scale)
                for measure, value in figures.items():
                    runs[measure][server].append(value)
                said = "; ".join(f"{m.name} {figure(value)}" for m, value in figures.items())
                print(f"{repeat + 1}/{repeats} {workload}, {server}: {said}", file=sys.stderr)
    return runs


def print_figures(runs: Runs, servers: list[str]) -> None:
    print_header("Work", "Figure", *(SERVERS[server] for server in servers))
    for measure, values in runs.items():
        print_row(measure.work, measure.name, *(spread(values[server]) for server in servers))


def print_ratios(medians: Medians) -> None:
    print_header("Server", "Work", "Figure", "Target", "Aim")
    for target in TARGETS:
        measure, figures = target.measure, medians.get(target.measure, {})
        if (ours := figures.get(target.server)) is not None:
            verdicts = (mark.judge(measure, ours, figures) for mark in (target.must, target.aim))
            print_row(SERVERS[target.server], measure.work, measure.name, *verdicts)


def print_costs_beside_baseline(medians: Medians) -> None:
    print_header("Server", "Work", "CPU a move, times the baseline's")
    for measure in (targets.THROUGHPUT, targets.CROWD_CPU):
        figures = medians.get(measure, {})
        for server, value in figures.items():
            if server != "baseline":
                ratio = value / figures["baseline"]
                cost = 1 / ratio if measure.more_is_better else ratio
                print_row(SERVERS[server], measure.work, cost)


def chart(medians: Medians, repeats: int) -> str:
    panels = [
        Panel(m.name, m.work, m.more_is_better, {SERVERS[s]: value for s, value in bars.items()})
        for m, bars in medians.items()
        if m.charted
    ]
    runs = f"Medians of {repeats} runs" if repeats > 1 else "One run"
    note = f"Longtable syncs each move to disk before showing it; the peers write nothing. {runs}."
    return bar_charts("One game on three servers", note, panels, ours="Longtable")


def main() -> None:
    parser = argparse.ArgumentParser("python -m loadtests.compare", description=__doc__)
    parser.add_argument("--servers", nargs="+", choices=SERVERS, default=USUAL_SERVERS)
    parser.add_argument(
        "--baseline",
        type=checkout,
        metavar="CHECKOUT",
        help="also run this checkout, from its .venv",
    )
    parser.add_argument("--workloads", nargs="+", choices=WORKLOADS, default=list(WORKLOADS))
    parser.add_argument("--repeats", type=above_zero(int), default=3)
    parser.add_argument(
        "--scale", type=above_zero(float), default=1, help="multiplies moves and warm-up"
    )
    parser.add_argument("--chart", type=Path, metavar="SVG", help="also draw the medians here")
    asked = parser.parse_args()
    if asked.baseline:
        asked.servers = list(dict.fromkeys([*asked.servers, "baseline"]))
    elif "baseline" in asked.servers:
        parser.error("name the baseline's checkout with --baseline")
    if asked.chart and not asked.chart.parent.is_dir():
        parser.error(f"there is no folder {asked.chart.parent} for the chart")
    allow_sockets((FIRST_TABLES + MORE_TABLES) * SEATS)
    setting = f"{machine()} {peers.versions()}"
    runs = run(asked.servers, asked.workloads, asked.repeats, asked.scale, asked.baseline)
    medians = {m: {s: median(values[s]) for s in asked.servers} for m, values in runs.items()}
    print(setting)
    print_figures(runs, asked.servers)
    if {"boardgame.io", "colyseus"} & set(asked.servers):
        print_ratios(medians)
    if asked.baseline:
        print_costs_beside_baseline(medians)
    if asked.chart:
        asked.chart.write_text(chart(medians, asked.repeats))


if __name__ == "__main__":
    main()
