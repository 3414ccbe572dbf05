"""Simulating games in parallel. Each has its own seed, so any core count gives the same result."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from typing import Any

from longtable.catalogue.catalogue import rules_named
from longtable.table.state import Rules
from longtable.testing.simulation import PlayerKind, play_out
from longtable.testing.stats import GameSummary

_LARGEST_BATCH = 50
_BATCHES_PER_JOB = 16


@cache
def rules_of(game: str) -> Rules:
    return rules_named(game)[0]


@dataclass(frozen=True, slots=True)
class Series:
    game: str
    """An id or a path, from which each process loads the rules."""
    kinds: Sequence[PlayerKind]
    seed: str
    options: Mapping[str, Any]

    def play(self, number: int) -> GameSummary:
        # Keep whatever the game prints out of the report on stdout.
        with redirect_stdout(sys.stderr):
            return play_out(rules_of(self.game), self.kinds, f"{self.seed}/{number}", self.options)

    def summaries(self, games: int, jobs: int | None = None) -> Iterator[GameSummary]:
        """The games in order. The pool forks now, before the caller can start a thread."""
        jobs = min(jobs or cores(), games)
        if jobs == 1:
            return map(self.play, range(games))
        # A fork starts at once with the game loaded, but only Linux makes one safely.
        context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        pool = ProcessPoolExecutor(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_DFL))
        batch = max(1, min(_LARGEST_BATCH, games // (jobs * _BATCHES_PER_JOB)))
        return _closing(pool, pool.map(self.play, range(games), chunksize=batch))


def _closing(pool: ProcessPoolExecutor, summaries: Iterator[GameSummary]) -> Iterator[GameSummary]:
    try:
        yield from summaries
    finally:
        pool.shutdown(cancel_futures=True)


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
