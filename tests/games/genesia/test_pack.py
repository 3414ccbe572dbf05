import re
from collections import Counter
from dataclasses import asdict

import pytest

from longtable.catalogue.plugins import own_pack
from longtable.engine import BadPack
from tests.games.genesia.scenario import CONTENT, GAME, PHASES

CARDS = list(CONTENT.cards.values())
PACK = own_pack(GAME)


def test_ge7_each_age_has_30_cards_spread_over_the_four_phases():
    assert Counter(card.age for card in CARDS) == {1: 30, 2: 30, 3: 30}
    spread = Counter((card.age, card.phase) for card in CARDS)
    assert all(spread[age, phase] >= 5 for age in (1, 2, 3) for phase in PHASES)


def test_no_card_is_a_renamed_copy_of_another():
    # A new name, age, phase, cost or amount does not make a new card.
    effects = {
        tuple(sorted(re.sub(r"\d+|None", "", str(asdict(effect))) for effect in card.effects))
        for card in CARDS
    }
    assert len(effects) == len({card.name for card in CARDS}) == 90


def test_there_are_12_different_objectives():
    assert len({objective.goals for objective in CONTENT.objectives.values()}) == 12


def test_a_cards_text_follows_its_effects():
    data = PACK.data()
    per = {"count": "cities", "zone": "centre", "every": 2}
    data["cards"][0]["effects"] = [
        {"do": "gain", "coins": 3, "per": per, "most": 9},
        {"do": "ferocity", "clans": 2},
    ]
    assert GAME.faces(GAME.read_pack(data))["cards"][data["cards"][0]["id"]]["text"] == (
        "Gain 3 coins for every 2 cities you have in the centre, up to 9 coins."
        " This age, when you attack, the defender loses 2 more clans."
    )


def first_card(**changes):
    return lambda data: data["cards"][0].update(changes)


def first_region(**changes):
    return lambda data: data["maps"][0]["regions"][0].update(changes)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: data["cards"].pop(), "too few modern cards for a table of 5"),
        (lambda data: data["maps"].pop(), "no map for 5"),
        (lambda data: data.update(objectives=data["objectives"][:9]), "too few objectives"),
        (lambda data: data["ranks"].pop(0), "must begin at 0"),
        (lambda data: data["maps"][0]["continents"].pop(), "needs 2 continents"),
        (first_card(effects=[]), "does nothing"),
        (first_card(effects=[{"do": "juggle"}]), "juggle"),
        (first_card(effects=[{"do": "gain", "coins": -1}]), "greater than 0"),
        (first_card(effects=[{"do": "raze"}, {"do": "build"}]), "first deed"),
        (first_card(effects=[{"do": "score", "points": 1}]), "end-of-age card"),
        (first_region(value=16), "worth from 1 to 15"),
        (first_region(borders=["a1"]), "a1 does not border g0"),
        (first_region(borders=["zz"]), "no region zz"),
    ],
)
def test_a_pack_that_cannot_be_played_says_why(spoil, complaint):
    data = PACK.data()
    spoil(data)
    with pytest.raises(BadPack, match=complaint):
        GAME.read_pack(data)
