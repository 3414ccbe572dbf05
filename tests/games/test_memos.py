"""A game's `Memo` cache changes nothing but its speed."""

from dataclasses import replace

from loadtests import game_cost
from longtable.engine import Memo
from longtable.engine.data.encoding import encode
from longtable.engine.game import seat_view_with_details
from longtable.testing.simulation import TIMEOUT, UNDO, deal
from tests.games.bundled import BUNDLED, each_game

SEATS = 5


def everything_shown(game, position, seats):
    own = [seat_view_with_details(game, position.scene(seat), seat) for seat in range(seats)]
    return encode([game.public_view(position.scene(None)), own, [*position.offers.values()]])


@each_game
def test_views_and_offers_are_the_same_with_an_empty_memo(game):
    match, undone = deal(game, SEATS, "memos"), 0
    while match.table.status == "playing":
        seat, action = match.choose(["bot"] * (SEATS - 1) + ["random"])
        match.play(seat, action if match.chance.below(40) else TIMEOUT)
        position = match.position
        forgetful = replace(position, state=replace(position.state, memo=Memo()))
        shown = [everything_shown(match.rules.game, each, SEATS) for each in (position, forgetful)]
        assert shown[0] == shown[1]
        if not match.chance.below(20) and may_undo(match, seat):
            match.play(seat, UNDO)
            undone += 1
    assert undone


def may_undo(match, seat):
    return any(offer["type"] == "table.undo" for offer in match.view(seat)["you"]["controls"])


def test_the_cost_meter_fills_its_columns():
    title, seats, *figures = game_cost.row("newborn-world", 3, 1, "meter")
    assert (title, seats) == (BUNDLED["newborn-world"].game.title, "3")
    assert len(figures) == len(game_cost.COLUMNS) - 2
    assert all(float(figure.replace(",", "")) > 0 for figure in figures)
