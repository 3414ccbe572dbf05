"""Each game declares its secrets well enough for the table to tell which undos need consent."""

from collections import defaultdict
from functools import cache

import pytest

from longtable.table.controls import undo
from longtable.testing.simulation import Match
from tests.games.bundled import BUNDLED, each_game

GAMES = 3
FREE = {
    "newborn-world": ["story"],
    "genesia": ["moved", "recruited", "attacked", "captured", "advanced", "passed"],
    "world-eater": ["move", "pick", "fly", "summon", "proposal"],
}
TELLING = {
    "newborn-world": ["pool", "true", "event"],
    "genesia": ["played", "packs_passed", "age"],
    "world-eater": ["chest", "attack", "cast", "discard", "retreat", "revealed"],
}


@cache
def objections_by_news(game):
    """For each type of news, what stood against taking back each move that brought it."""
    found = defaultdict(list)
    for number in range(GAMES):
        match = Match(BUNDLED[game], 3, f"undo {number}")
        while match.table.status == "playing":
            seat, action = match.choose([match.chance.pick(["bot"] * 4 + ["random"])] * 3)
            match.play(seat, action)
            table = match.table
            heard = {report.news.type for report in table.reports if report.seq == table.seq}
            if heard and table.status == "playing":
                objections = undo.objections(table, seat)
                for type in heard:
                    found[type].append((heard, objections))
    return found


@each_game
def test_a_move_that_reveals_nothing_is_undone_without_consent(game):
    # A walk can end a round, at which the mastermind may draw an artifact.
    telling = {*TELLING[game], "artifact"}
    for type in FREE[game]:
        plain = [
            against for heard, against in objections_by_news(game)[type] if not heard & telling
        ]
        assert set(plain) == {()}, type


@pytest.mark.parametrize(("game", "type"), [(g, type) for g in TELLING for type in TELLING[g]])
def test_undoing_a_draw_a_chest_or_a_shown_card_needs_consent(game, type):
    moves = objections_by_news(game)[type]
    assert moves
    assert all(against for _, against in moves)
