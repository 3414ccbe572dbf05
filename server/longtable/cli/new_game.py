"""`longtable new-game`."""

import hashlib
import json
import os
import re
import shlex
import unicodedata
from pathlib import Path
from typing import Annotated

import typer

from longtable.catalogue.plugins import registrations
from longtable.cli.failure import Failure

_TEMPLATE = Path(__file__).with_name("template")
_FILES = ("game.py", "test_game.py", "pyproject.toml")
_LONGEST_NAME = 40


def new_game(
    name: Annotated[str, typer.Argument(help="The folder to make. The game is named after it.")],
) -> None:
    """Write a small working game, with its test and packaging."""
    if not name.strip() or not name.isprintable():
        raise Failure("Give the game a name of printable characters, such as high-card.")
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 (pathlib raises on an unknown user)
    title, id = _title_and_id(Path(os.path.abspath(folder)).name)  # noqa: PTH100 (keeps links)
    kind = "".join(word.capitalize() for word in id.split("-"))
    words = {
        '"My Game"': json.dumps(title, ensure_ascii=False),
        "my-game": id,
        "my_game": id.replace("-", "_"),
        # The suffix “Game” keeps the class name from being a keyword or shadowing an import.
        "MyGame": f"{'' if kind[0].isalpha() else 'The'}{kind.removesuffix('Game') or 'My'}Game",
    }
    try:
        if taken := next(filter(os.path.lexists, (folder / file for file in _FILES)), None):
            raise Failure(f"{taken} already exists, and is left as it is: choose another name.")
        if (folder / "__init__.py").exists():
            raise Failure(f"{folder} is already a Python package: choose another name.")
        folder.mkdir(parents=True, exist_ok=True)
        for file in _FILES:
            text = (_TEMPLATE / file).read_text(encoding="utf-8")
            text = re.sub("|".join(words), lambda found: words[found[0]], text)
            (folder / file).write_text(text, encoding="utf-8")
    except FileExistsError:
        raise Failure(f"{folder} is a file: choose another name.") from None
    except OSError as error:
        raise Failure(f"Cannot write to {folder}: {error.strerror}.") from None
    where = shlex.quote(f"./{folder}" if str(folder).startswith("-") else str(folder))
    print(
        f"{title} is in {folder / 'game.py'}, with the id {id}.\n\n"
        f"  Work on it:  longtable dev {where}\n"
        f"  Play it:     longtable serve --game {where}\n"
        f"  Check it:    longtable check {where}\n"
        f"  Balance it:  longtable simulate {where} --seats 3 --games 1000"
    )


def _title_and_id(name: str) -> tuple[str, str]:
    if name.lower().endswith(".py"):
        raise Failure("The name is that of a folder, so leave out the “.py”.")
    if len(name) > _LONGEST_NAME:
        raise Failure(f"A game's name can have up to {_LONGEST_NAME} characters.")
    if not any(character.isalnum() for character in name):
        raise Failure("A game's name needs a letter or a digit, such as high-card.")
    spaced = re.sub(r"[-_\s]+|(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", name))
    title = " ".join(word[0].upper() + word[1:] for word in spaced.split())
    latin = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    id = "-".join(re.findall("[a-z0-9]+", latin.replace("'", "")[:_LONGEST_NAME]))
    # Ids go in addresses and package names, so a name in another script gets a made-up one.
    id = id or f"game-{hashlib.sha256(title.encode()).hexdigest()[:6]}"
    if any(entry.name == id for entry in registrations()):
        raise Failure(f"A game called {id} is already installed: choose another name.")
    return title, id
