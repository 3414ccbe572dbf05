import pytest

from longtable.engine import Result
from longtable.engine.results import shared_payoff, standings_of, unread_details
from longtable.table.standings import standings
from longtable.testing import deal
from longtable.testing.stats import GameSummary, Stats


def ranked(seats, winners, **details):
    found = standings_of(Result(tuple(winners), details), seats)
    return found["kind"], [(team["place"], team["seats"]) for team in found["teams"]]


@pytest.mark.parametrize(
    ("winners", "details", "order"),
    [
        ([1], {}, [(1, [1]), (2, [0]), (2, [2])]),
        ([], {"scores": [1, 2, 3]}, [(1, [0]), (1, [1]), (1, [2])]),
        ([0, 1, 2], {}, [(1, [0]), (1, [1]), (1, [2])]),
        ([1], {"scores": [2, 9, 5]}, [(1, [1]), (2, [2]), (3, [0])]),
        ([0, 1], {"scores": [9, 9, 5]}, [(1, [0]), (1, [1]), (3, [2])]),
        ([0], {"scores": [2, 9, 5]}, [(1, [0]), (2, [1]), (2, [2])]),
        ([0], {"scores": [2, 9, 5], "places": [1, 3, 2]}, [(1, [0]), (2, [2]), (3, [1])]),
        ([0, 2], {"teams": {"Owls": [2, 0], "Nobody": []}}, [(1, [0, 2]), (2, [1])]),
        ([], {"teams": [[0], [1, 2]], "score": 3}, [(1, [0]), (1, [1, 2])]),
        ([2], {"score": 40}, [(1, [2]), (2, [0]), (2, [1])]),
    ],
)
def test_a_competitive_result_ranks_teams(winners, details, order):
    assert ranked(3, winners, **details) == ("competitive", order)
    assert not list(unread_details(Result(tuple(winners), details), 3))


@pytest.mark.parametrize("winners", [[], [0, 1]])
@pytest.mark.parametrize("details", [{"score": 0}, {"cooperative": True}, {"teams": [[0, 1]]}])
def test_a_shared_win_or_loss_is_cooperative(winners, details):
    assert ranked(2, winners, **details) == ("cooperative", [(1, [0, 1])])


@pytest.mark.parametrize(
    "details",
    [
        {"teams": ["red", "blue"]},
        {"teams": [[0, 1]]},
        {"teams": [[0], [0]]},
        {"teams": [[7]]},
        {"scores": {"Ann": 3}},
        {"places": [1]},
        {"out_of": 10},
        {"cooperative": True},
    ],
)
def test_a_detail_of_another_shape_is_passed_over_and_named(details):
    assert ranked(2, [0], **details) == ("competitive", [(1, [0]), (2, [1])])
    (sentence,) = unread_details(Result((0,), details), 2)
    assert sentence.startswith(*details)


def test_a_cooperative_payoff_rises_with_the_score_and_a_loss_is_no_draw():
    def payoff(winners, **details):
        return shared_payoff(Result(winners, details), 2)

    assert payoff(()) is None
    assert payoff((), cooperative=True) == 0
    assert payoff((), score=3, out_of=12) == 0.25
    endings = [((), -5), ((), 0), ((), 900), ((0, 1), 1), ((0, 1), 2)]
    values = [payoff(winners, score=score) for winners, score in endings]
    assert values == sorted(set(values))
    assert 0 < values[0] < values[-1] < 1


def test_the_world_eater_is_one_against_many():
    match = deal("world-eater", 3, options={"length": "short"})
    assert standings(match.rules.game, match.table) is None
    table = match.finish().view()["table"]
    assert sorted(team["seats"] for team in table["standings"]["teams"]) == [[0], [1, 2]]
    assert "teams" not in table["result"]


def test_genesia_ranks_by_its_own_places_and_alone_is_solo():
    view = deal("genesia", 3, options={"ages": 1}).finish().view()
    places = {team["seats"][0]: team["place"] for team in view["table"]["standings"]["teams"]}
    assert [places[seat] for seat in range(3)] == view["game"]["final"]["places"]
    table = deal("genesia", 1, options={"ages": 1}).finish().view()["table"]
    assert table["standings"]["kind"] == "solo"
    assert table["standings"]["teams"][0]["score"] == table["result"]["scores"][0]


def test_an_abandoned_game_ranks_nobody():
    assert ranked(2, [], abandoned=True) == ("abandoned", [])


def test_simulated_games_count_losses_teams_and_scores():
    stats = Stats(2)
    for winners, details in [
        ((), {"score": 2}),
        ((0, 1), {"score": 6}),
        ((), {"teams": {"Owls": [0]}}),
        ((0,), {"teams": {"Owls": [0]}}),
    ]:
        stats.add(GameSummary(1, winners, standings=standings_of(Result(winners, details), 2)))
    figures = stats.figures()
    assert (figures["losses"], figures["draws"]) == (1, 1)
    assert figures["scores"][1] == {"mean": 4, "low": 0.08, "high": 7.92, "min": 2, "max": 6}
    assert figures["teams"]["Owls"]["win_rate"]["rate"] == 0.5
