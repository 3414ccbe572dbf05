"""Every card is played on one board, and all that it changes is compared with card_outcomes.py."""

from functools import cache

import pytest

from tests.games.genesia.card_outcomes import OUTCOMES
from tests.games.genesia.scenario import CONTENT, at, at_war, people

CARDS = [(age, name) for age, cards in OUTCOMES.items() for name in cards]


def board(name, hand="", played=""):
    earlier = "universities" if name == "calendar" else "calendar"
    clans = {"a0": 1, "a1": 1, "a6": 4, "g2": 1, "g3": 2, "b5": 1}
    return (
        people(20, clans, "a3 a6 g3", hand, f"{earlier} {played}", conquests=2),
        # The rival holds a card, so the game waits for them after the player's last move.
        people(10, {"g0": 1, "g1": 3, "g5": 2, "a0": 2}, "g1", _idle_card(name)),
    )


def _idle_card(name):
    return "ziggurat" if name == "pyramids" else "pyramids"


def pieces(game):
    found = {"coins": game.coins[0], "rival coins": game.coins[1]}
    for index, whose in enumerate(("", "rival ")):
        found |= {f"{whose}clans {region}": count for region, count in game.clans(index).items()}
        found |= {f"{whose}city {region}": 1 for region in game.cities(index)}
    return found


def in_expansion(peoples, age):
    game = at("expansion", *peoples, age=age)
    own, routes, regions = game.own(), game.own()["routes"], game.score()["regions"]
    game.do(0, "pass").do(1, "plot", origin="g5").do(1, "extend", to="a6")
    return {
        **{f"recruit {region}": price for region, price in own["recruit_prices"].items()},
        **{f"founds {region}": 1 for region in own["peoples"][0]["city_sites"]},
        "discard": own["peoples"][0]["discard_coins"],
        "pays by stack": own["by_stack"],
        "fare to my city": routes["a0"]["a3"][0],
        "fare overland": routes["a0"]["a5"][0],
        "fare by sea": routes["b5"]["a4"][0],
        "fare past a rival": routes["a6"]["g4"][0],
        "final": regions,
        "rival's fare past me": game.own(1)["plot"]["onward"]["a5"][0],
    }


def in_war(peoples, age):
    theirs = at("attack", *peoples, age=age).own(1)["battles"]
    game = at_war(*peoples, age=age)
    _, with_two, with_three, with_four = game.own()["battles"]["a6"]["g1"]
    game.do(0, "attack", origin="g3", to="g0", clans=1)
    return {
        "my attack kills": with_two["defender_loses"],
        "my attack costs": with_four["attacker_loses"],
        "survivors of a siege": with_three["survivors"] + with_three["attacker_loses"],
        "conquest coins": game.coins[0],
        "conquest points": game.score()["war"],
        "rival can attack my city": "g3" in theirs["g1"],
        "rival loses at my home": theirs["a0"]["a1"][0]["attacker_loses"],
        "rival loses at my port": theirs["g1"]["g2"][0]["attacker_loses"],
    }


def at_the_end(peoples, age):
    game = at("end", *peoples, age=age).do(1, "pass")
    return {
        "score": game.score()["cards"],
        "invention": game.score()["inventions"],
        "income": game.coins[0],
    }


def powers(peoples, age):
    return in_expansion(peoples, age) | in_war(peoples, age) | at_the_end(peoples, age)


@cache
def powers_without(name, age):
    return powers(board(name), age)


def changes(before, after):
    differences = {key: after.get(key, 0) - before.get(key, 0) for key in before | after}
    return {key: change for key, change in differences.items() if change}


def changes_in_force(name, age):
    plain = powers_without(name if name in ("calendar", "pyramids") else "", age)
    return changes(plain, powers(board(name, played=name), age))


@pytest.mark.parametrize(("age", "name"), CARDS)
def test_a_card_does_what_it_says_and_nothing_else(age, name):
    region, at_once, in_force = OUTCOMES[age][name]
    id = f"card.{name}"
    game = at(CONTENT.cards[id].phase, *board(name, hand=name), age=age)
    before = pieces(game)
    game.do(0, "play", card=id, **({"region": region} if region else {}))
    assert changes(before, pieces(game)) == at_once
    assert (id in game.public["peoples"][0]["in_force"]) == bool(in_force)
    assert changes_in_force(name, age) == in_force


@pytest.mark.parametrize(("age", "name"), [card for card in CARDS if card[0] < 3])
def test_ge11_only_inventions_income_and_final_bonuses_outlast_their_age(age, name):
    in_force = OUTCOMES[age][name][2]
    expected = dict(in_force) if {"invention", "income", "final"} & set(in_force) else {}
    if age == 2:
        expected.pop("income", None)
    assert changes_in_force(name, age + 1) == expected


@pytest.mark.parametrize(
    ("name", "regions"),
    [
        ("river-tribes", "a2 a4 a5"),
        ("outriggers", "g4"),
        ("longships", "b1 b2 b3 b4 b6"),
        ("aviation", "a2 a4 a5 b1 b2 b3 b4 b6 g4 g6"),
        ("mud-bricks", "a1"),
        ("trading-post", "b5 g2"),
        ("skyscrapers", "g2"),
        ("war-band", "a6 b5 g2 g3"),
        ("knights", "a6 g2 g3"),
        ("paratroopers", "a0 a1 a3 a6 b5 g2 g3"),
        ("longbows", "g0 g1 g5"),
        ("missionaries", "g0"),
        ("revolution", "g0 g5"),
        ("air-raid", "g1"),
    ],
)
def test_a_card_offers_only_the_regions_that_fit(name, regions):
    card = CONTENT.cards[f"card.{name}"]
    game = at(card.phase, *board(name, hand=name), age=card.age)
    offered = game.offers()["play"]["card"]["then"][card.id]["region"]["one"]
    assert sorted(offered) == regions.split()


def test_every_card_has_its_outcome_stated():
    assert sorted(CARDS) == sorted(
        (c.age, c.id.removeprefix("card.")) for c in CONTENT.cards.values()
    )
