import pytest

from tests.games.genesia.scenario import CONTENT, at, people


def test_ge25_two_clans_found_a_city_at_no_cost():
    clans = {"a1": 1, "a2": 2, "a3": 5, "g1": 2}
    game = at("end", people(clans=clans, cities="g1", hand="pyramids"))
    assert (game.cities(), game.clans(), game.coins[0]) == (["a2", "a3", "g1"], clans, 20)


def test_ge26_cards_left_after_end_of_age_cards_are_discarded_for_4_coins_each():
    game = at("end", people(coins=0, clans={"a1": 2}, hand="ziggurat standing-stones herding"))
    game.do(0, "play", card="card.ziggurat").do(0, "pass")
    assert game.heard("discarded") == [{"people": 0, "cards": 2, "coins": 8}]
    assert (game.coins[0], game.own()["peoples"][0]["cards"]) == (8 + 15, ())


def test_ge27_end_of_age_cards_score_once_and_inventions_in_every_age():
    game = at("end", people(hand="pyramids", played="calendar")).do(0, "play", card="card.pyramids")
    game.idle_until(phase="over")
    scored = [(n["cards"], n["inventions"]) for n in game.heard("progress") if n["people"] == 0]
    assert scored == [(19, 6), (0, 6), (0, 6)]
    assert (game.score()["cards"], game.score()["inventions"]) == (19, 18)


def test_ge28_the_final_score_adds_progress_regions_abroad_and_the_objective():
    clans = {"a0": 1, "g0": 1, "g3": 1, "g6": 1, "b4": 1, "b0": 1}
    first = people(clans=clans, cities="b1", objective="summit", card_points=6, war_points=2)
    game = at("end", first, people(clans={"b6": 1}), age=3)
    bonus = CONTENT.objectives["objective.summit"].points
    assert game.score() == {
        "cards": 6,
        "inventions": 0,
        "war": 2,
        "regions": 1 + 15 + 10 + 10 + 4 + 2,
        "abroad": 4,
        "objective": bonus,
        "total": 54 + bonus,
    }
    assert game.position.result.winners == (0,)
    assert game.position.result.details == {"scores": [54 + bonus, 5]}


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [
        (people(0, {"a6": 1}), people(9, {"b4": 1}), (0,)),
        (people(1, {"a1": 1, "a2": 1}), people(2, {"b4": 1}), (1,)),
        (people(2, {"a1": 1, "a2": 1}), people(2, {"b4": 1}), (0,)),
        (people(2, {"a4": 1}), people(2, {"b4": 1}), (0, 1)),
    ],
)
def test_ge28_ties_go_to_coins_then_regions_then_are_shared(first, second, winners):
    assert at("end", first, second, age=3).position.result.winners == winners


def holding(regions, **more):
    return people(clans=dict.fromkeys(regions.split(), 1), **more)


RIVAL = people(clans={"g3": 1, "g6": 1})
# Each objective, with a people that only just meets it and one that only just fails.
OBJECTIVES = {
    "builders": (people(cities="a1 a2 a3 a4 a5 a6 g1 g2"), people(cities="a1 a2 a3 a4 a5 a6 g1")),
    "empire": (holding("a0 a1 a2 a3 a4 a5 a6 g1 g2 b1"), holding("a0 a1 a2 a3 a4 a5 a6 g1 g2 b0")),
    "heartland": (holding("a0 a1 a2 a3 a4 a5"), holding("a0 a1 a2 a3 a4 g1")),
    "lords-of-the-isles": (holding("g0 g1 g2 g4"), holding("g0 g1 g2 b6")),
    "colonists": (holding("b1 b2 b3"), holding("b0 b1 b2 g1")),
    "enlightenment": (
        people(played="sail pottery writing calendar compass tanks"),
        people(played="sail pottery writing calendar compass herding"),
    ),
    "conquerors": (people(conquests=8), people(conquests=7)),
    "summit": (holding("g0 g3"), holding("g0 g1")),
    "seafarers": (holding("a4 a5 a6 g0 g1 g2 b4"), holding("a4 a5 a6 g0 g1 g2 a3")),
    "multitude": (people(clans={"a0": 3, "g1": 5}), people(clans={"a0": 3, "g1": 4})),
    "treasury": (people(8, cities="a1 a2 a3 a4"), people(7, cities="a1 a2 a3 a4")),
    "border-guard": (people(cities="g0 g1 g2 g4 g5"), people(cities="g0 g1 g2 g4 a6")),
}


@pytest.mark.parametrize("id", CONTENT.objectives)
def test_ge28_an_objective_scores_only_if_met(id):
    name = id.removeprefix("objective.")
    rival = people() if name == "summit" else RIVAL
    for own, points in zip(OBJECTIVES[name], (CONTENT.objectives[id].points, 0), strict=True):
        game = at("end", own | {"objective": id}, rival, age=3)
        assert game.score()["objective"] == points
        assert game.public["final"]["objectives"][0]["met"] == bool(points)


def test_progress_on_an_objective_is_given_in_figures_and_words():
    game = at("growth", people(13, cities="a1", objective="treasury"))
    assert game.own()["peoples"][0]["objectives"] == [
        {
            "id": "objective.treasury",
            "met": False,
            "goals": [
                {"label": "Coins", "have": 13, "need": 8},
                {"label": "Cities", "have": 1, "need": 4},
            ],
            "text": "Coins: 13 of 8. Cities: 1 of 4.",
        }
    ]


def test_the_view_says_what_cards_would_score_if_the_age_ended_now():
    game = at("growth", people(cities="a1 a2", hand="ziggurat herding", played="calendar"))
    assert game.own()["peoples"][0]["worth"] == {"card.ziggurat": 10}
    assert game.public["peoples"][0]["due"] == 6


def test_an_objectives_progress_follows_a_rivals_move():
    watcher = people(cities="b5", objective="border-guard")
    game = at("expansion", people(clans={"a3": 1}), watcher)

    def cities_on_the_frontier():
        return game.own(1)["peoples"][0]["objectives"][0]["goals"][0]["have"]

    assert cities_on_the_frontier() == 0
    game.do(0, "move", origin="a3", to="a4", clans=1)
    assert cities_on_the_frontier() == 1
