"""The code in docs/recipes/ and examples/ works as it is written."""

import json
import re
import subprocess
import sys

import pytest

from longtable.catalogue.catalogue import rules_named
from longtable.table.state import Rules
from longtable.testing import Match, check
from tests.history.changed_rules.editions import stored
from tests.support.processes import ROOT, run_longtable
from tests.support.tutorial import EXAMPLES, RECIPES, written_out


@pytest.mark.parametrize("recipe", RECIPES, ids=lambda page: page.stem)
def test_a_recipe_passes_its_own_tests_and_the_check(recipe, tmp_path):
    game = written_out(recipe, tmp_path)
    # pytest also fails if it finds no test.
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", game.name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    check(game, seconds=0.5)


@pytest.mark.parametrize("folder", EXAMPLES, ids=lambda folder: folder.name)
def test_an_example_is_a_game_whose_own_tests_run_the_check(folder, pytestconfig):
    """pytest collects those tests itself, and scripts/check lints and type-checks each folder."""
    assert rules_named(str(folder))
    assert folder.parent in [ROOT / path for path in pytestconfig.getini("testpaths")]
    assert any("check(" in file.read_text(encoding="utf-8") for file in folder.glob("test_*.py"))


@pytest.mark.parametrize("store_kind", ["sqlite"])
@pytest.mark.parametrize(
    ("edits", "said"),
    [
        ({}, "1 table would open."),
        ({"rules_version = 2": "rules_version = 1", "self.rules_version == 1": "False"}, "parts"),
        ({"def under_rules": "def unused"}, "needs version 1 of the rules"),
    ],
)
async def test_doctor_says_what_the_recipe_for_versions_says(store, tmp_path, edits, said):
    recipe = ROOT / "docs/recipes/rules-versions.md"
    (rules,) = rules_named(str(written_out(recipe, tmp_path / "first")))
    first = Rules(rules.game.under_rules(1), rules.content, rules.packs, rules.pack)
    await stored(store, Match(first, 2, "10").finish().log)
    game = written_out(recipe, tmp_path / "second")
    for before, after in edits.items():
        game.write_text(game.read_text().replace(before, after))
    told = run_longtable("doctor", "--data", tmp_path / "data", "--game", game)
    assert said in told.stdout
    assert told.returncode == bool(edits)


def test_the_command_in_the_recipe_for_an_agent_gives_it_every_game(tmp_path):
    recipe = ROOT / "docs/recipes/own-agent.md"
    written_out(recipe, tmp_path)
    (command,) = re.findall(r"^longtable (.+)", recipe.read_text(encoding="utf-8"), re.M)
    alone, shared = (
        run_longtable(*command.split(), "--json", "--jobs", jobs, cwd=tmp_path) for jobs in (1, 2)
    )
    assert json.loads(alone.stdout)["wins"] == [100, 0]
    assert shared.stdout == alone.stdout
