"""How strong the bots are, and how well their chances of winning are calibrated.

python -m loadtests.bots duel genesia hard normal --games 30
python -m loadtests.bots duel world-eater hard normal --games 30 --seat 0
python -m loadtests.bots calibration genesia --seats 2 --games 100
python -m loadtests.bots openspiel --games 100 --simulations 100
"""

import argparse
import time
from collections import Counter
from statistics import fmean
from typing import Any

from loadtests.support.flags import above_zero
from loadtests.support.report import print_header, print_row
from longtable.catalogue.catalogue import rules_named
from longtable.engine.search import Budget
from longtable.table.bots import move_values, win_chances
from longtable.testing.simulation import Match
from longtable.testing.stats import rate

FOUR_IN_A_ROW = "tests/support/four_in_a_row.py"

_ONE_POSITION_IN = 5
_BANDS = ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1.01))


def duel(args: argparse.Namespace) -> None:
    """One player among rivals. Without --seat, it takes each seat in turn."""
    rules, results = rules_named(args.game)[0], Counter[str]()
    thinking: list[float] = []
    for number in range(args.games):
        seat = number % args.seats if args.seat is None else args.seat
        kinds = [args.player if each == seat else args.rival for each in range(args.seats)]
        match = Match(rules, args.seats, f"{args.seed}/{number}")
        while not (result := match.position.result):
            began = time.thread_time()
            mover, action = match.choose(kinds)
            if mover == seat:
                thinking.append(time.thread_time() - began)
            match.play(mover, action)
        results[_outcome(result.winners, seat)] += 1
    _print_results(f"{args.player} against {args.rival}", results)
    print(f"\nSeconds for a move: mean {fmean(thinking):.2f}, longest {max(thinking):.2f}.")


def openspiel(args: argparse.Namespace) -> None:
    """Four in a row against OpenSpiel's MCTS, with its solver and one random rollout a leaf."""
    import pyspiel

    rules, results = rules_named(FOUR_IN_A_ROW)[0], Counter[str]()
    game, budget = pyspiel.load_game("connect_four"), Budget(10**9, simulations=args.simulations)
    for number in range(args.games):
        match, state = Match(rules, 2, f"{args.seed}/{number}"), game.new_initial_state()
        seat, seed = number % 2, match.chance.below(2**31)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        # The exploration constant of 2 is the one in OpenSpiel's own example.
        rival = pyspiel.MCTSBot(game, rollouts, 2.0, args.simulations, 1000, True, seed, False)
        while not (result := match.position.result):
            mover = state.current_player()
            if mover == seat:
                column = move_values(rules, match.table, seat, None, budget)[0].action["column"]
            else:
                column = rival.step(state)
            match.play(mover, {"type": "drop", "column": column})
            state.apply_action(column)
        assert state.is_terminal() and (state.returns()[seat] > 0) == (seat in result.winners)
        results[_outcome(result.winners, seat)] += 1
    _print_results(f"The search against OpenSpiel, {args.simulations} simulations each", results)


def calibration(args: argparse.Namespace) -> None:
    """Of the seats that were given some chance in games between `normal` bots, how many won."""
    rules = rules_named(args.game)[0]
    given: list[tuple[int, float, bool]] = []
    results = Counter[str]()
    for number in range(args.games):
        match, seen = Match(rules, args.seats, f"{args.seed}/{number}"), []
        while not (result := match.position.result):
            if match.moves % _ONE_POSITION_IN == 0:
                seen.append(win_chances(rules, match.table, hindsight=True))
            match.play(*match.choose(["normal"] * args.seats))
        given += [(number, c, s in result.winners) for row in seen for s, c in enumerate(row)]
        results[_outcome(result.winners, 0)] += 1
    _print_results("Seat 0", results)
    print_header("Given", "Positions", "Games", "Mean given", "Won", "95% interval")
    for low, high in _BANDS:
        if band := [case for case in given if low <= case[1] < high]:
            _print_band(f"{low:.0%} to {min(high, 1):.0%}", band)


def _print_band(label: str, band: list[tuple[int, float, bool]]) -> None:
    won = fmean(case[2] for case in band)
    surprises: dict[int, float] = {}
    for game, _, is_win in band:
        surprises[game] = surprises.get(game, 0) + is_win - won
    # The positions of one game share its result, so the error is summed by game.
    half = 1.96 * sum(each**2 for each in surprises.values()) ** 0.5 / len(band)
    interval = f"{max(won - half, 0):.0%} to {min(won + half, 1):.0%}"
    mean = fmean(case[1] for case in band)
    print_row(label, len(band), len(surprises), f"{mean:.0%}", f"{won:.0%}", interval)


def _outcome(winners: tuple[int, ...], seat: int) -> str:
    return "won" if seat in winners else "lost" if winners else "drawn"


def _print_results(title: str, results: Counter[str]) -> None:
    wins: Any = rate(results["won"], results.total())
    interval = f"{wins['low']:.0%} to {wins['high']:.0%}"
    print_header("", "Won", "Drawn", "Lost", "Wins", "95% interval")
    counts = (results[outcome] for outcome in ("won", "drawn", "lost"))
    print_row(title, *counts, f"{wins['rate']:.0%}", interval)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run in (duel, calibration, openspiel):
        command = commands.add_parser(run.__name__, description=run.__doc__)
        command.set_defaults(run=run)
        command.add_argument("--games", type=above_zero(int), default=100)
        command.add_argument("--seed", default="benchmark")
        if run is openspiel:
            command.add_argument("--simulations", type=above_zero(int), default=100)
            continue
        command.add_argument("game", help="a game's id or path")
        command.add_argument("--seats", type=int, default=2)
        if run is duel:
            command.add_argument("player")
            command.add_argument("rival")
            command.add_argument("--seat", type=int)
    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
