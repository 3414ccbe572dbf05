"""The eight terrains."""

import pytest

from tests.games.world_eater.support.measuring import measure
from tests.games.world_eater.support.scenario import FIRST, SECOND, THIRD, Scenario


@pytest.mark.parametrize(
    ("terrain", "changes"),
    [
        ("desert", {"attack": 140, "armour": -50}),
        ("gas", {"life": 800}),
        ("glacier", {"power": 2}),
        ("magma", {"burns": 50}),
        ("manmade", {}),
        ("ocean", {"steps": 1}),
        ("overgrown", {}),
    ],
)
def test_we_27_a_terrain_applies_its_penalty_and_changes_nothing_else(terrain, changes):
    assert measure("larond", terrain) == measure("larond", "omni") | changes


@pytest.mark.parametrize(("terrain", "steps"), [("omni", 4), ("manmade", 3), ("ocean", 2)])
def test_we_27_predators_move_one_less_on_manmade_planets(terrain, steps):
    assert measure("ishka", terrain).get("steps", 3) == steps


def test_we_27_gas_lowers_maximum_and_current_life_by_100_while_there_but_not_below_1():
    game = Scenario(party=("maelis", "orrin", "sefa", "ishka"), terrain="gas")
    game.group_on_edge().turn_of("maelis").do("travel", planet=THIRD).do("decline")
    game.end_round().alter("sefa", life=500).alter("ishka", life=60)

    def lives():
        return [(game[name]["life"], game[name]["max_life"]) for name in ("sefa", "ishka")]

    game.do("travel", planet=FIRST)
    assert lives() == [(400, 650), (1, 700)]
    game.end_round().do("travel", planet=SECOND)
    assert lives() == [(500, 750), (60, 800)]


def test_we_27_magma_burns_at_the_end_of_the_units_turn_and_can_kill():
    game = Scenario(terrain="magma").alter("larond", life=50).turn_of("larond")
    assert game["larond"]["life"] == 50
    assert "larond" not in game.do("end")
    assert game["orrin"]["life"] == 900


@pytest.mark.parametrize(
    ("terrain", "lives"), [("omni", [850, 800, 750, 750]), ("overgrown", [800, 700, 600, 600])]
)
def test_we_27_poison_is_50_a_turn_for_three_turns_and_double_when_overgrown(terrain, lives):
    game = Scenario(terrain=terrain).put("husk", 6, 2).deal(0, "venom-fang").turn_of("husk")
    game.do("attack", card="venom-fang", target="orrin").alter("orrin", life=900)
    assert [game.end_round()["orrin"]["life"] for _ in range(4)] == lives


def test_we_27_poison_does_not_stack():
    game = Scenario().put("husk", 6, 6, poison=2).deal(1, "venom-fang").turn_of("ishka")
    assert game.do("attack", card="venom-fang", target="husk")["husk"]["poison"] == 3
    assert game.end_round()["husk"]["life"] == 400 - 90 - 50


def test_we_28_bone_sage_casts_on_a_glacier_at_no_extra_cost():
    def bolt(caster, terrain):
        game = Scenario(terrain=terrain).put(caster, 0, 0).deal(0, "night-bolt").turn_of(caster)
        return 900 - game.do("cast", card="night-bolt", target="orrin")["orrin"]["life"]

    assert bolt("vorrath", "glacier") == 0
    assert bolt("bone-sage", "glacier") == 80 + 50
    assert bolt("bone-sage", "omni") == 80


def test_we_28_a_terrain_ability_is_no_help_on_another_terrain():
    assert measure("bone-sage", "ocean") == measure("bone-sage") | {"steps": 1}


def test_we_28_a_unit_with_an_overgrown_ability_takes_ordinary_poison():
    game = Scenario(terrain="overgrown").alter("ishka", poison=1).turn_of("ishka").do("end")
    assert game["ishka"]["life"] == 750
    assert game["ishka"]["ignores_terrain"]
    assert not game["orrin"]["ignores_terrain"]
