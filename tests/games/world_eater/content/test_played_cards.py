"""Every attack and spell, used once and compared with the expected outcome."""

import pytest

from tests.games.world_eater.support.scenario import CONTENT, Scenario, at, card, short

WATCHED = ("life", "square", "poison", "shield", "fury", "snared", "exposed")
CASTERS = {"light": "larond", "dark": "ishka", "mental": "sefa"}

# Larond (attack 90, life 500) hits a Husk (life 400, ether 2) from as far as the card reaches.
# A Tide Reaver (life 420) stands beside the Husk.
ATTACKS = {
    "slash": (1, {"husk": {"life": 240}}),
    "heavy-blow": (1, {"husk": {"life": 210}}),
    "meteor-fist": (1, {"husk": {"life": 190}}),
    "cleave": (1, {"husk": {"life": 260}, "tide-reaver": {"life": 370}}),
    "whirlwind": (1, {"husk": {"life": 290}, "tide-reaver": {"life": 340}}),
    "piercing-thrust": (1, {"husk": {"life": 250}}),
    "execute": (1, {"husk": {"life": 270}}),
    "venom-fang": (1, {"husk": {"life": 300, "poison": 3}}),
    "hamstring": (1, {"husk": {"life": 270, "snared": True}}),
    "shield-bash": (1, {"husk": {"life": 260, "square": at(5, 2)}}),
    "feint": (1, {"husk": {"life": 270, "exposed": True}}),
    "siphon-cut": (1, {"husk": {"life": 270}, "larond": {"life": 560}}),
    "guarded-strike": (1, {"husk": {"life": 270}, "larond": {"shield": 60}}),
    "skull-rattle": (1, {"husk": {"life": 250, "ether": 0}}),
    "lunge": (2, {"husk": {"life": 250}}),
    "chain-hook": (2, {"husk": {"life": 290, "snared": True}}),
    "shockwave": (2, {"husk": {"life": 280, "square": at(5, 2)}}),
    "star-bolt": (3, {"husk": {"life": 270}}),
    "marking-shot": (3, {"husk": {"life": 300, "exposed": True}}),
    "arcing-shot": (3, {"husk": {"life": 300}}),
}
# The caster (life 500) is two squares from the same Husk. Orrin has 200 life, and is poisoned.
# Each spell has its nature, its target, and its outcomes at power 1 and at power 3.
SPELLS = {
    "stitching-light": ("light", "orrin", {"life": 400}, {"life": 800}),
    "sunlance": ("light", "husk", {"life": 290}, {"life": 70}),
    "halo": ("light", "orrin", {"shield": 100}, {"shield": 300}),
    "clear-water": ("light", "orrin", {"life": 300, "poison": 0}, {"life": 500, "poison": 0}),
    "searing-glare": ("light", "husk", {"life": 340}, {"life": 220, "exposed": True}),
    "burning-rage": ("dark", "orrin", {"fury": 100}, {"fury": 300}),
    "creeping-blight": ("dark", "husk", {"poison": 3}, {"life": 300, "poison": 3}),
    "night-bolt": ("dark", "husk", {"life": 320}, {"life": 160}),
    "shroud": ("dark", "orrin", {"shield": 80}, {"shield": 240}),
    "mind-spike": ("mental", "husk", {"life": 330}, {"life": 190}),
    "stasis": ("mental", "husk", {"snared": True}, {"snared": True, "exposed": True}),
    "force-wave": (
        "mental",
        "husk",
        {"life": 300, "square": at(5, 2)},
        {"life": 100, "square": at(5, 2)},
    ),
    "hollow-thought": ("mental", "husk", {"life": 360, "ether": 0}, {"life": 280, "ether": 0}),
    "iron-will": ("mental", "orrin", {"shield": 90}, {"shield": 270, "poison": 0}),
    "battle-trance": ("mental", "orrin", {"fury": 60, "life": 260}, {"fury": 180, "life": 380}),
}
# Spells that affect more than their target: the lives that change at power 1 and at power 3.
MULTI_TARGET_SPELLS = {
    "morning-chorus": (
        "light",
        "larond",
        {"larond": 570, "orrin": 270},
        {"larond": 710, "orrin": 410},
    ),
    "soul-tithe": ("dark", "husk", {"husk": 340, "ishka": 560}, {"husk": 220, "ishka": 680}),
    "black-star": (
        "dark",
        "husk",
        {"husk": 350, "tide-reaver": 370},
        {"husk": 250, "tide-reaver": 270},
    ),
    "psychic-storm": ("mental", "husk", {}, {"husk": 250, "tide-reaver": 270}),
}
RESURRECTIONS = {"second-dawn": ("light", 2), "grave-bargain": ("dark", 3)}


def facing_a_husk(actor, name, distance=2, ether=1):
    party = ["orrin", *(other for other in CASTERS.values() if other != actor), actor]
    game = Scenario(party=party).put("husk", 4, 2, ether=2).put("tide-reaver", 4, 3)
    game.put(actor, 4 - distance, 2, ether=ether - 1).alter(actor, life=500)
    return game.alter("orrin", life=200, poison=2).deal(1, name).turn_of(actor)


def changes_from(game, type, name, target):
    """Use the card and return what it changed. Also checks that its preview matched the news."""
    before = game.public["units"]
    previews = {seen["target"]: seen["impacts"] for seen in game.preview(name)["targets"]}
    after = game.do(type, card=name, target=target).public["units"]
    assert game.heard(type)[-1]["impacts"] == previews[card(target)]
    changes = {}
    for id, unit in after.items():
        watched = (*WATCHED, "ether") if short(id) == "husk" else WATCHED
        if changed := {key: unit[key] for key in watched if unit[key] != before[id][key]}:
            changes[short(id)] = changed
    return changes


def cast(name, nature, target, power):
    return changes_from(facing_a_husk(CASTERS[nature], name, ether=power), "cast", name, target)


def test_the_expected_outcomes_cover_every_attack_and_spell():
    assert set(ATTACKS) == set(map(short, CONTENT.attacks))
    assert {*SPELLS, *MULTI_TARGET_SPELLS, *RESURRECTIONS} == set(map(short, CONTENT.magic))


@pytest.mark.parametrize("name", ATTACKS)
def test_an_attack_has_its_expected_outcome_and_range(name):
    reach, outcome = ATTACKS[name]
    assert changes_from(facing_a_husk("larond", name, reach), "attack", name, "husk") == outcome
    assert facing_a_husk("larond", name, reach + 1).targets(name) == []


@pytest.mark.parametrize("name", SPELLS)
def test_a_spell_has_its_expected_outcome_at_power_1_and_3(name):
    nature, target, weakest, strongest = SPELLS[name]
    assert cast(name, nature, target, 1) == {target: weakest}
    assert cast(name, nature, target, 3) == {target: strongest}


@pytest.mark.parametrize("name", MULTI_TARGET_SPELLS)
def test_a_spell_that_affects_several_units_has_its_expected_outcome(name):
    nature, target, *outcomes = MULTI_TARGET_SPELLS[name]
    for power, lives in zip((1, 3), outcomes, strict=True):
        assert cast(name, nature, target, power) == {u: {"life": n} for u, n in lives.items()}


@pytest.mark.parametrize("name", RESURRECTIONS)
def test_a_resurrection_needs_its_printed_power(name):
    nature, needed = RESURRECTIONS[name]
    for power in (needed - 1, needed):
        game = facing_a_husk(CASTERS[nature], name, ether=power).remove("orrin")
        assert ("orrin" in game.do("cast", card=name, target="orrin")) == (power == needed)


@pytest.mark.parametrize(
    ("name", "reach", "stopped"),
    [
        ("sunlance", 5, True),
        ("force-wave", 3, True),
        ("soul-tithe", 4, False),
        ("black-star", 4, False),
    ],
)
def test_a_spell_with_a_range_reaches_no_further(name, reach, stopped):
    game = Scenario().put("larond", 0, 1).deal(1, name).turn_of("larond")
    assert game.put("husk", reach + 1, 1).targets(name) == []
    assert game.put("husk", reach, 1).targets(name) == ["husk"]
    assert game.put("orrin", 1, 1).targets(name) == ([] if stopped else ["husk"])


def test_execute_does_110_more_at_half_life():
    for life, dealt in ((401, 130), (400, 240)):
        game = Scenario().put("larond", 1, 1).put("grave-colossus", 2, 1).deal(1, "execute")
        game.alter("grave-colossus", life=life).turn_of("larond")
        game.do("attack", card="execute", target="grave-colossus")
        assert game["grave-colossus"]["life"] == life - dealt


def test_piercing_thrust_ignores_armour_and_cover():
    for name, life in (("piercing-thrust", 480 - 150), ("lunge", 480 - 150 + 20 + 40)):
        game = Scenario().put("larond", 1, 1).put("null-knight", 2, 1).put("obsidian-warden", 3, 1)
        game.deal(1, name).turn_of("larond").do("attack", card=name, target="null-knight")
        assert game["null-knight"]["life"] == life


@pytest.mark.parametrize(("column", "row"), [(5, 5), (7, 3), (2, 2)], ids=["wall", "edge", "unit"])
def test_a_push_needs_a_free_square(column, row):
    game = Scenario().put("larond", column - 1, row).put("husk", column, row).put("orrin", 3, 2)
    game.deal(1, "shield-bash").turn_of("larond").do("attack", card="shield-bash", target="husk")
    assert game["husk"]["square"] == at(column, row)


def test_fury_is_spent_on_the_next_attack():
    game = Scenario().put("larond", 1, 1, fury=200).put("husk", 2, 1).deal(1, "slash")
    game.turn_of("larond").do("attack", card="slash", target="husk")
    assert (game["husk"]["life"], game["larond"]["fury"]) == (400 - 360, 0)


@pytest.mark.parametrize(("shield", "life", "left"), [(100, 340, 0), (200, 400, 40)])
def test_a_shield_absorbs_damage_and_is_used_up(shield, life, left):
    game = Scenario().put("larond", 1, 1).put("husk", 2, 1, shield=shield).deal(1, "slash")
    game.turn_of("larond").do("attack", card="slash", target="husk")
    assert (game["husk"]["life"], game["husk"]["shield"]) == (life, left)


def test_a_snare_and_exposure_last_until_the_end_of_the_units_next_turn():
    game = Scenario().put("larond", 1, 1, snared=True, exposed=True).put("husk", 2, 1)
    game.turn_of("larond")
    assert "snared" in game.refusal("move", to=at(1, 2))
    assert not game.do("end")["larond"]["exposed"]
    assert "move" in game.until("larond").offers


@pytest.mark.parametrize(("life", "after"), [(400, 400 - 30 + 60 + 30), (None, None)])
def test_healing_from_a_card_and_from_an_ability_adds_up_after_thorns(life, after):
    game = Scenario().put("grave-colossus", 4, 2).put("larond", 3, 2)
    game.equip("larond", "thirsting-root").deal(1, "siphon-cut").turn_of("larond")
    most = game.public["units"][card("larond")]["max_life"]
    game.alter("larond", life=life or most)
    changes_from(game, "attack", "siphon-cut", "grave-colossus")
    assert game.public["units"][card("larond")]["life"] == (after or most)
