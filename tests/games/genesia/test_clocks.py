"""What happens when a clock runs out: a pass or peace where there is one, else a bot's choice."""

import pytest

from tests.games.genesia.scenario import Scenario, at, at_war, people

FRONT = people(clans={"g3": 5}), people(clans={"g0": 1}, cities="g0")


@pytest.mark.parametrize("phase", ["growth", "expansion"])
def test_an_expired_turn_is_passed_with_nothing_spent(phase):
    game = at(phase, people(clans={"a0": 2}, hand="guilds"), age=2)
    before = game.state.peoples
    assert game.expire().waiting == [1]
    assert game.state.peoples == before


def test_a_half_plotted_path_is_dropped_with_the_rest_of_the_turn():
    game = at("expansion", people(clans={"a0": 2}))
    game.do(0, "plot", origin="a0").do(0, "extend", to="a1").expire()
    assert (game.waiting, game.clans(), game.coins[0]) == ([1], {"a0": 2}, 20)
    assert game.heard("passed") == [{"people": 0}]


def test_attack_cards_are_kept_for_a_later_round():
    game = at("attack", people(clans={"g3": 5}, hand="castles"), FRONT[1], age=2).expire()
    assert game.public["asking"] == "war_or_peace"
    assert (game.state.stood_down, game.own()["hand"]) == ((), ["card.castles"])


def test_an_expired_choice_of_war_or_peace_is_peace():
    game = at("attack", *FRONT).expire()
    assert game.heard("war_or_peace")[0]["war"] == ()


def test_a_besieged_city_is_left_standing_which_ends_the_turn():
    game = at_war(*FRONT).do(0, "attack", origin="g3", to="g0", clans=1).expire()
    assert (game.cities(1), game.public["asking"]) == (["g0"], "war_or_peace")


def test_an_expired_last_turn_discards_the_hand_for_coins():
    game = at("end", people(hand="guilds castles"), age=2).expire()
    assert game.heard("discarded") == [{"people": 0, "cards": 2, "coins": 8}]


def test_what_cannot_be_passed_is_left_to_the_bot():
    fallen = at_war(*FRONT).do(0, "attack", origin="g3", to="g0", clans=1).do(0, "capture")
    games = Scenario(), Scenario().idle_until(asking="pick"), at_war(*FRONT), fallen
    assert {game.public["asking"]: game.default(0) for game in games} == dict.fromkeys(
        ["keep", "pick", "attack", "advance"]
    )
