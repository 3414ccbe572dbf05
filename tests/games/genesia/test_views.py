from dataclasses import replace

import pytest

from longtable.engine import Chance, Memo
from longtable.engine.data.encoding import encode
from longtable.engine.game import seat_view_with_details
from longtable.engine.offers import random_action
from tests.games.genesia.scenario import GAME, Scenario, at, people


def everything(position):
    seats = range(position.state.seats)
    own = [seat_view_with_details(GAME, position.scene(seat), seat) for seat in seats]
    return encode([GAME.public_view(position.scene(None)), own, list(position.offers.values())])


@pytest.mark.parametrize("seats", [1, 4])
def test_views_and_offers_do_not_depend_on_what_the_memo_held(seats):
    game, chance = Scenario(seats), Chance("memo")
    while game.waiting:
        position, seat = game.position, game.waiting[0]
        forgetful = replace(position, state=replace(position.state, memo=Memo()))
        assert everything(position) == everything(forgetful)
        game.do(seat, **random_action(position.offers[seat], chance))


def test_a_move_leaves_the_views_of_a_people_that_it_does_not_touch_the_same_objects():
    def rivals_views():
        return game.public["peoples"][1], GAME.seat_view(game.position.scene(1), 1)

    game = at("expansion", people(coins=9, clans={"a0": 2}), people(clans={"b0": 1}))
    public, own = rivals_views()
    game.do(0, "move", origin="a0", to="a1", clans=1)
    assert rivals_views()[0] is public
    assert rivals_views()[1] is own


def test_a_brief_view_has_the_fronts_while_war_is_weighed_and_the_outcomes_in_the_attack():
    def brief():
        return GAME.seat_view(game.position.scene(0), 0)

    game = at("attack", people(clans={"a3": 2}), people(clans={"a1": 1}))
    game.idle_until(asking="war_or_peace")
    outcomes = game.own()["battles"]
    assert [outcome["clans"] for outcome in outcomes["a3"]["a1"]] == [1, 2]
    assert brief()["battles"] == {"a3": {"a1": []}}
    game.do(0, "war")
    assert brief()["battles"] == outcomes
