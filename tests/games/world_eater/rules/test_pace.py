"""Units with nothing to do, and orders for several units at once."""

from dataclasses import replace

import pytest

from longtable.games.world_eater.rules.actions.base import ANYONE
from longtable.games.world_eater.rules.turn_prompt import Act, open_rules
from longtable.testing.simulation import Match
from tests.games.world_eater.support.scenario import (
    FIRST,
    LAST,
    PARTY,
    RULES,
    SECOND,
    Scenario,
    at,
)


def landed(game):
    return game.group_on_edge().turn_of("larond").do("travel", planet=SECOND).do("decline")


def emptied(game):
    """Without magic chests to fetch."""
    return game.change(chests={id: replace(c, magic=()) for id, c in game.state.chests.items()})


def test_we_34_after_landing_on_a_quiet_planet_nobody_in_the_guard_is_asked():
    assert landed(Scenario().deal(1, "halo")).active == "vorrath"


@pytest.mark.parametrize(("life", "asked"), [(375, "larond"), (376, "vorrath")])
def test_we_34_a_unit_is_asked_if_its_player_holds_magic_and_an_ally_is_at_half_life(life, asked):
    assert landed(Scenario().deal(1, "halo").alter("sefa", life=life)).active == asked


def test_we_34_a_unit_is_asked_if_its_player_holds_magic_and_an_enemy_is_on_the_planet():
    assert landed(Scenario().deal(1, "halo").put("husk", 7, 7, SECOND)).active == "larond"


def test_after_combat_every_move_but_opening_is_barred():
    """`PromptIfAble` relies on this, to ask only that rule."""
    match, kinds = Match(RULES, 3, "after combat"), set()
    while match.table.status == "playing":
        if isinstance(match.position.step, Act):
            state = match.state.at_stage("open")
            assert {rule.type for rule in open_rules(state)} <= {"open"}
            kinds.add(state.actor_kind)
        match.play(*match.choose(["bot"] * 3))
    assert kinds == set(ANYONE)


def test_we_34_a_unit_that_walks_with_move_is_still_offered_its_swap():
    assert "discard" in Scenario().turn_of("larond").do("move", to=at(6, 0)).offers


@pytest.mark.parametrize(("square", "asked"), [((0, 0), "larond"), ((3, 2), "husk")])
def test_we_34_an_antagonist_with_no_errand_is_asked_only_beside_the_mastermind(square, asked):
    game = emptied(Scenario()).put("husk", *square, LAST).turn_of("vorrath")
    assert game.do("end").active == asked


@pytest.mark.parametrize(("square", "asked"), [((0, 0), "vorrath"), ((6, 0), "moss-titan")])
def test_we_34_an_auxiliary_with_no_errand_is_asked_only_beside_a_protagonist(square, asked):
    game = emptied(Scenario()).put("moss-titan", *square).turn_of("ishka")
    assert game.do("end").active == asked


def test_we_35_a_guard_player_ends_the_turn_for_their_own_units_and_nobody_elses():
    game = Scenario(3).alter("orrin", poison=1).turn_of("larond").do("end_all")
    assert (game.active, game["orrin"]["life"], game["orrin"]["ether"]) == ("sefa", 850, 1)
    assert game.do("end_all").active == "vorrath"
    assert game.do("end").do("end").active == "orrin"


def test_we_36_one_march_walks_all_of_a_players_protagonists_as_far_as_each_can_go():
    game = Scenario().turn_of("larond").do("march", to=at(0, 0))
    assert game.active == "vorrath"
    assert [len(news["path"]) - 1 for news in game.heard("move")] == [3, 3, 3, 4]
    assert game["larond"]["square"] == at(4, 0)
    assert "move" in game.do("end").offers


def test_we_36_a_march_leaves_other_players_protagonists_alone():
    game = Scenario(3).turn_of("larond").do("march", to=at(0, 0))
    assert (game.active, game["sefa"]["square"]) == ("sefa", at(7, 4))
    assert "no other protagonist" in game.do("end").refusal("march", to=0)


def test_we_36_marching_to_the_edge_gathers_the_guard_and_then_the_journey_is_offered():
    game = Scenario().turn_of("larond").do("march", to=at(7, 3))
    game.do("end").do("march", to=at(7, 3))
    assert (game.state.round, game.state.guard_planet) == (3, FIRST)
    assert game.active in PARTY
    assert "travel" in game.offers


def test_we_36_nobody_marches_into_a_wall_or_with_an_enemy_on_the_planet():
    game = Scenario().turn_of("larond")
    assert "not a wall" in game.refusal("march", to=at(6, 5))
    assert "With an enemy" in game.put("husk", 0, 0).refusal("march", to=0)


def test_the_first_rules_ask_every_unit_and_have_no_orders_for_the_guard():
    game = Scenario(rules=1).put("husk", 0, 0, LAST, wounds=300).turn_of("larond")
    assert not {"march", "end_all"} & set(game.offers)
    assert landed(game).active == "larond"
    game.until("vorrath").do("dismiss", cards=["husk"]).do("summon", card="husk", to=at(3, 2))
    assert (game["husk"]["life"], game.public["boss"]["latest_round"]) == (400, 30)
