"""Attacks, obstruction and magic."""

from fractions import Fraction
from itertools import product

import pytest

from longtable.games.world_eater.content.grid import Grid
from tests.games.world_eater.support.scenario import SECOND, Scenario, at, card


def duel(*cards, **options):
    game = Scenario(**options).put("larond", 1, 1).put("husk", 2, 1)
    return game.deal(1, *cards).turn_of("larond")


@pytest.mark.parametrize(("type", "life"), [("attack", 240), ("discard", 400)])
def test_we_2_a_cycled_or_discarded_attack_is_shuffled_back_and_replaced(type, life):
    places = set()
    for seed in range(8):
        game = duel("slash", "feint", seed=str(seed))
        game.do(type, card="slash", **({"target": "husk"} if type == "attack" else {}))
        assert game["husk"]["life"] == life
        assert len(game.held(1, "attack")) == 2
        assert "feint" in game.held(1, "attack")
        places.add([*game.state.attack_deck, card("slash")].index(card("slash")))
    assert len(places) > 3


def test_we_2_a_discard_has_no_requirement_and_is_not_shown():
    game = Scenario().deal(1, "slash").turn_of("larond").do("discard", card="slash")
    assert "slash" not in str(game.news).lower()


def test_we_2_a_played_spell_is_shuffled_back_and_not_replaced():
    game = duel("sunlance").do("cast", card="sunlance", target="husk")
    assert game.held(1, "magic") == []
    assert card("sunlance") in game.state.magic_deck


def test_we_3_a_line_is_obstructed_exactly_when_it_crosses_the_inside_of_a_square():
    grid, half, slices = Grid(["." * 5] * 5), Fraction(1, 2), 48
    for (column, row), start in product(product(range(5), repeat=2), [(0, 0), (4, 3)]):
        points = [
            [a + (b - a) * Fraction(n, slices) for a, b in zip(start, (column, row), strict=True)]
            for n in range(slices)
        ]
        inside = {(round(x), round(y)) for x, y in points if half not in (x % 1, y % 1)}
        ends = start[1] * 5 + start[0], row * 5 + column
        blockers = {(s % 5, s // 5) for s in range(25) if grid.obstructed(*ends, {s})}
        assert blockers == inside - {start, (column, row)}


@pytest.mark.parametrize("between", ["wall", "ally", "enemy"])
def test_we_3_a_wall_or_unit_stops_a_shot_unless_its_card_says_otherwise(between):
    row = 5 if between == "wall" else 3
    game = Scenario().put("larond", 5, row).put("husk", 7, row).deal(1, "star-bolt", "arcing-shot")
    if between != "wall":
        game.put("orrin" if between == "ally" else "void-mite", 6, row)
    game.turn_of("larond")
    assert "husk" not in game.targets("star-bolt")
    assert "Husk is obstructed" in game.refusal("attack", card="star-bolt", target="husk")
    assert game.do("attack", card="arcing-shot", target="husk")["husk"]["life"] == 300


def test_we_3_a_diagonal_is_two_steps_and_passes_between_corners():
    game = duel("slash", "lunge").put("orrin", 1, 2).put("void-mite", 2, 2)
    assert game.targets("slash") == ["husk"]
    assert game.targets("lunge") == ["husk", "void-mite"]


def test_we_11_combat_is_one_attack_discard_or_spell():
    game = duel("slash", "sunlance").put("larond", 0, 7).put("husk", 1, 7)
    assert {"attack", "discard", "cast"} <= set(game.offers)
    game.do("discard", card="slash")
    assert list(game.offers) == ["open", "end", "end_all"]
    assert "only open the chest" in game.refusal("cast", card="sunlance", target="husk")


def test_we_11_an_attack_needs_an_adjacent_antagonist():
    game = duel("slash", "feint").put("husk", 3, 1)
    assert "attack" not in game.offers
    assert game.preview("slash")["why_not"] == "Slash needs an adjacent enemy."
    reason = game.refusal("attack", card="slash", target="husk")
    assert reason == "Husk is 2 squares away, and Slash reaches 1 square."


def test_we_11_magic_reaches_the_whole_planet_past_obstacles_and_no_further():
    game = duel("searing-glare").put("void-mite", 6, 1).put("bone-sage", 1, 2, SECOND)
    assert game.targets("searing-glare") == ["husk", "void-mite"]
    assert "same planet" in game.refusal("cast", card="searing-glare", target="bone-sage")


def test_we_12_no_attack_or_damaging_magic_on_a_protagonists_first_turn():
    game = duel("slash", "sunlance", "creeping-blight", "halo").change(round=1)
    assert game.choices("cast", "card") == [card("halo")]
    assert "first turn" in game.refusal("attack", card="slash", target="husk")
    assert "first turn" in game.refusal("cast", card="sunlance", target="husk")
    assert "attack" in game.deal(0, "feint").until("husk").offers


def test_we_13_damage_is_the_units_attack_and_the_cards_then_abilities_and_terrain():
    game = Scenario(terrain="desert").put("orrin", 1, 1).put("null-knight", 2, 1).put("sefa", 3, 1)
    game.deal(1, "slash").turn_of("orrin")
    (impact,) = game.preview("slash")["targets"][0]["impacts"]
    assert [(label, amount) for label, amount in impact["parts"]] == [
        ("Attack", 110),
        ("Slash", 70),
        ("Flanking", 50),
        ("Desert", 50),
        ("Armour", -20),
    ]
    assert game.do("attack", card="slash", target="null-knight")["null-knight"]["life"] == 480 - 260
    assert game.news[-1].text == "Orrin attacks with Slash: Null Knight takes 260."


def test_we_13_defences_stop_at_most_half():
    game = Scenario().put("ishka", 1, 1).put("null-knight", 2, 1).put("obsidian-warden", 3, 1)
    game.deal(1, "arcing-shot").turn_of("ishka")
    assert game.do("attack", card="arcing-shot", target="null-knight")["null-knight"]["life"] == 435


def test_we_25_larond_heals_200_with_stitching_light_and_one_ether():
    game = duel("stitching-light").alter("orrin", life=100)
    assert (game["larond"]["nature"], game["larond"]["ether"]) == ("light", 1)
    assert game.preview("stitching-light")["futile"] is None
    assert game.do("cast", card="stitching-light", target="orrin")["orrin"]["life"] == 300


def test_we_25_larond_may_play_burning_rage_but_is_warned_and_gets_nothing():
    game = duel("burning-rage")
    warning = "Larond is Light, and Burning Rage is Dark, so it would do nothing."
    assert game.preview("burning-rage")["futile"] == warning
    game.do("cast", card="burning-rage", target="larond")
    assert (game["larond"]["fury"], game["larond"]["ether"]) == (0, 0)


def test_we_25_ether_arrives_each_turn_up_to_three_and_casting_spends_it_all():
    game = duel("halo")
    assert [game.until("larond")["larond"]["ether"] for _ in range(3)] == [2, 3, 3]
    game.do("cast", card="halo", target="sefa")
    assert (game["sefa"]["shield"], game["larond"]["ether"]) == (300, 0)


@pytest.mark.parametrize(
    ("spell", "ether", "warning"),
    [
        ("second-dawn", 1, "Second Dawn needs power 2, and Larond would cast it at 1."),
        ("second-dawn", 2, "Second Dawn has nobody to aim at, so it would do nothing."),
        ("stitching-light", 1, "Stitching Light would change nothing for anyone in reach."),
    ],
)
def test_we_25_magic_that_would_do_nothing_says_why(spell, ether, warning):
    assert duel(spell).alter("larond", ether=ether).preview(spell)["futile"] == warning


def test_we_25_a_spell_with_nobody_to_aim_at_may_still_be_played():
    assert duel("second-dawn").do("cast", card="second-dawn").held(1, "magic") == []


def test_healing_stops_at_the_maximum():
    game = duel("stitching-light").alter("orrin", life=850)
    assert game.do("cast", card="stitching-light", target="orrin")["orrin"]["life"] == 900
    (impact,) = game.heard("cast")[-1]["impacts"]
    assert [amount for _, amount in impact["parts"]] == [200, -150]


def test_a_move_and_a_strike_take_two_prompts():
    game = duel("slash").put("husk", 5, 1).do("move", to=at(4, 1))
    assert game.do("attack", card="slash", target="husk").active == "orrin"
