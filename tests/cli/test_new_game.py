import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from longtable.catalogue.plugins import games_at
from longtable.cli.failure import Failure
from longtable.cli.new_game import new_game
from longtable.engine import Chance
from longtable.engine.secrets.sampling import sample_position
from longtable.testing import deal
from tests.support.processes import run_longtable


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_new_game_is_short_and_passes_its_own_tests():
    assert run_longtable("new-game", "high-card").returncode == 0
    assert len(Path("high-card/game.py").read_text().splitlines()) < 100
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", "high-card"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert "2 passed" in run.stdout, run.stdout


def test_a_new_games_bot_cannot_tell_its_rivals_hand():
    new_game("bids")
    match = deal(Path("bids"), seats=2)
    guessed = sample_position(match.position, 0, Chance("")).state.hands[1]
    assert set(guessed) != set(match.state.hands[1])


@pytest.mark.parametrize(
    ("name", "id", "title"),
    [
        ("high_card", "high-card", "High Card"),
        ("HighCard/", "high-card", "High Card"),
        ("games/Liar's Dice", "liars-dice", "Liar's Dice"),
        ('say "my-game"', "say-my-game", 'Say "my Game"'),
        ("7 wonders", "7-wonders", "7 Wonders"),
        ("Café", "cafe", "Café"),
        ("囲碁", None, "囲碁"),
        ("class", "class", "Class"),
        ("state", "state", "State"),
        ("game", "game", "Game"),
        ("random", "random", "Random"),
        ("-x", "x", "X"),
    ],
)
def test_an_awkward_name_gives_a_game_that_loads_and_registers(name, id, title):
    new_game(name)
    (game,) = games_at(Path(name))
    assert (game.id, game.title) == (id or game.id, title)
    packaging = tomllib.loads(Path(name, "pyproject.toml").read_text())
    (package,) = packaging["tool"]["setuptools"]["packages"]
    assert package.isidentifier()
    assert packaging["project"]["entry-points"]["longtable.games"] == {
        game.id: f"{package}.game:{type(game).__name__}"
    }


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "printable"),
        ("two\nlines", "printable"),
        ("!?", "a letter or a digit"),
        ("dice.py", "leave out the “.py”"),
        ("x" * 41, "up to 40"),
        ("Genesia", "already installed"),
        ("mine", "game.py already exists"),
        ("notes", "is a file"),
        ("notes/dice", "Cannot write"),
    ],
)
def test_a_name_that_cannot_be_used_says_why_and_changes_nothing(tmp_path, name, cause):
    Path("mine").mkdir()
    for file in ("notes", "mine/game.py"):
        Path(file).write_text("Mine")
    with pytest.raises(Failure, match=cause):
        new_game(name)
    left = {str(f): f.is_dir() or f.read_text() for f in Path().rglob("*")}
    assert left == {"notes": "Mine", "mine": True, "mine/game.py": "Mine"}


def test_a_folder_that_holds_other_things_keeps_them():
    Path("dice").mkdir()
    Path("dice/README.md").write_text("Mine")
    new_game("dice")
    assert games_at(Path("dice"))
    assert Path("dice/README.md").read_text() == "Mine"
