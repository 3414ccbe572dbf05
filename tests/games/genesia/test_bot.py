import orjson
import pytest

from longtable.engine import Chance, Sight
from longtable.engine.data.encoding import encode
from longtable.games.genesia.bot.evaluation import Evaluation
from longtable.games.genesia.bot.from_view import state_from_view
from longtable.table.bots import bot_action
from longtable.testing.simulation import Match, play_out
from tests.games.genesia.scenario import CONTENT, GAME, RULES, at, people
from tests.games.genesia.test_supplies import with_cities


def bot_plays(game, until):
    """The bot plays seat 0 and the others idle, until that phase or the next age."""
    age = game.public["age"]
    while game.public["phase"] != until and game.public["age"] == age:
        if 0 not in game.waiting:
            seat = game.waiting[0]
            game.do(seat, "pass" if "pass" in game.offers(seat) else "peace")
            continue
        seen = orjson.loads(encode([game.public, game.own(), game.position.offers[0]]))
        game.do(0, **GAME.bot(Sight(0, {}, *seen, CONTENT), Chance("bot")))
    return game


@pytest.mark.parametrize("seat", [0, 1])
def test_the_bot_beats_random_play_from_either_seat(seat):
    kinds = ["bot" if each == seat else "random" for each in (0, 1)]
    assert [play_out(RULES, kinds, f"duel/{n}", {}).winners for n in range(5)] == [(seat,)] * 5


@pytest.mark.parametrize("seats", [1, 3, 5])
def test_the_bot_can_take_over_at_any_point_of_a_random_game(seats):
    match = Match(RULES, seats, "take over")
    while match.table.status == "playing":
        seat, action = match.choose(["random"] * seats)
        table = match.table
        match.play(seat, bot_action(RULES, table, seat))
        match.table = table
        match.play(seat, action)
    assert match.moves > 50


def test_the_state_that_the_bot_rebuilds_holds_the_board_and_no_rivals_cards():
    first = people(7, {"a0": 1, "b0": 2, "g1": 3}, "g1 a3", hand="sail", played="calendar")
    game = at("growth", first, people(clans={"b0": 1}, hand="herding"))
    imagined = state_from_view(CONTENT, game.public, game.own())
    assert imagined.holders == game.state.holders
    assert [p.clans for p in imagined.peoples] == [game.clans(0), game.clans(1)]
    assert [p.hand.cards for p in imagined.peoples] == [("card.sail",), ()]
    assert imagined.peoples[0].coins == 7


def test_the_bot_founds_cities_in_the_first_age():
    assert len(bot_plays(at("growth", people(coins=15)), "draft").cities()) >= 2


def test_the_bot_spends_its_last_coins_on_the_best_land():
    game = at("expansion", people(coins=7, objective="summit"), age=3, order=(1, 0))
    assert bot_plays(game, "over").clans() == {"g0": 1}


def test_the_bot_masses_clans_and_takes_genesia():
    game = at("expansion", people(8, cities="g3"), people(0, {"g0": 2}), age=3, order=(1, 0))
    assert bot_plays(game, "over").public["regions"]["g0"]["owner"] == 0


def test_the_bot_keeps_the_peace_when_war_would_cost_it_genesia():
    game = at("attack", people(clans={"g0": 1}), people(cities="g3"), age=3)
    assert bot_plays(game, "over").heard("attacked") == []


def test_the_bot_plays_a_useful_card_and_discards_a_useless_one():
    first = people(0, cities="a1 a2 a3 a4 a5 a6", hand="national-parks metropolis")
    game = bot_plays(at("expansion", first, age=3), "over")
    assert game.state.peoples[0].played == ("card.national-parks",)
    assert game.heard("recruited")


def test_the_bot_puts_its_last_city_on_the_best_land():
    game = at("end", with_cities(19, clans={"g1": 2, "g0": 2}), seats=5)
    assert "g0" in bot_plays(game, "draft").cities()


@pytest.mark.parametrize(
    ("mine", "theirs", "clans"), [("", "", 2), ("", "radar", 3), ("dynamite", "", 1)]
)
def test_the_bot_counts_both_sides_powers_in_the_clans_that_a_city_takes(mine, theirs, clans):
    game = at("expansion", people(played=mine), people(cities="g2", played=theirs), age=3)
    evaluation = Evaluation(game.state, 0, CONTENT.objectives["objective.summit"])
    assert evaluation.clans_to_take("g2") == clans
