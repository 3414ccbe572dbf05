"""Every supply can run out, and the game goes on."""

from dataclasses import replace

import pytest

from tests.games.genesia.scenario import CONTENT, GAME, at, at_war, people

REGIONS = [f"{continent}{n}" for continent in "abcd" for n in range(1, 7)]


def with_cities(count, **more):
    return people(cities=" ".join(REGIONS[:count]), **more)


def test_ge3_recruiting_stops_at_30_clans():
    game = at("growth", people(clans={"a0": 28}, hand="herding"))
    assert "only 2 clans left" in game.refused(0, "recruit", region="a0", clans=3)
    game.do(0, "recruit", region="a0", clans=2)
    assert list(game.offers()) == ["pass", "discard"]
    reason = "All your clans are already on the map."
    assert game.refused(0, "recruit", region="a0", clans=1) == reason
    assert game.refused(0, "play", card="card.herding") == reason


def test_a_card_gives_only_the_clans_that_are_left():
    game = at("growth", people(clans={"a0": 29}, hand="herding"))
    assert game.do(0, "play", card="card.herding").clans() == {"a0": 30}


def test_the_last_clans_spread_to_the_most_valuable_regions():
    game = at("growth", people(clans={"a1": 27, "a4": 1, "a6": 1}, hand="crop-rotation"), age=2)
    assert game.do(0, "play", card="card.crop-rotation").clans() == {"a1": 27, "a4": 1, "a6": 2}


def test_ge25_with_too_few_cities_the_owner_chooses_where():
    game = at("end", with_cities(18, clans={"g1": 2, "g2": 2, "g3": 2}), seats=5)
    assert game.offers()["found"] == {"regions": {"some": ["g1", "g2", "g3"], "min": 2, "max": 2}}
    assert "2 cities left" in game.refused(0, "found", regions=["g1", "g2", "g3"])
    assert game.do(0, "found", regions=["g3", "g1"]).cities() == [*REGIONS[:18], "g1", "g3"]


def test_with_no_city_left_none_is_founded():
    game = at("expansion", with_cities(20, clans={"a0": 1, "g1": 2}, hand="mud-bricks"), seats=5)
    assert game.refused(0, "play", card="card.mud-bricks") == "All your cities are already built."
    assert game.idle_until(age=2).cities() == REGIONS[:20]


def test_ge22_with_no_city_left_the_enemys_is_only_removed():
    game = at_war(with_cities(20, clans={"g1": 3}), people(cities="g2"), seats=5)
    game.do(0, "attack", origin="g1", to="g2", clans=1).do(0, "capture").do(0, "advance", clans=1)
    assert (game.cities(0), game.cities(1), game.clans()) == (REGIONS[:20], [], {"g2": 1})


def test_a_player_with_no_coins_or_cards_can_still_pass():
    game = at("expansion", people(coins=0, clans={"a0": 3}))
    assert list(game.offers()) == ["pass"]
    assert "cannot afford" in game.refused(0, "plot", origin="a0")


def test_a_levy_takes_only_the_coins_that_there_are():
    game = at("growth", people(coins=0, hand="tithes"), people(coins=1), age=2)
    assert game.do(0, "play", card="card.tithes").coins == [1, 0]


def test_with_nobody_to_attack_the_phase_ends_by_itself():
    game = at("attack", people(clans={"g1": 2}), people(clans={"g2": 2}))
    assert (len(game.heard("no_war")), game.public["age"]) == (1, 2)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"coins": -1}, "coins"),
        ({"clans": {"a0": 31}}, "supply"),
        ({"clans": {"a1": 0}}, "at least one clan"),
        ({"clans": {"g2": 1}}, "two peoples"),
        ({"cities": ("a0",)}, "a homeland none"),
        ({"cities": ("a1", "a1")}, "at most one city"),
        ({"played": (CONTENT.deck(3, 2)[0],)}, "every card"),
    ],
)
def test_the_invariants_notice_a_broken_state(changes, complaint):
    state = at("growth", people(), people(clans={"g2": 1})).state
    (broken,) = GAME.broken_invariants(state.with_people(0, **changes))
    assert complaint in broken


def test_the_invariants_notice_a_lost_objective():
    state = at("growth").state
    lost = replace(state, spare_objectives=state.spare_objectives.take(1)[1])
    assert list(GAME.broken_invariants(lost)) == ["every objective must be in exactly one place"]
