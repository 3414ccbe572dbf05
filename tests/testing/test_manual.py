import re
import subprocess
import sys

import pytest

import longtable_client
from longtable import engine, testing
from tests.support.processes import ROOT, run_longtable
from tests.support.tutorial import BLOCKS, tutorial_game_in


def test_the_tutorials_game_passes_the_tutorials_tests(tmp_path):
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
    run = subprocess.run(command, cwd=tutorial_game_in(tmp_path), capture_output=True, text=True)
    assert "2 passed" in run.stdout, run.stdout


def test_the_tutorials_leak_is_reported_in_the_words_that_it_quotes(tmp_path):
    quoted = {language: text for language, _, text in BLOCKS}
    before, after = (line[1:] for line in quoted["diff"].splitlines())
    game = tutorial_game_in(tmp_path) / "game.py"
    game.write_text(game.read_text().replace(before, after))
    run = run_longtable("check", "lucky-suit", cwd=tmp_path)
    assert run.returncode == 1
    assert run.stderr.startswith(quoted["text"])
    assert "Moves: the deal alone, with 2 seats" in run.stderr


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("game-api.md", engine.__all__),
        ("game-api.md", testing.__all__),
        ("game-api.md", dir(engine.Game)),
        ("game-api.md", dir(engine.Flow)),
        ("client.md", longtable_client.__all__),
        ("client.md", dir(longtable_client.Server)),
        ("client.md", dir(longtable_client.Connection)),
    ],
)
def test_every_public_name_is_in_the_manual(page, names):
    code = re.findall(r"`+([^`]+)`+", (ROOT / "docs" / page).read_text(encoding="utf-8"))
    words = set(re.findall(r"\w+", " ".join(code)))
    assert [name for name in names if name not in words and not name.startswith("_")] == []
