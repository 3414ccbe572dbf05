"""The bundled pack, the faces made from it, and packs that must be refused."""

from collections import Counter
from dataclasses import replace

import pytest

from longtable.engine import BadPack
from longtable.games.world_eater.content.terrain import PENALTIES
from tests.games.world_eater.support.scenario import (
    CONTENT,
    FACES,
    GAME,
    SECOND,
    Scenario,
    card,
    pack_data,
)


def test_the_pack_has_all_110_cards():
    assert Counter(id.partition(".")[0] for id in CONTENT.cards) == {
        "protagonist": 6,
        "mastermind": 1,
        "antagonist": 16,
        "auxiliary": 10,
        "magic": 21,
        "attack": 20,
        "artifact": 16,
        "planet": 14,
        "quest": 6,
    }


def test_the_planets_cover_every_terrain_each_with_its_own_layout_and_all_are_used():
    planets = FACES["planets"].values()
    assert {planet["terrain"] for planet in planets} == set(PENALTIES)
    assert len({(planet["columns"], planet["walls"]) for planet in planets}) == 14
    assert {p for quest in CONTENT.quests.values() for p in quest.planets} == set(CONTENT.planets)


@pytest.mark.parametrize("quest", CONTENT.quests.values(), ids=lambda quest: quest.id)
def test_we_33_a_quest_ends_on_a_throne_with_open_sides_near_the_guard_and_off_magma(quest):
    last = FACES["planets"][quest.planets[-1]]
    row, column = divmod(last["throne"], last["columns"])
    assert last["terrain"] != "magma"
    assert 0 < row < last["rows"] - 1
    assert 0 < column < last["columns"] - 1
    steps = {
        square: abs(square // last["columns"] - row) + abs(square % last["columns"] - column)
        for square in (*last["walls"], *last["muster"])
    }
    assert all(steps[wall] > 1 for wall in last["walls"])
    assert [steps[square] <= 6 for square in last["muster"]] == [True] * 4


@pytest.mark.parametrize(
    ("group", "name", "text"),
    [
        ("magic", "stitching-light", "You or an ally. Heal 200 × power."),
        ("magic", "sunlance", "An enemy within 5, unless obstructed. Deal 110 × power."),
        ("magic", "stasis", "An enemy. Power 1+: snare the target. Power 2+: expose the target."),
        ("attacks", "slash", "An enemy next to you. Deal your attack + 70."),
        ("attacks", "arcing-shot", "An enemy within 3, even if obstructed. Deal your attack + 10."),
        ("artifacts", "leviathans-tooth", "+30 attack. In the boss stage, instead: +60 attack."),
        ("units", "banner-saint", "Gives every protagonist: +20 attack."),
    ],
)
def test_a_cards_text_says_what_it_does(group, name, text):
    assert FACES[group][card(name)]["text"] == text


def edited(group, index, **changes):
    data = pack_data()
    data[group][index] |= changes
    return data


def test_a_cards_text_follows_its_effects():
    pack = GAME.read_pack(
        edited("attacks", 0, effects=[{"do": "strike", "amount": 5}, {"do": "sap"}])
    )
    text = GAME.faces(pack)["attacks"][card("slash")]["text"]
    assert text.endswith("Deal your attack + 5. The target loses all its ether.")


FIVE_ROWS = ["....."] * 5
STRIKE = {"do": "strike", "amount": 1}


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (pack_data() | {"quests": []}, "needs a quest"),
        (pack_data() | {"attacks": pack_data()["attacks"][:9]}, "at least 10 attacks"),
        (pack_data() | {"protagonists": []}, "at least 4 protagonists"),
        (edited("attacks", 0, id="magic.halo"), "listed twice"),
        (edited("attacks", 0, effects=[{"do": "explode"}]), "attacks.0.effects.0"),
        (edited("attacks", 0, effects=[{"do": "poison"}]), "must begin with a strike"),
        (edited("attacks", 0, effects=[STRIKE | {"scales": True}]), "no power"),
        (edited("attacks", 0, effects=[STRIKE, STRIKE]), "a verb twice"),
        (edited("magic", 0, effects=[{"do": "poison"}]), "must scale"),
        (edited("magic", 0, aim="fallen"), "aimed at the fallen"),
        (
            edited("magic", 0, aim="self", effects=[{"do": "harm", "amount": 1, "needs": 1}]),
            "enemy",
        ),
        (edited("antagonists", 0, population=0), "cost population"),
        (edited("antagonists", 0, life=100), "more than 100 life"),
        (edited("antagonists", 0, gifts=[{"do": "hex"}]), "only an auxiliary"),
        (edited("artifacts", 0, abilities=[{"do": "hex"}] * 3), "at most 2"),
        (edited("planets", 0, layout=["...", ".."]), "rectangle"),
        (edited("planets", 0, layout=["." * 9] * 5), "at most 8 columns"),
        (edited("planets", 0, layout=[*FIVE_ROWS, "..?.."]), "drawn only with"),
        (edited("planets", 0, layout=["A.A"]), "open squares"),
        (edited("planets", 0, layout=[*FIVE_ROWS, "#####", "A.A.."]), "cannot be reached"),
        (edited("planets", 0, layout=FIVE_ROWS), "one artifact for each"),
        (edited("planets", 0, artifacts=["a", "b"]), "not an artifact"),
        (edited("planets", 1, layout=FIVE_ROWS, artifacts=[]), "at least 7 artifacts"),
        (edited("planets", 8, terrain="magma"), "may not end on a magma"),
        (edited("planets", 8, layout=FIVE_ROWS), "four open sides"),
        (edited("planets", 8, layout=[*FIVE_ROWS, "..T..", "GGG.."]), "within 6 steps"),
        (edited("quests", 0, places=[]), "two or more"),
        (edited("quests", 0, paths=[[1, 6]]), "a path joins"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unplayable_pack_is_refused_with_the_reason(data, complaint):
    with pytest.raises(BadPack, match=complaint):
        GAME.read_pack(data)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda game: game.put("husk", 7, 0), "share a square"),
        (lambda game: game.put("husk", 6, 5), "on the floor"),
        (lambda game: game.put("sefa", 0, 0, SECOND), "rest of the Guard"),
        (lambda game: game.alter("sefa", ether=4), "too much ether"),
        (lambda game: game.alter("sefa", shield=-1), "negative"),
        (lambda game: game.equip("sefa", "winter-lens", "winter-lens"), "held twice"),
        (lambda game: game.change(summoning=1), "needs its artifacts"),
        (lambda game: game.change(magic_deck=replace(game.state.magic_deck, cards=())), "magic"),
    ],
)
def test_the_invariants_notice_an_impossible_position(spoil, complaint):
    (broken,) = GAME.broken_invariants(spoil(Scenario()).state)
    assert complaint in broken
