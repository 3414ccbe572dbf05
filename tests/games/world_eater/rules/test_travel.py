"""The Guard's journeys and its auxiliaries."""

import pytest

from tests.games.world_eater.support.scenario import (
    FIRST,
    LAST,
    PARTY,
    SECOND,
    THIRD,
    Scenario,
    at,
    card,
)


def ready(seats=2):
    return Scenario(seats).group_on_edge().turn_of("larond")


def next_auxiliary(game, name):
    deck = game.state.auxiliary_deck
    return game.change(auxiliary_deck=deck.holding([card(name), *deck.without(card(name))]))


def test_we_15_an_auxiliary_is_run_by_the_nearest_protagonists_player_with_their_cards():
    game = Scenario(5).put("banner-saint", 5, 4).put("husk", 4, 4).deal(3, "slash")
    assert game.turn_of("banner-saint").waiting == [3]
    assert game.do("attack", card="slash", target="husk")["husk"]["life"] == 400 - 80 - 70


def test_we_15_of_equally_near_protagonists_the_earlier_in_turn_order_runs_an_auxiliary():
    assert Scenario(5).put("banner-saint", 7, 3).turn_of("banner-saint").waiting == [2]


def test_we_15_what_an_auxiliary_finds_goes_to_the_nearest_protagonist():
    game = Scenario(5).put("banner-saint", 0, 4).put("larond", 0, 3).put("sefa", 1, 7)
    assert game.turn_of("banner-saint").waiting == [1]
    game.do("move", to=at(0, 7)).do("open")
    assert [hand["magic"] for hand in game.public["hands"]] == [0, 0, 0, 1, 0]


def test_we_16_a_new_planet_reveals_an_auxiliary_which_enters_next_to_a_protagonist():
    game = next_auxiliary(ready(), "banner-saint").do("travel", planet=SECOND)
    assert game.public["recruit"] == card("banner-saint")
    assert "First decide" in game.refusal("end")
    game.do("recruit")
    assert game.public["auxiliaries"] == (card("banner-saint"),)
    assert (game["banner-saint"]["planet"], game["banner-saint"]["square"]) == (SECOND, at(1, 5))
    assert game["larond"]["attack"] == 110


def test_we_16_the_guard_may_decline_and_only_a_first_visit_reveals_an_auxiliary():
    game = ready().do("travel", planet=THIRD).do("decline")
    assert len(game.state.auxiliary_deck) == 10
    game.end_round().do("travel", planet=FIRST).end_round().do("travel", planet=THIRD)
    assert len(game.heard("revealed")) == 1


@pytest.mark.parametrize(("name", "fits"), [("nebula-archer", True), ("banner-saint", False)])
def test_we_23_the_guards_cap_is_20(name, fits):
    game = ready().put("moss-titan", 4, 4)
    assert game.public["population"]["guard"] == 11
    next_auxiliary(game, name).do("travel", planet=SECOND)
    assert ("recruit" in game.offers) == fits


def test_we_17_the_guard_goes_to_the_earliest_unvisited_planet_or_along_a_path():
    game = ready()
    assert game.choices("travel", "planet") == [SECOND, THIRD]
    assert game.refusal("travel", planet=LAST).endswith("along a path: Second or Third.")
    game.do("travel", planet=THIRD).do("decline").end_round()
    assert game.choices("travel", "planet") == [FIRST, SECOND, LAST]


def test_we_17_the_living_must_be_one_group_with_one_on_the_edge():
    two_pairs = ready().put("sefa", 2, 2).put("ishka", 3, 2)
    assert "side by side" in two_pairs.refusal("travel", planet=SECOND)
    assert "travel" in two_pairs.remove("sefa", "ishka").offers
    assert "edge" in ready().put("larond", 4, 1).refusal("travel", planet=SECOND)


@pytest.mark.parametrize(
    ("votes", "goes"),
    [
        (["go"], True),
        (["stay"], False),
        (["stay", "go"], True),
        (["go", "stay", "stay"], False),
        (["go", "stay", "go"], True),
    ],
)
def test_we_17_a_majority_of_players_decides_and_a_tie_stays(votes, goes):
    game = ready(len(votes) + 2).do("travel", planet=SECOND)
    assert game.waiting == list(range(2, len(votes) + 2))
    for seat, vote in enumerate(votes, 2):
        game.do(vote, seat)
    assert game.public["guard_planet"] == (SECOND if goes else FIRST)


def test_the_vote_is_open_and_nothing_else_can_be_done_meanwhile():
    game = ready(5).do("travel", planet=THIRD).do("stay", 3)
    vote = {"proposer": 1, "planet": THIRD, "voters": [1, 2, 3, 4], "go": [1], "stay": [3]}
    assert game.public["vote"] == vote
    assert game.refusal("end") == "First vote on travelling to Third."


def test_we_17_the_guard_decides_once_a_round_and_a_lost_vote_costs_no_move():
    game = ready(3).do("travel", planet=SECOND).do("stay")
    assert "move" in game.offers
    assert "once a round" in game.do("end").refusal("travel", planet=THIRD)
    assert "travel" in game.end_round().offers


@pytest.mark.parametrize(
    ("planet", "squares"),
    [
        (SECOND, [at(0, 3), at(0, 4), at(0, 2), at(0, 5), at(0, 1)]),
        (THIRD, [at(3, 0), at(4, 0), at(2, 0), at(5, 0), at(1, 0)]),
    ],
)
def test_we_18_the_guard_and_its_auxiliaries_land_on_the_edge_facing_their_origin(planet, squares):
    game = ready().put("moss-titan", 5, 5).do("travel", planet=planet)
    landed = [(game[name]["planet"], game[name]["square"]) for name in (*PARTY, "moss-titan")]
    assert landed == [(planet, square) for square in squares]


def test_we_18_the_proposer_may_walk_first_and_after_the_journey_the_guard_fights_but_cannot_walk():
    game = ready().put("larond", 0, 3).put("husk", 1, 4, SECOND).deal(1, "slash")
    game.do("move", to=at(0, 1)).do("travel", planet=SECOND).do("recruit")
    fighters = []
    while game.state.actor.guard:
        assert "The Guard has travelled" in game.refusal("move", to=at(2, 2))
        assert "retreat" not in game.offers
        fighters += [game.active] * ("attack" in game.offers)
        game.do("end")
    assert "orrin" in fighters
    assert "move" in game.end_round().offers


# The Guard lands in the corridor along the west edge.
CORRIDOR = [
    "........",
    ".#......",
    ".#......",
    ".#.T....",
    ".#......",
    ".#......",
    ".#GGGG..",
    "m.m..A.A",
]


@pytest.mark.parametrize("auxiliaries", [(), ("comet-hound",)])
def test_we_18_after_landing_in_a_corridor_each_unit_can_walk_when_its_turn_comes(auxiliaries):
    game = Scenario(layout=CORRIDOR)
    for row, name in enumerate((*PARTY, *auxiliaries)):
        game.put(name, 7, row)
    next_auxiliary(game, "lantern-moth").turn_of("larond").do("travel", planet=SECOND)
    assert "travel" in game.do("recruit").end_round().offers
    for name in PARTY:
        assert game.active == name
        start = game[name]["square"]
        furthest = max(
            game.choices("move", "to"), key=lambda to: game.state.grid(SECOND).walks(start)[to]
        )
        game.do("move_and_end", to=furthest)
