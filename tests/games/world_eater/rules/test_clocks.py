"""What happens when a clock runs out, and the Guard's private chat."""

import pytest

from tests.games.world_eater.support.scenario import FIRST, GAME, SECOND, Scenario


def test_one_expiry_ends_the_round_for_all_of_a_guard_players_units():
    game = Scenario().turn_of("larond")
    before = {id: unit.square for id, unit in game.state.units.items()}
    assert game.expire().active == "vorrath"
    assert {id: unit.square for id, unit in game.state.units.items()} == before
    assert "time ran out" in game.own(1)["idle"]
    assert game.do("end").active == "larond"
    assert game.do("end").active == "orrin"


def test_the_other_guard_players_still_play_after_one_runs_out_of_time():
    game = Scenario(seats=3).turn_of("larond").expire()
    assert (game.waiting, game.active) == ([2], "sefa")
    assert game.do("end").active == "ishka"


def test_units_of_a_seat_that_ran_out_of_time_still_gain_ether_and_suffer_poison():
    game = Scenario().alter("orrin", poison=2).turn_of("larond").expire()
    assert (game["orrin"]["ether"], game["orrin"]["poison"]) == (1, 1)
    assert game["orrin"]["life"] < game["orrin"]["max_life"]


def test_one_expiry_ends_the_round_for_the_mastermind_and_his_antagonists():
    game = Scenario()
    game.put(game.public["reserve"][0], 0, 0).turn_of("vorrath").expire()
    assert (game.state.round, game.active) == (3, "larond")


def test_an_absent_voter_abstains():
    game = Scenario(seats=3).group_on_edge().turn_of("larond").do("travel", planet=SECOND).expire()
    assert game.state.guard_planet == SECOND
    assert game.heard("vote") == [{"planet": SECOND, "go": [1], "stay": [], "carried": True}]


def test_an_abstention_does_not_outvote_those_who_would_stay():
    game = Scenario(seats=4).group_on_edge().turn_of("larond").do("travel", planet=SECOND)
    assert game.do("stay").expire().state.guard_planet == FIRST


def test_running_out_of_time_declines_an_auxiliary_and_ends_the_seats_round():
    game = Scenario().group_on_edge().turn_of("larond").do("travel", planet=SECOND)
    assert game.public["phase"] == "recruit"
    assert (game.expire().active, game.state.auxiliaries) == ("vorrath", ())


def test_a_retreating_unit_is_spared_when_the_mastermind_runs_out_of_time():
    games = (Scenario(seed=f"coin {n}") for n in range(20))
    beset = (game.put(game.public["reserve"][0], 6, 0).turn_of("larond") for game in games)
    fleeing = (game.do("retreat", to=game.choices("retreat", "to")[0]) for game in beset)
    game = next(game for game in fleeing if "blow" in game.offers).expire()
    assert len(game.heard("spared")) == 1
    assert game["larond"]["life"] == game["larond"]["max_life"]


@pytest.mark.parametrize(("seats", "guard"), [(2, []), (3, [(1, 2)]), (5, [(1, 2, 3, 4)])])
def test_a_guard_of_several_players_has_a_channel_without_the_mastermind(seats, guard):
    assert [channel.seats for channel in GAME.channels(seats)] == guard
