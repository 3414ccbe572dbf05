"""Import-linter keeps clocks, I/O and `random` out of the rules. This checks the rest."""

import re

import pytest

from longtable.catalogue.catalogue import Catalogue
from tests.support.processes import ROOT

SOURCE = ROOT / "server" / "longtable"


def test_the_rules_open_no_file_and_use_no_salted_hash():
    files = [
        file for part in ("engine", "games", "table") for file in (SOURCE / part).rglob("*.py")
    ]
    impure = re.compile(r"(?<![\w.])(?<!def )(open|print|input|hash|id)\(")
    assert len(files) > 20
    # These two know shared parts by identity, which changes only how much is kept twice.
    found = {file.name for file in files if impure.search(file.read_text())}
    assert found == {"codec.py", "phrases.py"}


@pytest.mark.parametrize("game", Catalogue.discover().offered)
def test_nothing_outside_a_games_folders_names_it(game):
    name = re.compile(game.replace("-", "[-_ ]?"), re.IGNORECASE)
    files = [*SOURCE.rglob("*.py"), *(ROOT / "clients" / "python").rglob("*.py")]
    files += [file for file in (ROOT / "clients" / "web" / "src").rglob("*.*") if file.is_file()]
    outside = [file for file in files if not name.search(str(file.relative_to(ROOT)))]
    assert [file.name for file in outside if name.search(file.read_text(errors="ignore"))] == []
