"""Opening an export, for the commands that work on one without a server."""

from pathlib import Path
from typing import Annotated

import typer

from longtable.catalogue.catalogue import Catalogue
from longtable.cli.failure import Failure
from longtable.table.export.audit import Audit
from longtable.table.export.exports import LARGEST_EXPORT

ExportFile = Annotated[Path, typer.Argument(help="A game's exported log.")]
GamePaths = Annotated[
    list[Path] | None, typer.Option(help="The file or folder of a game that is not installed.")
]


def audit_of(file: Path, games: list[Path] | None) -> Audit:
    try:
        with file.open("rb") as opened:
            export = opened.read(LARGEST_EXPORT + 1)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None
    return Audit(export, Catalogue.discover(games or ()).bind)
