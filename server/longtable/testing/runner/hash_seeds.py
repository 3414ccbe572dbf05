"""Playing the same moves in another Python, where sets of strings have another order."""

import ast
import hashlib
from collections.abc import Iterator
from typing import Any

import orjson

from longtable.catalogue.plugins import code_of
from longtable.table.state import Rules
from longtable.testing.checks.comparing import difference, observe
from longtable.testing.fault import Fault, Played, Trail
from longtable.testing.runner.trials import Trial, Trials
from longtable.testing.runner.workers import Worker
from longtable.testing.simulation import Match

_ADVICE = "The order of a set, and hash(), change each time Python starts: use sorted(...)."


def other_hash_seeds(rules: Rules) -> range:
    """A game that uses sets gets several seeds: half of all seeds give a pair the same order."""
    for file in code_of(type(rules.game)):
        for node in ast.walk(ast.parse(file.read_bytes())):
            name = getattr(node, "id", None) or getattr(node, "attr", None)
            if isinstance(node, ast.Set | ast.SetComp) or name in ("set", "frozenset", "keys"):
                return range(2, 8)
    return range(2, 3)


def compare(rules: Rules, twin: Worker, trial: Trial) -> Trial:
    """Replay the trial in `twin`. If they differ, return it cut there, with a fault."""
    trail = trial.trail
    ours, theirs = digests(rules, trail), twin.ask(digests, trail)
    if ours == theirs:
        return trial
    alike = next((n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b), None)
    length = min(len(ours), len(theirs)) if alike is None else alike
    short = Trail(trail.seats, trail.seed, trail.options, trail.moves[:length])
    found = difference(last_seen(rules, short), twin.ask(last_seen, short))
    field, how = found or ("state", "it does not do so every time")
    message = f"the same moves gave another game in another run of Python: {how}"
    fault = Fault("nondeterminism", message, field, _ADVICE)
    fault.trail = short
    return Trial(short, fault)


def digests(rules: Rules, trail: Trail) -> list[bytes]:
    return [hashlib.sha256(orjson.dumps(seen)).digest() for seen in _watch(rules, trail)]


def last_seen(rules: Rules, trail: Trail) -> Any:
    seen = _watch(rules, trail)
    return seen[-1] if len(seen) > len(trail.moves) else "a failure"


def _watch(rules: Rules, trail: Trail) -> list[Any]:
    """What is seen after the deal and after each move, for as long as they can be made."""
    seen: list[Any] = []
    played: list[Match] = []

    def mover(match: Match) -> Iterator[Played]:
        played.append(match)
        for move in trail.moves:
            seen.append(observe(rules, match.table))
            yield move

    if not Trials(rules).run(trail, mover, thorough=False).fault:
        seen.append(observe(rules, played[0].table))
    return seen
