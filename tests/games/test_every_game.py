"""Registering a game enrols it here, at every seat count."""

import subprocess
import sys

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.testing.checks.suite import check_game
from tests.support.processes import ROOT, clean_environment

GAMES = Catalogue.discover().offered
TABLES = [
    (id, seats)
    for id, rules in GAMES.items()
    for seats in range(rules.game.min_seats, rules.game.max_seats + 1)
]
SETTINGS = [
    (id, name, value)
    for id, rules in GAMES.items()
    for name, setting in rules.game.settings.items()
    for value in setting.choices
    if value != setting.default
]
DIGEST_OF_EACH_GAME = """
import hashlib
from longtable.catalogue.catalogue import Catalogue
from longtable.table.snapshots import dump_table
from longtable.testing.simulation import Match
for id, rules in Catalogue.discover().offered.items():
    seats = rules.game.max_seats
    match = Match(rules, seats, "hash seeds")
    match.finish([("bot", "random")[seat % 2] for seat in range(seats)])
    print(id, match.moves, hashlib.sha256(dump_table(match.table)).hexdigest())
"""


def test_every_bundled_game_is_registered():
    assert set(GAMES) >= {pack.name for pack in (ROOT / "seeds").iterdir() if pack.is_dir()}


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_random_play_passes_the_suite(game, seats):
    assert check_game(GAMES[game], seats, f"random/{seats}").table.status == "finished"


@pytest.mark.parametrize("game", GAMES)
def test_bots_pass_the_suite(game):
    seats = GAMES[game].game.min_seats
    assert check_game(GAMES[game], seats, "bots", kinds=["bot"] * seats).table.status == "finished"


@pytest.mark.parametrize(("game", "name", "value"), SETTINGS)
def test_each_setting_passes_the_suite(game, name, value):
    seats = GAMES[game].game.min_seats
    kinds = [("bot", "random")[seat % 2] for seat in range(seats)]
    match = check_game(GAMES[game], seats, "settings", options={name: value}, kinds=kinds)
    assert match.table.status == "finished"


def test_each_game_is_the_same_under_any_hash_seed():
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", DIGEST_OF_EACH_GAME],
            env=clean_environment(PYTHONHASHSEED=hash_seed),
            text=True,
        ).splitlines()
        for hash_seed in ("1", "2")
    )
    assert one == other
    assert len(one) == len(GAMES)
