"""`longtable translate`."""

from pathlib import Path
from typing import Annotated

import typer

from longtable.catalogue.languages import checking
from longtable.catalogue.languages.folders import TAG, folder_of, tags_in
from longtable.catalogue.plugins import games_at, source_of
from longtable.cli.failure import Failure


def translate(
    path: Annotated[Path, typer.Argument(help="A game's file or folder.")],
    language: Annotated[
        list[str] | None, typer.Argument(help="Languages to add, such as es or pt-BR.")
    ] = None,
) -> None:
    """Write a game's catalogues, with an empty entry for each sentence that is not translated."""
    added = language or []
    if odd := [tag for tag in added if not TAG.fullmatch(tag)]:
        raise Failure(f"“{odd[0]}” is not a language's tag, such as es or pt-BR.")
    for game in games_at(path):
        folder = folder_of(game) or source_of(type(game)).parent / "languages"
        if not (tags := sorted({*tags_in(folder), *added})):
            raise Failure(f"{game.title} has no catalogue yet. Name a language, such as es.")
        for name, found in checking.catalogues_of(game).items():
            if found.mistakes:
                raise Failure("\n".join(found.mistakes))
            for file in (folder / tag / f"{name}.po" for tag in tags):
                try:
                    checking.update(file, found.keys)
                except (OSError, ValueError) as error:
                    raise Failure(f"{file} cannot be brought up to date: {error}") from None
                print(file)
