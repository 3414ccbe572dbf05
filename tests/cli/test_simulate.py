import json
import os
import pty
import subprocess
from contextlib import suppress

import pytest

from longtable.testing.stats import rate
from tests.support.processes import LONGTABLE, ROOT, clean_environment, run_longtable
from tests.support.tutorial import new_game_in


def simulate(arguments):
    return run_longtable("simulate", *arguments.split(), cwd=ROOT)


def test_the_figures_have_the_documented_shape_and_depend_only_on_the_seed():
    usual = "newborn-world --seats 3 --games 10 --json --players bot,random,bot --option eras=1"
    first, again, other = (json.loads(simulate(f"{usual} --seed {s}").stdout) for s in (1, 1, 2))
    assert first == again != other
    assert list(first)[:5] == ["games", "finished", "wins", "draws", "mean_moves"]
    assert (first["games"], first["finished"], len(first["wins"])) == (10, 10, 3)
    assert sum(first["wins"]) >= 10


def test_the_number_of_cores_changes_no_figure(tmp_path):
    usual = f"{new_game_in(tmp_path, 'bids')} --seats 3 --games 60 --json"
    alone, shared = (json.loads(simulate(f"{usual} --jobs {jobs}").stdout) for jobs in (1, 3))
    assert alone == shared
    assert alone["moves"] == dict.fromkeys(("min", "p10", "median", "p90", "max"), 15)
    assert sum(card["uses"] for card in alone["cards"].values()) == 60 * 15
    assert [seat["rate"] for seat in alone["win_rates"]] == [
        round(wins / 60, 4) for wins in alone["wins"]
    ]


def test_levels_and_ones_own_bot_play_and_follow_the_seed(tmp_path):
    (tmp_path / "Mine.py").write_text(
        "from longtable.engine import random_action\n"
        "def first(sight, chance):\n    return random_action(sight.offers[:1], chance)\n"
        "def wrong(sight, chance):\n    return {'type': 'bid', 'card': 'moon.99'}\n"
    )
    wager = (ROOT / "tests/support/wager.py").read_text()
    (tmp_path / "quick.py").write_text(f"{wager}\nWager.search_steps = 100\n")
    usual = f"{tmp_path}/quick.py --seats 3 --games 2 --json"
    players = f"--players Easy,hard,{tmp_path}/Mine.py"
    alone, shared = (simulate(f"{usual} {players}:first --jobs {n}").stdout for n in (1, 2))
    assert alone == shared
    assert json.loads(alone)["finished"] == 2
    assert "Mine.py:wrong chose {'type': 'bid'" in simulate(f"{usual} {players}:wrong").stderr


def test_a_terminal_is_shown_progress_and_then_the_report(tmp_path):
    screen, terminal = pty.openpty()
    command = [*LONGTABLE, "simulate", new_game_in(tmp_path, "bids"), "--seats=2", "--games=9"]
    environment = clean_environment(TERM="xterm", TTY_COMPATIBLE="1", TTY_INTERACTIVE="1")
    shown = b""
    with subprocess.Popen(command, stdout=terminal, stderr=terminal, env=environment):
        os.close(terminal)
        # Linux ends a closed terminal's output with an error.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    for words in (b"9/9", b"9 of 9 games finished", b"95% confidence", b"Always 10", b"Most used"):
        assert words in shown


@pytest.mark.parametrize(
    ("successes", "tries", "low", "high"), [(5, 10, 0.2366, 0.7634), (0, 20, 0, 0.1611)]
)
def test_confidence_intervals_are_wilson_score_intervals(successes, tries, low, high):
    assert rate(successes, tries) == {"rate": successes / tries, "low": low, "high": high}


def test_a_game_that_never_ends_is_not_counted_as_finished():
    run = simulate("loadtests/relay.py --seats 4 --games 1")
    assert run.returncode == 1
    assert "0 of 1 games finished" in run.stdout
    assert "still going after" in run.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("chess --seats 2", "There is no game “chess”"),
        ("games/chess.py --seats 2", "no file or folder called games/chess.py"),
        ("x" * 300 + " --seats 2", "There is no game"),
        ("newborn-world --seats 2", "seats from 3 to 5 players, not 2"),
        ("newborn-world --seats 3 --players bot,bot", "each of the 3 seats"),
        ("newborn-world --seats 3 --players mine.py:bot", "no Python file called mine.py"),
        ("newborn-world --seats 3 --players loadtests/relay.py:bot", "no function called “bot”"),
        ("newborn-world --seats 3 --option eras=9", "must be 1, 2 or 3"),
    ],
)
def test_a_mistake_gets_one_sentence(arguments, words):
    run = simulate(f"{arguments} --games 1")
    (sentence,) = run.stderr.splitlines()
    assert run.returncode == 1
    assert words in sentence
