"""`longtable copy-pack`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from longtable.catalogue.catalogue import rules_named
from longtable.catalogue.packs.copying import copied
from longtable.catalogue.plugins import seeds_of
from longtable.cli.failure import Failure


def copy_pack(
    game: Annotated[str, typer.Argument(help="A game's id, or the path of its file or folder.")],
    folder: Annotated[Path, typer.Argument(help="A new folder for the copy.")],
    csv: Annotated[bool, typer.Option("--csv", help="Write lists as spreadsheets.")] = False,
) -> None:
    """Copy a game's words, cards and boards into a folder, for editing."""
    rules = rules_named(game)[0]
    if not (seeds := seeds_of(rules.game)):
        raise Failure(f"{rules.game.title} has no content pack to copy.")
    files = dict(copied(rules, seeds, folder.resolve(), as_sheets=csv))
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise Failure(f"{folder} is already there. Name a new folder, so that nothing is lost.")
        folder.mkdir(parents=True, exist_ok=True)
        for name, body in files.items():
            (folder / name).write_bytes(body)
    except OSError as error:
        raise Failure(f"Cannot write {folder}: {error.strerror}.") from None
    path = shlex.quote(str(folder))
    print(f"Wrote {', '.join(files)} in {folder}. Edit them, then:")
    print(f"  longtable check {path}\n  longtable serve --pack {path}")
