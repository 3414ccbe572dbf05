"""`longtable simulate`."""

import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import redirect_stdout
from typing import Annotated, Any

import orjson
import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from longtable.catalogue.plugins import function_at
from longtable.cli.failure import Failure
from longtable.engine import counted
from longtable.table.options import complete_options
from longtable.table.state import Rules
from longtable.testing.batches import Series, rules_of
from longtable.testing.simulation import PLAYER_KINDS, PlayerKind
from longtable.testing.stats import Stats

_CARDS_AT_EACH_END = 5
_PLAYERS = "“random”, “easy”, “normal” (or “bot”), “hard” or FILE.py:function"


def simulate(
    game: Annotated[str, typer.Argument(help="A game's id, or the path of its file or folder.")],
    seats: Annotated[int, typer.Option(help="Players in each game.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")],
    seed: Annotated[str, typer.Option(help="The same seed plays the same games.")] = "0",
    players: Annotated[
        str, typer.Option(help=f"{_PLAYERS}: one for all seats, or one each, with commas.")
    ] = "random",
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set a table option.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use.", show_default="all")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play games without a server, and report win rates, scores, length and card use."""
    with redirect_stdout(sys.stderr):
        rules = rules_of(game)
        kinds = _player_kinds(rules, seats, players)
    options = dict(_option(setting) for setting in option or ())
    complete_options(rules.game, options)
    stats = Stats(seats)
    summaries = Series(game, kinds, seed, options).summaries(games, jobs)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    quiet = not sys.stderr.isatty()
    try:
        with Progress(*columns, console=Console(stderr=True), transient=True, disable=quiet) as bar:
            for summary in bar.track(summaries, games, description="Playing"):
                stats.add(summary)
    except BrokenExecutor:
        raise Failure("A process that was playing died; “longtable check” may say why.") from None
    figures = stats.figures()
    print(orjson.dumps(figures).decode() if json else "\n".join(_report(rules, kinds, figures)))
    if stats.first_failure:
        unfinished = counted(stats.games - stats.finished, "game")
        raise Failure(f"{unfinished} did not finish; the first: {stats.first_failure}")


def _player_kinds(rules: Rules, seats: int, players: str) -> list[PlayerKind]:
    least, most = rules.game.min_seats, rules.game.max_seats
    if not least <= seats <= most:
        raise Failure(f"{rules.game.title} seats from {least} to {most} players, not {seats}.")
    kinds = [kind.strip() if ":" in kind else kind.strip().lower() for kind in players.split(",")]
    own = [kind for kind in kinds if kind not in PLAYER_KINDS]
    if len(kinds) not in (1, seats) or any(":" not in kind for kind in own):
        raise Failure(f"--players takes {_PLAYERS}, once or for each of the {seats} seats.")
    # Loaded now, so that a bad file is reported once and not by every game.
    for kind in own:
        function_at(kind)
    return kinds * (seats // len(kinds))


def _option(setting: str) -> tuple[str, str | int]:
    name, _, value = setting.partition("=")
    return name, int(value) if value.isascii() and value.isdigit() else value


def _report(rules: Rules, kinds: list[PlayerKind], figures: dict[str, Any]) -> Iterator[str]:
    yield f"{rules.game.title}: {figures['finished']} of {figures['games']} games finished."
    if not figures["finished"]:
        return
    yield "\nWins, with 95% confidence intervals"
    labels = [f"Seat {seat} ({kind})" for seat, kind in enumerate(kinds)]
    width = max(16, *map(len, [*labels, *figures["teams"]]))
    for seat, label in enumerate(labels):
        yield f"  {label:<{width}}{figures['wins'][seat]:>7}  {_rate(figures['win_rates'][seat])}"
    for name, team in figures["teams"].items():
        yield f"  {name:<{width}}{team['wins']:>7}  {_rate(team['win_rate'])}"
    if figures["losses"]:
        yield f"  {'Lost by all':<{width}}{figures['losses']:>7}"
    if figures["draws"] or not figures["losses"]:
        yield f"  {'Draws':<{width}}{figures['draws']:>7}"
    yield from _score_report(labels, figures["scores"], width)
    moves = figures["moves"]
    yield "\nMoves in a game"
    yield (
        "  Always {min}"
        if moves["min"] == moves["max"]
        else "  Mean {mean:.1f}, median {median}; four in five took {p10} to {p90};"
        " shortest {min}, longest {max}"
    ).format(mean=figures["mean_moves"], **moves)
    yield from _card_report(figures["cards"])


def _score_report(labels: list[str], scores: list[Any], width: int) -> Iterator[str]:
    rows = [(label, score) for label, score in zip(labels, scores, strict=True) if score]
    if not rows:
        return
    yield "\nMean score, with its 95% confidence interval"
    is_shared = len(scores) > 1 and all(score == scores[0] for score in scores)
    for label, score in [("Every seat", scores[0])] if is_shared else rows:
        spread = "{mean:>7.1f}  ({low:.1f} to {high:.1f}); lowest {min}, highest {max}"
        yield f"  {label:<{width}}{spread.format(**score)}"


def _card_report(cards: dict[str, Any]) -> Iterator[str]:
    used = [card for card in cards if cards[card]["uses"]]
    if not used:
        return
    # Rank by the confidence bound, so that a card seen only twice does not top the list.
    best = sorted(used, key=lambda card: -cards[card]["win_rate"]["low"])[:_CARDS_AT_EACH_END]
    rest = sorted(set(used) - set(best), key=lambda card: (cards[card]["win_rate"]["high"], card))
    most = sorted(used, key=lambda card: -cards[card]["uses"])[:_CARDS_AT_EACH_END]
    groups = {"Most used": most, "Best": best, "Worst": rest[:_CARDS_AT_EACH_END]}
    width = max(len(card) for group in groups.values() for card in group)
    yield "\nCards: moves that named each, and how often a seat that did so won (--json has all)"
    for title, group in groups.items():
        for place, card in enumerate(group):
            label = f"{'' if place else title:<11}{card:<{width}}"
            yield f"  {label}{cards[card]['uses']:>7}  {_rate(cards[card]['win_rate'])}"
    if unused := len(cards) - len(used):
        yield f"  Never named: {unused} of {counted(len(cards), 'card')}."


def _rate(rate: dict[str, float]) -> str:
    return f"{rate['rate']:>6.1%}  ({rate['low']:.1%} to {rate['high']:.1%})"
