"""Death and resurrection."""

import pytest

from tests.games.world_eater.support.scenario import Scenario, at, card


def slain(game, name, life=110):
    """A Husk deals 110 to a unit of the Guard at (3, 3)."""
    game.put(name, 3, 3).alter(name, life=life).put("husk", 3, 2).deal(0, "slash")
    return game.turn_of("husk").do("attack", card="slash", target=name)


@pytest.mark.parametrize(("life", "alive"), [(111, True), (110, False), (1, False)])
def test_we_29_a_unit_dies_at_zero_life_or_less(life, alive):
    game = slain(Scenario(), "orrin", life)
    assert game.public["protagonists"][1] == {"unit": card("orrin"), "seat": 1, "alive": alive}
    assert game.heard("attack")[-1]["impacts"][0].get("lethal", False) != alive


def test_we_29_an_auxiliary_returns_to_its_deck_and_its_gifts_end():
    game = slain(Scenario(), "banner-saint")
    assert card("banner-saint") in game.state.auxiliary_deck
    assert (game.public["population"]["guard"], game["larond"]["attack"]) == (0, 90)


def test_we_29_an_antagonist_leaves_the_game():
    game = Scenario().put("husk", 6, 0, wounds=399).deal(1, "slash").turn_of("larond")
    game.do("attack", card="slash", target="husk").until("vorrath")
    assert card("husk") not in game.choices("summon", "card")
    assert "has left the game" in game.refusal("summon", card="husk", to=at(3, 2))


def test_we_29_artifacts_pass_to_the_nearest_living_protagonist():
    game = slain(Scenario().equip("orrin", "winter-lens").put("ishka", 3, 5), "orrin")
    assert game["ishka"]["artifacts"] == (card("winter-lens"),)


@pytest.mark.parametrize(("seats", "holder"), [(3, 1), (5, 4)])
def test_we_29_magic_passes_on_only_when_its_player_has_nobody_left(seats, holder):
    game = slain(Scenario(seats).deal(1, "halo").put("ishka", 3, 5), "larond")
    assert [seat for seat in range(seats) if game.held(seat, "magic")] == [holder]


def test_we_29_the_resurrected_appear_nearest_the_caster_with_half_life_and_no_ether():
    game = Scenario(5).alter("sefa", ether=3, poison=3).put("larond", 0, 0, ether=1)
    game = slain(game.put("orrin", 1, 0).deal(1, "second-dawn"), "sefa")
    risen = game.do("cast", card="second-dawn", target="sefa")["sefa"]
    assert (risen["square"], risen["life"], risen["ether"], risen["poison"]) == (
        at(0, 1),
        375,
        0,
        0,
    )
    assert game.do("end").waiting == [3]


def test_the_mastermind_cannot_resurrect():
    game = Scenario().remove("sefa").deal(0, "grave-bargain").alter("vorrath", ether=3)
    assert game.turn_of("vorrath").targets("grave-bargain") == []
