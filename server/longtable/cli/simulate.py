"""`longtable simulate`."""

import os
import sys
from pathlib import Path
from typing import Annotated, cast

import orjson
import typer
from rich.console import Console
from rich.progress import track

from longtable.cli.failure import Failure
from longtable.engine import counted
from longtable.live.catalogue import Catalogue
from longtable.live.plugins import games_at
from longtable.table.state import Rules
from longtable.testing.simulation import PLAYER_KINDS, PlayerKind, Tally, play_out


def simulate(
    game: Annotated[str, typer.Argument(help="A game's id, or the path of its file or folder.")],
    seats: Annotated[int, typer.Option(help="Players in each game.")],
    games: Annotated[int, typer.Option(min=1, help="How many games to play.")],
    seed: Annotated[str, typer.Option(help="The same seed plays the same games.")] = "0",
    players: Annotated[
        str, typer.Option(help="“bot” or “random”: one for all seats, or one each, with commas.")
    ] = "random",
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Set a table option.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Play games without a server, and count how they end."""
    rules = _find(game)
    kinds = _player_kinds(rules, seats, players)
    options = dict(_option(setting) for setting in option or ())
    tally = Tally(seats)
    progress = Console(stderr=True)
    for number in track(
        range(games), "Playing", console=progress, transient=True, disable=not sys.stderr.isatty()
    ):
        tally.add(play_out(rules, kinds, f"{seed}/{number}", options))
    print(orjson.dumps(tally.figures()).decode() if json else _report(rules, kinds, tally))
    if tally.first_failure:
        unfinished = counted(tally.games - tally.finished, "game")
        raise Failure(f"{unfinished} did not finish; the first: {tally.first_failure}")


def _find(game: str) -> Rules:
    catalogue = Catalogue.discover()
    if game not in catalogue.offered and os.access(game, os.F_OK):
        return catalogue.add(games_at(Path(game))[0])
    return catalogue.rules_of(game)


def _player_kinds(rules: Rules, seats: int, players: str) -> list[PlayerKind]:
    least, most = rules.game.min_seats, rules.game.max_seats
    if not least <= seats <= most:
        raise Failure(f"{rules.game.title} seats from {least} to {most} players, not {seats}.")
    kinds = [kind.strip().lower() for kind in players.split(",")]
    if len(kinds) not in (1, seats) or any(kind not in PLAYER_KINDS for kind in kinds):
        raise Failure(f"--players takes “bot” or “random”, once or for each of the {seats} seats.")
    return cast(list[PlayerKind], kinds * (seats // len(kinds)))


def _option(setting: str) -> tuple[str, str | int]:
    name, _, value = setting.partition("=")
    return name, int(value) if value.isascii() and value.isdigit() else value


def _report(rules: Rules, kinds: list[PlayerKind], tally: Tally) -> str:
    lines = [
        f"{rules.game.title}: {tally.finished} of {tally.games} games finished,"
        f" in {tally.mean_moves:.1f} moves on average.",
        *(
            f"  Seat {seat} ({kind}) won {wins} ({wins / tally.games:.1%})"
            for seat, (kind, wins) in enumerate(zip(kinds, tally.wins, strict=True))
        ),
        f"  Draws: {tally.draws}",
    ]
    return "\n".join(lines)
