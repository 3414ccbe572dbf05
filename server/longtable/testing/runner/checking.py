"""The whole suite in one call, for `longtable check` and for an author's own tests."""

from os import PathLike, fspath

from longtable.catalogue.catalogue import rules_named
from longtable.table.state import Rules
from longtable.testing.fault import Fault
from longtable.testing.runner.search import Findings, search
from longtable.testing.runner.workers import Worker

SECONDS = 12.0


def check(game: str | PathLike[str], *, seconds: float = SECONDS, seed: str = "") -> list[Findings]:
    """Check each game at that path, or the one installed under that id.

    It looks for about `seconds`, and raises a `Fault` with the shortest sequence of moves found.
    """
    __tracebackhide__ = True  # For pytest: the fault is in the game, and says where.
    named = fspath(game)
    findings: list[Findings] = []
    try:
        with Worker(named, 0, hash_seed=1) as first:
            games = first.ask(_count_games, named)
            findings.append(first.ask(search, named, 0, seconds, seed))
        for number in range(1, games):
            with Worker(named, number, hash_seed=1) as worker:
                findings.append(worker.ask(search, named, number, seconds, seed))
    except Fault as fault:
        raise fault.with_traceback(None) from None
    return findings


def _count_games(_: Rules, game: str) -> int:
    return len(rules_named(game))
