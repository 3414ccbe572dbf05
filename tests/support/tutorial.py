"""The games that an author has after `new-game`, at the end of the tutorial, and in recipes."""

import re
from contextlib import redirect_stdout

from longtable.cli.new_game import new_game
from tests.support.processes import ROOT

_BLOCK = re.compile(r"^```(\w+) (\S+)\n(.*?)^```", re.S | re.M)
BLOCKS = _BLOCK.findall((ROOT / "docs/writing-a-game.md").read_text(encoding="utf-8"))
SITE_RECIPE = ROOT / "docs/recipes/your-site.md"
_NOT_GAMES = {SITE_RECIPE, ROOT / "docs/recipes/README.md"}
RECIPES = sorted({*(ROOT / "docs/recipes").glob("*.md")} - _NOT_GAMES)
EXAMPLES = sorted({file.parent for file in (ROOT / "examples").glob("*/*.py")})
_PYTHON_BLOCK = re.compile(r"^```python(?: (\S+))?\n(.*?)^```", re.S | re.M)


def written_out(recipe, folder):
    """The recipe's blocks, joined into game.py or into the file that a block names."""
    folder.mkdir(exist_ok=True)
    for name, code in _PYTHON_BLOCK.findall(recipe.read_text(encoding="utf-8")):
        with (folder / (name or "game.py")).open("a", encoding="utf-8") as file:
            file.write(f"{code}\n\n")
    return folder / "game.py"


def new_game_in(parent, name):
    with redirect_stdout(None):
        new_game(str(parent / name))
    return parent / name


def tutorial_game_in(parent):
    folder = new_game_in(parent, "lucky-suit")
    code = [(file, text) for language, file, text in BLOCKS if language not in ("diff", "text")]
    for file in dict(code):
        source = "\n".join(text for name, text in code if name == file)
        (folder / file).write_text(source, encoding="utf-8")
    return folder
