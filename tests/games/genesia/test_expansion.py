from itertools import pairwise

import pytest

from longtable.engine import Chance
from longtable.engine.offers import fields_after
from tests.games.genesia.scenario import CONTENT, at, people


def most(game, origin, to):
    fields = game.offers()["move"]["from"]["then"][origin]
    if to not in fields["to"]["one"]:
        return 0
    return (fields | fields_after(fields["to"], to))["clans"]["max"]


def plot(game, origin, *path):
    game.do(0, "plot", origin=origin)
    for region in path:
        game.do(0, "extend", to=region)
    return game


def test_ge14_recruits_may_move_at_once():
    game = at("expansion", people(hand="sail")).do(0, "recruit", region="a0", clans=2)
    game.do(0, "move", origin="a0", to="a1", clans=2)
    assert game.clans() == {"a1": 2}
    assert game.offers()["play"]["card"]["one"] == ["card.sail"]


@pytest.mark.parametrize(("age", "price"), [(1, 15), (2, 15), (3, 5)])
def test_ge15_a_move_costs_1_for_each_clan_and_region_but_stacks_pay_once_in_age_3(age, price):
    game = at("expansion", people(clans={"a0": 4}), age=age)
    assert most(game, "a0", "g0") == 4
    game.do(0, "move", origin="a0", to="g0", clans=3)
    assert (game.clans(), game.coins[0]) == ({"a0": 1, "g0": 3}, 20 - price)


def test_only_as_many_clans_as_can_be_paid_for_are_offered():
    game = at("expansion", people(coins=4, clans={"a0": 3}))
    assert [most(game, "a0", to) for to in ("a1", "a6", "g1", "g3", "g0")] == [3, 2, 1, 1, 0]
    assert game.refused(0, "move", origin="a0", to="a6", clans=3) == (
        "Moving 3 clans to Goldgate costs 6 coins, and you have 4."
    )
    assert "g0" not in game.own()["routes"]["a0"]


@pytest.mark.parametrize(("age", "price", "toll"), [(1, 6, 2), (3, 3, 1)])
@pytest.mark.parametrize("rival", [people(clans={"a6": 1}), people(cities="a6")])
def test_ge16_crossing_clans_or_a_city_pays_their_owner_a_toll(rival, age, price, toll):
    game = at("expansion", people(clans={"a3": 2}), rival, age=age)
    assert game.own()["routes"]["a3"]["g1"] == (3, ("a6",), ((1, 1),))
    game.do(0, "move", origin="a3", to="g1", clans=2)
    assert game.coins == [20 - price, 20 + toll]
    tolls = [{"people": 1, "coins": toll}]
    assert game.heard("moved") == [
        {"people": 0, "path": ("a3", "a6", "g1"), "clans": 2, "price": price, "tolls": tolls}
    ]


@pytest.mark.parametrize("rival", [people(clans={"a3": 1}), people(cities="a3")])
def test_ge16_nobody_stops_in_an_occupied_region(rival):
    game = at("expansion", people(clans={"a0": 5}), rival)
    assert most(game, "a0", "a3") == 0
    assert "not stop there" in game.refused(0, "move", origin="a0", to="a3", clans=5)
    assert "not stop there" in plot(game, "a0", "a3").refused(0, "go", clans=1)


def test_ge16_of_equally_cheap_paths_the_one_without_tolls_is_the_default():
    game = at("expansion", people(clans={"a0": 1}), people(clans={"a3": 1, "a4": 1}))
    assert game.own()["routes"]["a0"]["a6"] == (3, ("a2", "a5"), ())


def test_ge16_a_plotted_path_is_paid_and_moved_as_one_action():
    game = at("expansion", people(clans={"a0": 2}), people(clans={"a1": 1}), people(), seats=3)
    plot(game, "a0", "a1", "a3").do(0, "retract").do(0, "extend", to="a4")
    assert (game.clans(), game.coins) == ({"a0": 2}, [20, 20, 20])
    assert game.own()["plot"]["route"] == (3, ("a1",), ((1, 1),))
    game.do(0, "go", clans=2)
    assert (game.clans(), game.coins) == ({"a4": 2}, [14, 22, 20])
    assert [move["path"] for move in game.heard("moved")] == [("a0", "a1", "a4")]
    assert game.public["asking"] == "expand"


def test_a_plot_can_be_dropped_at_no_cost():
    game = plot(at("expansion", people(clans={"a0": 2})), "a0", "a1").do(0, "cancel")
    assert (game.clans(), game.coins[0], game.public["asking"]) == ({"a0": 2}, 20, "expand")


def test_a_plotted_path_must_be_connected_affordable_and_free_of_loops():
    game = plot(at("expansion", people(coins=2, clans={"a0": 2})), "a0", "a1")
    assert "next to Barleymead" in game.refused(0, "extend", to="g0")
    assert "same region twice" in game.refused(0, "extend", to="a0")
    assert "Finish this path" in game.refused(0, "pass")
    game.do(0, "extend", to="a4")
    assert game.refused(0, "extend", to="a6") == "You cannot afford to go that far with 2 coins."
    assert "costs 4 coins, and you have 2" in game.refused(0, "go", clans=2)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ({"origin": "a1", "to": "a3", "clans": 1}, "You have none of your clans in Barleymead."),
        (
            {"origin": "a0", "to": "a3", "clans": 3},
            "You have only 2 of your clans in Aurel Hearth.",
        ),
        ({"origin": "a0", "to": "a0", "clans": 1}, "Those clans are already in Aurel Hearth."),
        ({"origin": "a0", "to": "zz", "clans": 1}, "There is no such region on this map."),
        ({"origin": ["a0"], "to": {}, "clans": "1"}, "There is no such region on this map."),
    ],
)
def test_a_move_that_makes_no_sense_says_why(move, reason):
    assert at("expansion", people(clans={"a0": 2})).refused(0, "move", **move) == reason


def test_ge17_anyone_may_stop_in_a_homeland_or_cross_it_free():
    game = at("expansion", people(clans={"b1": 2}), people(clans={"b0": 3, "b3": 1}))
    assert game.own()["routes"]["b1"]["b2"] == (2, ("b0",), ())
    game.do(0, "move", origin="b1", to="b0", clans=2)
    guests = [{"people": 0, "clans": 2}]
    assert game.public["regions"]["b0"] == {"owner": 1, "clans": 3, "city": False, "guests": guests}


def test_ge17_a_homeland_holds_no_city_and_scores_only_for_its_owner():
    game = at("end", people(clans={"b0": 2}), people(clans={"b0": 2}))
    assert (game.cities(0), game.cities(1)) == ([], [])
    assert (game.score(0)["total"], game.score(1)["total"]) == (0, 1)


@pytest.mark.parametrize("seed", range(5))
def test_ge16_the_default_path_is_the_cheapest_there_is(seed):
    neighbours, homelands = CONTENT.maps[5].neighbours, CONTENT.maps[5].homelands
    taken = Chance(str(seed)).shuffled(id for id in neighbours if id not in homelands)[:18]
    game = at("expansion", people(99, {"a0": 1}), people(cities=" ".join(taken)), seats=5)
    least = dict.fromkeys(neighbours, 99) | {"a0": 0}
    for _ in neighbours:
        for start, ends in neighbours.items():
            for end in ends:
                least[end] = min(least[end], least[start] + 1 + (end in taken))
    routes = game.own()["routes"]["a0"]
    assert set(routes) == set(neighbours) - {"a0", *taken}
    for end, (price, via, _) in routes.items():
        assert price == least[end] == len(via) + 1 + sum(region in taken for region in via)
        assert all(b in neighbours[a] for a, b in pairwise(["a0", *via, end]))
