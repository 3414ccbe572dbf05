"""What each bot does in chosen positions, and whole games between them."""

import orjson
import pytest

from loadtests.balance.world_eater import ENDINGS, PLANS, play
from longtable.engine import Chance, Sight
from longtable.engine.data.encoding import encode
from longtable.games.world_eater.bot.from_view import world_from_view
from longtable.testing.checks.suite import check_game
from longtable.testing.simulation import Match, play_out
from tests.games.world_eater.support.scenario import (
    CONTENT,
    FIRST,
    GAME,
    LAST,
    RULES,
    SECOND,
    Scenario,
    at,
)


def bot_plays(game):
    seat = game.waiting[0]
    table = {"seats": [{"bot": True, "stand_in": False}] * len(game.state.hands)}
    seen = orjson.loads(encode([table, game.public, game.own(seat), game.position.offers[seat]]))
    action = dict(GAME.bot(Sight(seat, *seen, game.state.content), Chance("bot")))
    return game.do(action.pop("type"), **action)


def bots_play_the_turn(game):
    name = game.active
    while not game.result and game.active == name:
        bot_plays(game)
    return game


def test_the_guard_heals_the_badly_hurt():
    game = Scenario().alter("sefa", life=100).alter("orrin", life=800).deal(1, "stitching-light")
    assert bots_play_the_turn(game.turn_of("larond"))["sefa"]["life"] == 300


def test_the_guard_resurrects():
    game = Scenario().remove("sefa").alter("larond", ether=1).deal(1, "second-dawn")
    assert "sefa" in bots_play_the_turn(game.turn_of("larond"))


def test_the_guard_walks_up_for_a_kill():
    game = Scenario().put("vorrath", 3, 0).alter("vorrath", life=100).put("husk", 6, 1)
    game.deal(1, "slash", "feint").turn_of("larond")
    assert bots_play_the_turn(game).result == ("mastermind_slain", [1])


@pytest.mark.parametrize(("turn", "held"), [(0, ["sunlance"]), (2, [])])
def test_the_guard_saves_its_spell_to_break_the_summoning(turn, held):
    game = Scenario().boss_stage().change(summoning=turn).put("larond", 3, 7, ether=0, snared=True)
    game.put("ishka", 7, 7).deal(1, "slash", "feint", "sunlance").turn_of("larond")
    assert bots_play_the_turn(game).held(1, "magic") == held
    assert game.public["summoning"]["turn"] == 0


@pytest.mark.parametrize("seats", [2, 5])
def test_the_guard_empties_the_planet_then_regroups_and_travels(seats):
    game = Scenario(seats).turn_of("larond")
    while game.state.guard_planet == FIRST and game.state.round < 10:
        game.do("end_all") if game.waiting == [0] else bot_plays(game)
    assert game.state.guard_planet != FIRST
    assert len(game.public["race"]["guard"]) == 2


def test_the_mastermind_gathers_four_artifacts_when_the_guard_does_nothing():
    game = Scenario().turn_of("vorrath")
    while not game.state.boss_stage:
        bot_plays(game) if game.waiting == [0] else game.do("end")
    assert game.public["boss"]["began"] < 12
    assert len(game.public["race"]["mastermind"]) == 4


@pytest.mark.parametrize(("square", "turn"), [((7, 0), 1), ((2, 5), 0)])
def test_the_mastermind_summons_the_world_eater_only_out_of_reach(square, turn):
    game = Scenario().boss_stage().put("vorrath", *square).turn_of("vorrath")
    assert bot_plays(game).public["summoning"]["turn"] == turn


def test_antagonists_stand_next_to_the_mastermind_while_he_summons():
    game = Scenario().boss_stage().put("vorrath", 7, 0).put("husk", 4, 0).turn_of("vorrath")
    bots_play_the_turn(game.do("begin_summoning"))
    assert game["husk"]["square"] == at(6, 0)


def test_a_wounded_mastermind_flees_the_guard():
    game = Scenario().put("vorrath", 5, 0).alter("vorrath", life=500).turn_of("vorrath")
    assert bot_plays(game)["vorrath"]["planet"] != FIRST


def test_in_the_boss_stage_the_mastermind_dismisses_antagonists_on_other_planets():
    game = Scenario().put("husk", 0, 0, SECOND).put("void-mite", 0, 0, LAST).boss_stage()
    bot_plays(game.turn_of("vorrath"))
    assert ("husk" in game, "void-mite" in game) == (False, True)


def test_the_world_that_a_bot_reads_from_its_view_is_the_real_one():
    match = Match(RULES, 3, "reading")
    while match.table.status == "playing":
        position = match.table.position
        state = position.state
        world = world_from_view(
            orjson.loads(encode(GAME.public_view(position.scene(None)))), CONTENT
        )
        for id, unit in state.units.items():
            assert world.profile(world.units[id]) == state.profile(unit)
            assert world.life(world.units[id]) == state.life(unit)
        match.play(*match.choose(["bot"] * 3))


@pytest.mark.parametrize(
    ("kinds", "winners"), [(["bot", "random", "random"], (0,)), (["random", "bot", "bot"], (1, 2))]
)
def test_each_bot_beats_random_play(kinds, winners):
    endings = [play_out(RULES, kinds, f"against/{seed}", {}) for seed in range(5)]
    assert [ending.failure for ending in endings] == [None] * 5
    assert sum(ending.winners == winners for ending in endings) >= 4


def test_the_mastermind_does_not_cast_a_spell_that_would_have_no_power():
    game = Scenario().put("vorrath", 0, 0, LAST).deal(0, "halo")
    game.change(slain=tuple(CONTENT.antagonists)).turn_of("vorrath")
    assert bots_play_the_turn(game).heard("cast") == []


@pytest.mark.parametrize("plan", PLANS)
def test_each_simple_plan_of_the_balance_benchmark_plays_a_whole_game(plan):
    played = play(RULES, plan, 2, "plans")
    assert played.ending in ENDINGS
    assert played.first_fight <= 5


def test_a_game_between_five_bots_passes_the_game_checks():
    # Random play seldom travels, votes or recruits, so the leak checks would hardly see those.
    match = check_game(RULES, 5, "five bots", kinds=["bot"] * 5)
    played = {record.action["type"] for record in match.log if hasattr(record, "action")}
    assert played >= {"travel", "go", "recruit", "fly", "summon", "attack", "cast", "open"}
