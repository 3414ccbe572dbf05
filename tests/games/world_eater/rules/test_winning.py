"""The summoning, the boss stage and the ways to win."""

import pytest

from tests.games.world_eater.support.scenario import (
    FIRST,
    FOUR_ARTIFACTS,
    LAST,
    PARTY,
    SECOND,
    THIRD,
    Scenario,
    at,
    card,
)


def summoning():
    """The mastermind began summoning in round 3, and it is Larond's turn in round 4."""
    return Scenario().boss_stage().until("vorrath").do("begin_summoning")


def test_we_30_the_guard_wins_by_killing_the_mastermind():
    game = Scenario(4).put("vorrath", 6, 0).alter("vorrath", life=160).deal(1, "slash")
    game.turn_of("larond").do("attack", card="slash", target="vorrath")
    assert game.result == ("mastermind_slain", [1, 2, 3])
    assert game.public["phase"] == "over"


def test_we_31_the_summoning_needs_four_artifacts_and_his_whole_turn():
    game = Scenario().equip("vorrath", *FOUR_ARTIFACTS[:3]).turn_of("vorrath")
    assert game.refusal("begin_summoning") == "The summoning needs 4 artifacts, and he holds 3."
    game = Scenario().boss_stage().until("vorrath").do("move", to=at(3, 2))
    assert "whole turn" in game.refusal("begin_summoning")


def test_we_31_the_summoning_wins_after_three_turns_in_which_only_the_antagonists_act():
    game = Scenario().put("husk", 0, 0, LAST).deal(0, "shroud").boss_stage().until("vorrath")
    game.do("begin_summoning")
    for turn in (1, 2, 3):
        assert (game.active, game.public["summoning"]["turn"]) == ("husk", turn)
        reason = game.refusal("cast", unit="vorrath", card="shroud", target="husk")
        assert "while he calls the World Eater" in reason
        assert game.result is None
        game.until("husk")
    assert game.result == ("summoned", [0])
    assert [news["turn"] for news in game.heard("summoning")] == [1, 2, 3]


@pytest.mark.parametrize(("shield", "turn"), [(59, 0), (60, 1)])
def test_we_31_any_damage_to_the_mastermind_breaks_the_summoning(shield, turn):
    game = summoning().alter("vorrath", shield=shield).deal(1, "searing-glare")
    game.alter("larond", ether=1).do("cast", card="searing-glare", target="vorrath")
    assert game.public["summoning"]["turn"] == turn
    assert len(game.heard("summoning_broken")) == 1 - turn


def test_we_31_a_broken_summoning_takes_three_more_turns():
    game = summoning().end_round().alter("vorrath", shield=0).deal(1, "searing-glare")
    game.do("cast", card="searing-glare", target="vorrath").until("vorrath").do("begin_summoning")
    assert game.end_round().result is None
    assert game.end_round().result == ("summoned", [0])


def test_vorraths_circle_shields_him_for_220_on_each_turn_of_the_summoning():
    assert Scenario().boss_stage().until("vorrath")["vorrath"]["shield"] == 0
    game = summoning()
    assert game["vorrath"]["shield"] == 220
    assert game.alter("vorrath", shield=5).end_round()["vorrath"]["shield"] == 220


@pytest.mark.parametrize(("thorns", "result"), [(False, None), (True, ("mastermind_slain", [1]))])
def test_we_32_if_both_sides_fall_together_the_guard_wins(thorns, result):
    game = Scenario().remove(*PARTY[1:]).put("vorrath", 6, 0).deal(0, "slash")
    game.equip("larond", *["ashen-heart"] * thorns).alter("larond", life=10)
    game.alter("vorrath", life=10).turn_of("vorrath").do("attack", card="slash", target="larond")
    assert "larond" not in game
    assert game.result == (result or ("guard_slain", [0]))


def test_we_32_the_mastermind_wins_when_no_protagonist_lives_even_if_auxiliaries_do():
    game = Scenario(terrain="magma").put("moss-titan", 0, 0)
    for name in PARTY:
        game.alter(name, life=1)
    game.turn_of("larond").do("end").do("end").do("end")
    assert game.result is None
    assert game.do("end").result == ("guard_slain", [0])


def test_we_33_the_boss_stage_begins_after_the_round_of_the_masterminds_fourth_artifact():
    game = Scenario().equip("vorrath", *FOUR_ARTIFACTS[:3]).put("vorrath", 5, 7).put("husk", 0, 0)
    assert game.turn_of("vorrath").do("open").public["boss"]["began"] is None
    assert game.do("end").public["boss"]["began"] == 2


def test_we_33_the_boss_stage_begins_once_the_guard_has_ended_two_rounds_in_a_row_everywhere():
    game = Scenario().put("vorrath", 4, 4, FIRST).group_on_edge().turn_of("larond").end_round(2)
    for planet, rounds in ((SECOND, 2), (THIRD, 1), (LAST, 2), (THIRD, 1)):
        game.do("travel", planet=planet)
        if "decline" in game.offers:
            game.do("decline")
        game.end_round(rounds)
    assert (game.public["boss"]["began"], game.public["boss"]["planets_to_settle"]) == (None, 1)
    assert game.end_round().public["boss"]["began"] == 10


def test_we_33_the_boss_stage_begins_at_the_end_of_round_12_at_the_latest():
    game = Scenario().change(round=11).turn_of("larond").end_round()
    assert game.public["boss"]["began"] is None
    assert game.end_round().public["boss"]["began"] == 12


def test_we_33_everyone_moves_to_the_last_planet_and_those_in_the_way_shift():
    game = (
        Scenario().put("vorrath", 0, 0, SECOND).put("husk", 3, 3, LAST).put("void-mite", 0, 6, LAST)
    )
    game.put("moss-titan", 3, 3).put("cinder-imp", 1, 1, SECOND).boss_stage()
    names = ("vorrath", *PARTY, "husk", "void-mite", "moss-titan")
    assert {game[name]["planet"] for name in names} == {LAST}
    assert [game[name]["square"] for name in names] == [
        at(3, 3),
        *(at(column, 6) for column in range(4)),
        at(3, 2),
        at(0, 5),
        at(3, 5),
    ]
    assert game["cinder-imp"]["planet"] == SECOND


def test_we_33_nobody_travels_in_the_boss_stage():
    game = Scenario().boss_stage()
    assert game.refusal("travel", planet=THIRD) == "Nobody travels in the boss stage."
    game.put("vorrath", 0, 0).until("vorrath")
    assert game.refusal("fly", planet=THIRD, to=0) == "Nobody travels in the boss stage."


def test_we_33_every_second_round_the_mastermind_draws_an_unheld_artifact_until_he_has_four():
    game = Scenario().change(round=12).equip("vorrath", "winter-lens", "storm-bottle")
    spare = {card("aegis-of-dawn"), card("rime-mantle"), card("engine-heart")}
    taken = [a for a in game.state.unheld(tuple(game.state.content.artifacts)) if a not in spare]
    game.equip("orrin", *taken).turn_of("larond").end_round()
    assert game.public["boss"]["next_artifact_round"] == 14
    held = [len(game.end_round().public["race"]["mastermind"]) for _ in range(6)]
    assert held == [2, 3, 3, 4, 4, 4]
    assert set(game["vorrath"]["artifacts"][2:]) < spare


def test_we_33_the_game_is_a_draw_after_12_rounds_of_the_boss_stage():
    game = Scenario().boss_stage().end_round(11)
    assert (game.result, game.public["round"], game.public["boss"]["last_round"]) == (
        None,
        14,
        14,
    )
    assert game.end_round().result == ("draw", [])
