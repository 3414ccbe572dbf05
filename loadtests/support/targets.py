"""What the comparison measures, and where Longtable is meant to stand beside its peers."""

from collections.abc import Mapping
from dataclasses import dataclass

from loadtests.support.report import figure

SERVERS = {
    "redis": "Longtable, Redis",
    "sqlite": "Longtable, SQLite",
    "boardgame.io": "boardgame.io",
    "colyseus": "Colyseus",
    "stock": "Longtable, Redis, stock uvicorn",
    "one-node": "One node behind Caddy",
    "three-nodes": "Three nodes behind Caddy",
    "baseline": "Baseline, Redis",
}
USUAL_SERVERS = ["redis", "sqlite", "boardgame.io", "colyseus"]


@dataclass(frozen=True, slots=True)
class Measure:
    work: str
    name: str
    more_is_better: bool = False
    charted: bool = True


THROUGHPUT = Measure("50 tables", "Moves per CPU second", more_is_better=True)
RATE = Measure("50 tables", "Moves a second", more_is_better=True, charted=False)
P50 = Measure("50 tables", "Median latency, ms")
P99 = Measure("50 tables", "p99 latency, ms")
BYTES = Measure("50 tables", "Bytes an update")
DRIVER = Measure("50 tables", "The driver's CPU, % of a core", charted=False)
CROWD_CPU = Measure("1,000 spectators", "CPU a move, ms")
CROWD_P50 = Measure("1,000 spectators", "Median latency, ms", charted=False)
MEMORY = Measure("5,000 sockets", "Memory a socket, kB")

Medians = Mapping[Measure, Mapping[str, float]]
"""By measure, then by server."""


@dataclass(frozen=True, slots=True)
class Mark:
    """So many times a peer's figure. With no peer named, whichever of the two did better."""

    times: float
    peer: str | None = None

    def judge(self, measure: Measure, ours: float, figures: Mapping[str, float]) -> str:
        peers = [self.peer] if self.peer else ["boardgame.io", "colyseus"]
        if not all(peer in figures for peer in peers):
            return "not run"
        peer = (max if measure.more_is_better else min)(peers, key=figures.__getitem__)
        if min(ours, figures[peer]) <= 0:
            return "lost in noise"
        ratio = ours / figures[peer]
        met = ratio >= self.times if measure.more_is_better else ratio <= self.times
        wanted = f"{'at least' if measure.more_is_better else 'at most'} {self.times:.3g}×"
        return f"{figure(ratio)}× {SERVERS[peer]} ({wanted}): {'met' if met else 'missed'}"


@dataclass(frozen=True, slots=True)
class Target:
    measure: Measure
    server: str
    must: Mark
    aim: Mark


TARGETS = (
    Target(THROUGHPUT, "redis", Mark(4.5, "boardgame.io"), Mark(1, "colyseus")),
    Target(P99, "redis", Mark(1 / 2, "boardgame.io"), Mark(1, "colyseus")),
    Target(CROWD_CPU, "redis", Mark(1, "colyseus"), Mark(1 / 2, "colyseus")),
    Target(THROUGHPUT, "sqlite", Mark(2, "boardgame.io"), Mark(4, "boardgame.io")),
    Target(BYTES, "redis", Mark(1 / 2, "boardgame.io"), Mark(1 / 4, "boardgame.io")),
    Target(MEMORY, "redis", Mark(1), Mark(1 / 2)),
)
