"""The cards, the set-up and the order of turns."""

import pytest

from longtable.engine import Refusal
from longtable.testing.simulation import Match
from tests.games.world_eater.support.scenario import (
    CONTENT,
    FACES,
    GAME,
    RULES,
    Scenario,
    card,
    short,
)


def public(match):
    return GAME.public_view(match.table.position.scene(None))


def picked(seats, seed="seed"):
    match = Match(RULES, seats, seed)
    while public(match)["phase"] == "pick":
        match.play(*match.choose(["random"] * seats))
    return match


def test_we_1_eight_kinds_of_card_each_with_its_colour_and_symbol():
    groups = ("units", "attacks", "magic", "artifacts", "planets", "quests")
    faces = [face for group in groups for face in FACES[group].values()]
    assert {(f["kind"], f["colour"]) for f in faces if f["kind"] != "magic"} == {
        ("protagonist", "dark grey"),
        ("antagonist", "fuchsia"),
        ("auxiliary", "lavender"),
        ("quest", "orange"),
        ("artifact", "orange-yellow"),
        ("planet", "grey"),
        ("attack", "dark red"),
    }
    colours = {(face["nature"], face["colour"]) for face in FACES["magic"].values()}
    assert colours == {("light", "light blue"), ("dark", "dark blue"), ("mental", "white")}
    assert len({(f["kind"], f["symbol"]) for f in faces}) == len({f["symbol"] for f in faces}) == 8


@pytest.mark.parametrize(
    ("seats", "runners"),
    [(2, [1, 1, 1, 1]), (3, [1, 1, 2, 2]), (4, [1, 1, 2, 3]), (5, [1, 2, 3, 4])],
)
def test_we_4_the_guards_players_share_four_protagonists(seats, runners):
    game = public(picked(seats))
    assert [entry["seat"] for entry in game["protagonists"]] == runners
    assert game["units"][card("vorrath")]["seat"] == 0


def test_we_4_players_choose_among_six_and_nobody_is_taken_twice():
    match = Match(RULES, 5, "seed")
    assert len(match.table.position.offers[1][0]["choose"]["cards"]["some"]) == 6
    match.play(1, {"type": "pick", "cards": [card("maelis")]})
    with pytest.raises(Refusal, match="that nobody has taken"):
        match.play(2, {"type": "pick", "cards": [card("maelis")]})


def test_we_5_any_quest_can_be_drawn():
    drawn = {public(Match(RULES, 2, str(seed)))["quest"] for seed in range(40)}
    assert drawn == set(CONTENT.quests)


@pytest.mark.parametrize("quest", FACES["quests"].values(), ids=lambda quest: quest["id"])
def test_we_5_a_quest_is_numbered_from_the_left_in_places_of_different_sizes(quest):
    places = quest["places"]
    assert [place["label"] for place in places] == ["S", "2", "3", "4", "5"]
    assert [place["x"] for place in places] == sorted(place["x"] for place in places)
    assert len({place["size"] for place in places}) > 1
    assert {end for path in quest["paths"] for end in path} == {p["planet"] for p in places}


def test_we_6_the_guard_starts_on_s_and_the_mastermind_on_the_last_planet():
    game = public(picked(3))
    first, *_, last = (place["planet"] for place in FACES["quests"][game["quest"]]["places"])
    planets = sorted((unit["rank"], unit["planet"]) for unit in game["units"].values())
    assert planets == [("antagonist", first), ("mastermind", last), *[("protagonist", first)] * 4]


def test_we_6_a_cheap_antagonist_begins_on_an_artifact_chest_of_s():
    states = [Match(RULES, 2, f"sentry {seed}").state for seed in range(12)]
    for state in states:
        (sentry,) = state.antagonists
        assert sentry.square in state.chests[state.guard_planet].artifact
        assert CONTENT.units[sentry.id].population <= 7
    assert len({state.antagonists[0].id for state in states}) > 3


def test_we_7_every_player_holds_two_secret_attacks():
    game = Scenario(seats=4)
    hands = [game.own(seat)["hand"] for seat in range(4)]
    assert [len(game.held(seat, "attack")) for seat in range(4)] == [2] * 4
    assert len({id for hand in hands for id in hand}) == 8
    assert "attack." not in str(game.public)


def test_we_8_a_round_is_the_protagonists_the_auxiliaries_then_the_mastermind():
    game = Scenario(seats=3).put("husk", 0, 0).put("banner-saint", 3, 3).turn_of("larond")
    expected = ["larond", "orrin", "sefa", "ishka", "banner-saint", "vorrath", "husk"]
    assert [short(unit) for unit in game.public["order"]] == expected
    for name in expected * 2:
        assert game.active == name
        game.do("end")
    assert game.public["round"] == 4


def test_the_first_protagonist_can_walk_on_every_quest():
    can_walk = {}
    for seed in range(40):
        view = public(picked(2, str(seed)))
        can_walk[view["quest"]] = bool(view["turn"]["reach"])
    assert can_walk == dict.fromkeys(CONTENT.quests, True)
