"""Fits the weights of a bundled game's evaluation to games between its `normal` bots.

python scripts/fit_chances.py genesia --seats 2 2 3 4 --games 400 --scores

It rewrites the game's bot/weights.py. Run it after a change to the rules, the cards or the bot.
"""

import argparse
import importlib
import textwrap
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from longtable.catalogue.catalogue import rules_named
from longtable.table.state import Rules
from longtable.testing.simulation import Match

Array = NDArray[np.float64]

_ONE_POSITION_IN = 3
_PENALTY = 2.0
"""Pulls each weight towards 0, in units of games and of the feature's spread."""
_POINTS_PENALTY = 4000
"""With --scores, each feature is a guess in points, and this pulls its weight towards 1."""


@dataclass(frozen=True)
class Case:
    """One position, with a row for each side, and how its game ended."""

    rows: Array
    won: Array
    scores: Array | None
    weight: float
    """The positions of one game and stage share a weight of 1, as they share an outcome."""


def play(
    rules: Rules, chances: ModuleType, seats: int, seed: str, by_scores: bool
) -> dict[str, list[Case]]:
    match, seen = Match(rules, seats, seed), defaultdict(list)
    while not (result := match.position.result):
        if not match.chance.below(_ONE_POSITION_IN):
            stage, rows = chances.features(match.position.scene(None))
            seen[stage].append(np.array(rows, dtype=float))
        match.play(*match.choose(["normal"] * seats))
    # Where two teams play, their rows are those of seats 0 and 1.
    sides = len(rows)
    won = np.array([side in result.winners for side in range(sides)], dtype=float)
    # A draw is half a win for each side, as it is to the search.
    won = won if result.winners else np.ones(sides)
    scores = np.array(result.details["scores"], dtype=float) if by_scores else None
    return {
        stage: [Case(rows, won / won.sum(), scores, 1 / len(found)) for rows in found]
        for stage, found in seen.items()
    }


def fit(cases: list[Case]) -> Array:
    """Weights under which a softmax of each side's sum gives its chance of winning."""
    rows = np.vstack([case.rows - case.rows.mean(axis=0) for case in cases])
    weights = np.concatenate([np.full(len(case.rows), case.weight) for case in cases])
    identity = np.eye(rows.shape[1])
    if cases[0].scores is None:
        return _logistic(cases, identity, _PENALTY * np.diag(rows.var(axis=0) + 1e-3))
    # A score says more than a win does, so fit the scores, and then only their scale to the wins.
    scores = np.concatenate([c.scores - c.scores.mean() for c in cases if c.scores is not None])
    weighted = rows.T * weights
    missed = weighted @ (scores - rows.sum(axis=1))
    points = 1 + np.linalg.solve(weighted @ rows + _POINTS_PENALTY * identity, missed)
    return _logistic(cases, points[:, None], np.array([[1e-6]]))


def _logistic(cases: list[Case], basis: Array, penalty: Array) -> Array:
    """Conditional logistic regression by Newton's method, on the features times `basis`."""
    fitted = np.zeros(basis.shape[1])
    for _ in range(8):
        gradient, curvature = -penalty @ fitted, penalty.copy()
        for case in cases:
            rows = case.rows @ basis
            odds = np.exp(rows @ fitted - (rows @ fitted).max())
            chances = odds / odds.sum()
            centred = rows - chances @ rows
            gradient += case.weight * (case.won @ centred)
            curvature += case.weight * (centred.T * chances) @ centred
        fitted += np.linalg.solve(curvature, gradient)
    return basis @ fitted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--seats", type=int, nargs="+", required=True, help="taken in turn")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--scores", action="store_true", help="predict the final scores first")
    args = parser.parse_args()
    rules = rules_named(args.game)[0]
    chances = importlib.import_module(f"{type(rules.game).__module__}.bot.chances")
    cases: dict[str, list[Case]] = defaultdict(list)
    for number in range(args.games):
        seats = args.seats[number % len(args.seats)]
        for stage, found in play(rules, chances, seats, f"fit/{number}", args.scores).items():
            cases[stage] += found
    command = f"{args.game} --seats {' '.join(map(str, args.seats))} --games {args.games}"
    command += " --scores" * args.scores
    lines = [
        f'"""Written by `scripts/fit_chances.py {command}`."""\n',
        "# fmt: off",
        "WEIGHTS: dict[str, tuple[float, ...]] = {",
    ]
    for stage in sorted(cases):
        weights = ", ".join(f"{round(weight, 4) + 0:.3g}" for weight in fit(cases[stage]))
        lines += [
            f'    "{stage}": (',
            *textwrap.wrap(f"{weights},", 100, initial_indent=8 * " ", subsequent_indent=8 * " "),
            "    ),",
        ]
    Path(str(chances.__file__)).with_name("weights.py").write_text("\n".join([*lines, "}\n"]))


if __name__ == "__main__":
    main()
