"""Checks the bundled catalogues against the source, or brings them into step with it.

python scripts/languages.py check | update [CATALOGUE...]
"""

import sys
from collections.abc import Iterable
from pathlib import Path

from longtable.catalogue.languages import checking
from longtable.catalogue.languages.extracting import Extracted
from longtable.catalogue.languages.folders import OWN, SCREENS
from longtable.catalogue.plugins import registered_game, registrations

PACKAGE = OWN.parent
CLIENT = Path(__file__).resolve().parent.parent / "clients" / "web" / "src"
GAMES = {entry.name: entry for entry in registrations() if entry.value.startswith("longtable.")}
CATALOGUES = ["server", "shell", *GAMES, *(game + SCREENS for game in GAMES)]


def extract(catalogue: str) -> Extracted:
    found = Extracted()
    if catalogue == "server":
        found.add_python(_files(PACKAGE, "*.py", but=("games", "cli")))
    elif catalogue == "shell":
        found.add_scripts(_files(CLIENT, "*.ts*", but=("games", "dev", "protocol")))
    elif catalogue in GAMES:
        found.add_game(registered_game(GAMES[catalogue]))
    else:
        found.add_scripts(_files(CLIENT / "games" / catalogue.removesuffix(SCREENS), "*.ts*"))
    return found


def _files(folder: Path, pattern: str, but: Iterable[str] = ()) -> list[Path]:
    files = (file for file in folder.rglob(pattern) if ".test." not in file.name)
    return sorted(file for file in files if file.relative_to(folder).parts[0] not in but)


def main(command: str = "", *chosen: str) -> None:
    if command not in ("check", "update") or set(chosen) - set(CATALOGUES):
        sys.exit(f"{__doc__}\nThe catalogues are {', '.join(CATALOGUES)}.")
    mistakes = []
    for catalogue in chosen or CATALOGUES:
        found = extract(catalogue)
        mistakes += found.mistakes
        for folder in sorted(filter(Path.is_dir, OWN.iterdir())):
            file = folder / f"{catalogue}.po"
            if command == "check":
                mistakes += checking.mistakes_in(file, found.keys)
                continue
            try:
                checking.update(file, found.keys)
            except (OSError, ValueError) as error:
                mistakes.append(f"{file} cannot be brought up to date: {error}")
    sys.exit("\n".join(mistakes) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
