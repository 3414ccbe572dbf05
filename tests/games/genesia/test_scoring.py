import pytest

from tests.games.genesia.scenario import BOX, at, people


def test_ge_25_two_clans_found_a_city_for_nothing():
    clans = {"a1": 1, "a2": 2, "a3": 5, "g1": 2}
    game = at("end", people(clans=clans, cities="g1", hand="pyramids"))
    assert (game.cities(), game.clans(), game.coins[0]) == (["a2", "a3", "g1"], clans, 20)


def test_ge_26_cards_left_after_end_of_age_cards_are_discarded_for_4_coins_each():
    game = at("end", people(coins=0, clans={"a1": 2}, hand="ziggurat standing-stones herding"))
    game.do(0, "play", card="card.ziggurat").do(0, "pass")
    assert game.heard("discarded") == [{"people": 0, "cards": 2, "coins": 8}]
    assert (game.coins[0], game.own()["peoples"][0]["cards"]) == (8 + 15, ())


def test_ge_27_end_of_age_cards_score_once_and_inventions_in_every_age():
    game = at("end", people(hand="pyramids", played="calendar")).do(0, "play", card="card.pyramids")
    game.idle_until(phase="over")
    scored = [(n["cards"], n["inventions"]) for n in game.heard("progress") if n["people"] == 0]
    assert scored == [(10, 3), (0, 3), (0, 3)]
    assert (game.score()["cards"], game.score()["inventions"]) == (10, 9)


def test_ge_28_the_final_score_adds_progress_regions_abroad_and_the_objective():
    clans = {"a0": 1, "g0": 1, "g3": 1, "g6": 1, "b4": 1, "b0": 1}
    first = people(clans=clans, cities="b1", objective="summit", card_points=6, war_points=2)
    game = at("end", first, people(clans={"b6": 1}), age=3)
    bonus = BOX.objectives["objective.summit"].points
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
def test_ge_28_ties_go_to_coins_then_regions_then_are_shared(first, second, winners):
    assert at("end", first, second, age=3).position.result.winners == winners
