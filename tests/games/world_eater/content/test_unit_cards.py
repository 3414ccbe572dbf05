"""Every unit and artifact, measured in play and compared with the expected figures."""

import pytest

from tests.games.world_eater.support.measuring import measure
from tests.games.world_eater.support.scenario import (
    CONTENT,
    FOUR_ARTIFACTS,
    SECOND,
    Scenario,
    short,
)


def unit(nature, life, attack, **rest):
    return {"nature": nature, "life": life, "attack": attack, **rest}


UNITS = {
    "larond": unit("light", 900, 90, mend=50),
    "brakka": unit("mental", 1100, 100, armour=20, cover=30),
    "sefa": unit("mental", 750, 100, range=3),
    "ishka": unit("dark", 800, 80, steps=4, poisons=True),
    "orrin": unit("light", 900, 110, flank=50, prey=40),
    "maelis": unit("dark", 800, 90, exposes=True, ether=2, focus=60),
    "vorrath": unit("dark", 1300, 140),
    "void-mite": unit("dark", 220, 60, steps=4),
    "husk": unit("mental", 400, 40),
    "cinder-imp": unit("light", 220, 60, thorns=30),
    "dune-stalker": unit("mental", 300, 70, flank=30),
    "spore-widow": unit("dark", 280, 50, poisons=True),
    "rust-sentry": unit("mental", 260, 60, range=3),
    "gloom-leech": unit("dark", 320, 60, leech=40),
    "bone-sage": unit("dark", 360, 70, sorcerer=True),
    "tide-reaver": unit("mental", 420, 90, prey=40),
    "pale-cantor": unit("light", 380, 60, sorcerer=True, mend=50),
    "mind-flenser": unit("mental", 360, 70, sorcerer=True, exposes=True),
    "obsidian-warden": unit("mental", 520, 60, cover=40),
    "null-knight": unit("light", 480, 90, ward=100, armour=20),
    "star-wyrm": unit("light", 520, 110, steps=4, flank=30),
    "grave-colossus": unit("dark", 800, 100, thorns=30),
    "herald-of-hunger": unit("dark", 580, 120, leech=50, range=2),
    "comet-hound": unit("light", 300, 80, steps=4),
    "lantern-moth": unit("light", 240, 50),
    "sand-guide": unit("mental", 320, 80, flank=30),
    "frost-hermit": unit("dark", 300, 70, ether=2),
    "tide-caller": unit("mental", 340, 80, regenerate=30),
    "field-surgeon": unit("light", 300, 60, mend=40),
    "clockwork-squire": unit("mental", 440, 70, armour=20),
    "nebula-archer": unit("dark", 280, 80, range=3),
    "banner-saint": unit("light", 380, 80),
    "moss-titan": unit("dark", 620, 110),
}
LAROND = UNITS["larond"]

# On a desert every `attack` is 50 higher, because the foe does suffer the penalty.
TERRAIN_ABILITIES = [
    ("sefa", "desert", {"attack": 180}),
    ("ishka", "overgrown", {"regenerate": 50}),
    ("vorrath", "desert", {"attack": 190, "armour": 20}),
    ("cinder-imp", "magma", {"attack": 100}),
    ("dune-stalker", "desert", {"attack": 120, "steps": 4}),
    ("spore-widow", "overgrown", {"regenerate": 50}),
    ("rust-sentry", "manmade", {"armour": 30}),
    ("gloom-leech", "gas", {"life": 420}),
    ("bone-sage", "glacier", {"focus": 50}),
    ("tide-reaver", "ocean", {"attack": 120}),
    ("obsidian-warden", "magma", {"armour": 20}),
    ("moss-titan", "overgrown", {"regenerate": 40}),
]
GIFTS = [
    ("comet-hound", "omni", {"prey": 20}),
    ("lantern-moth", "omni", {"ward": 50}),
    ("sand-guide", "omni", {}),
    ("sand-guide", "desert", {"attack": 140, "armour": 20}),
    ("frost-hermit", "glacier", {"focus": 40}),
    ("tide-caller", "ocean", {"attack": 110}),
    ("tide-caller", "magma", {"regenerate": 20}),
    ("field-surgeon", "omni", {"regenerate": 10}),
    ("clockwork-squire", "omni", {"armour": 10}),
    ("nebula-archer", "gas", {"life": 950}),
    ("banner-saint", "omni", {"attack": 110}),
    ("moss-titan", "omni", {"life": 950}),
]
# Held by Larond: before the boss stage, and then in it.
ARTIFACTS = {
    "crown-of-embers": ({"attack": 110}, {"attack": 140}),
    "ashen-heart": ({"life": 1000, "thorns": 20}, {"thorns": 50}),
    "wayfarers-compass": ({"steps": 4}, {"flank": 60}),
    "aegis-of-dawn": ({"armour": 20}, {"armour": 40}),
    "scorpion-ring": ({"prey": 40}, {"prey": 80}),
    "hourglass-of-karsh": ({"regenerate": 20}, {"regenerate": 50}),
    "winter-lens": ({"focus": 40}, {"focus": 100}),
    "rime-mantle": ({"ward": 50, "life": 950}, {"ward": 120}),
    "engine-heart": ({"life": 1000}, {"life": 1150}),
    "surveyors-eye": ({"range": 2}, {"range": 3}),
    "thirsting-root": ({"leech": 30}, {"leech": 70}),
    "seed-of-ages": ({"mend": 80}, {"mend": 120}),
    "storm-bottle": ({"ether": 2}, {"ether": 3}),
    "veil-of-vapours": ({"ward": 40, "armour": 10}, {"cover": 40}),
    "drowned-bell": ({"flank": 30}, {"exposes": True}),
    "leviathans-tooth": ({"attack": 120}, {"attack": 150}),
}
ARTIFACT_TERRAIN_ABILITIES = [
    ("crown-of-embers", "magma", {"regenerate": 20}),
    ("scorpion-ring", "desert", {"attack": 140, "armour": 20}),
    ("winter-lens", "glacier", {"ether": 2}),
    ("engine-heart", "manmade", {"steps": 4}),
    ("thirsting-root", "overgrown", {"attack": 120}),
    ("storm-bottle", "gas", {"life": 1000}),
    ("drowned-bell", "ocean", {"steps": 4}),
]


def holding_one(figures):
    """A protagonist has 10 more attack for each artifact that the Guard holds."""
    return figures | {"attack": figures["attack"] + 10}


def test_the_expected_figures_cover_every_unit_and_artifact():
    assert set(UNITS) == set(map(short, CONTENT.units))
    assert set(ARTIFACTS) == set(map(short, CONTENT.artifacts))
    assert {name for name, _, _ in GIFTS} == set(map(short, CONTENT.auxiliaries))


@pytest.mark.parametrize("name", UNITS)
def test_a_unit_has_its_expected_figures_in_play(name):
    assert measure(name) == UNITS[name]


@pytest.mark.parametrize(("name", "terrain", "changes"), TERRAIN_ABILITIES)
def test_we_28_a_terrain_ability_works_on_its_terrain_without_the_penalty(name, terrain, changes):
    assert measure(name, terrain) == UNITS[name] | changes


@pytest.mark.parametrize(("name", "terrain", "changes"), GIFTS)
def test_we_16_an_auxiliary_gives_its_gifts_from_the_zone(name, terrain, changes):
    assert measure("larond", terrain, auxiliary=name) == LAROND | changes


@pytest.mark.parametrize("name", ARTIFACTS)
def test_we_26_an_artifact_has_its_abilities_and_then_its_super_effect(name):
    before, during = ARTIFACTS[name]
    assert measure("larond", artifacts=[name]) == holding_one(LAROND | before)
    assert measure("larond", artifacts=[name], boss=True) == holding_one(LAROND | during)


@pytest.mark.parametrize(("name", "terrain", "changes"), ARTIFACT_TERRAIN_ABILITIES)
def test_an_artifact_can_carry_a_terrain_ability(name, terrain, changes):
    assert measure("larond", terrain, [name]) == holding_one(LAROND | ARTIFACTS[name][0] | changes)


@pytest.mark.parametrize("held", [0, 1, 3])
def test_each_side_grows_with_the_artifacts_that_it_holds(held):
    game = Scenario().put("husk", 0, 0, SECOND).equip("vorrath", *FOUR_ARTIFACTS[:held])
    game.equip("orrin", "aegis-of-dawn")
    assert (game["vorrath"]["life"], game["vorrath"]["attack"]) == (
        1300 + 350 * held,
        140 + 45 * held,
    )
    assert (game["husk"]["attack"], game["larond"]["attack"]) == (40 + 40 * held, 100)


def test_each_protagonist_does_something_that_no_other_does():
    measured = {name: set(measure(name)) for name in map(short, CONTENT.protagonists)}
    for name, traits in measured.items():
        assert traits.difference(*(others for n, others in measured.items() if n != name))


def test_the_protagonists_abilities_combine():
    game = Scenario(party=("maelis", "ishka", "orrin", "brakka")).put("grave-colossus", 3, 3)
    game.put("maelis", 2, 3).put("ishka", 4, 3).put("orrin", 3, 2).put("brakka", 3, 1)
    game.turn_of("maelis")
    for _ in range(3):
        game.deal(1, "slash").do("attack", card="slash", target="grave-colossus")
    parts = game.heard("attack")[-1]["impacts"][0]["parts"]
    assert dict(parts) == {
        "Attack": 110,
        "Slash": 70,
        "Flanking": 50,
        "Easy prey": 40,
        "Exposed": 50,
    }
    assert game["grave-colossus"]["life"] == 800 - 160 - 200 - 320
