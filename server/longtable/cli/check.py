"""`longtable check`."""

import os
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from longtable import testing
from longtable.catalogue.catalogue import Catalogue, rules_named
from longtable.catalogue.languages.checking import mistakes_of
from longtable.catalogue.plugins import holds_game, registrations
from longtable.cli.failure import Failure
from longtable.testing.packs import check_packs
from longtable.testing.runner.checking import SECONDS


def check(
    path: Annotated[
        str, typer.Argument(help="A game's or a pack's file or folder, or a game's id.")
    ],
    seconds: Annotated[
        float, typer.Option(min=0.1, max=86_400, help="About how much processor time to spend.")
    ] = SECONDS,
    seed: Annotated[str, typer.Option(help="Another seed tries other games.")] = "",
    game: Annotated[
        list[Path] | None, typer.Option(help="The file or folder of the game that a pack is for.")
    ] = None,
) -> None:
    """Check a game for leaks, stalls and nondeterminism, or a content pack for mistakes."""
    if holds_game(Path(path)) or any(entry.name == path for entry in registrations()):
        _check_game(path, seconds, seed)
    elif os.access(path, os.F_OK):
        for line in check_packs(Catalogue.discover(game or ()), Path(path), seconds, seed):
            print(line, flush=True)
    else:
        raise Failure(f"There is no file, folder or installed game called {path}.")


def _check_game(game: str, seconds: float, seed: str) -> None:
    try:
        with Console(stderr=True).status("Checking"):
            findings = testing.check(game, seconds=seconds, seed=seed)
    except testing.Fault as fault:
        raise Failure(f"{game} fails the check.\n\n{fault}") from None
    print(*findings, sep="\n")
    if mistakes := [each for rules in rules_named(game) for each in mistakes_of(rules.game)]:
        heading = (
            f"The translations of {game} need work. `longtable translate` updates their files."
        )
        raise Failure("\n".join([heading, *mistakes]))
