from dataclasses import dataclass, replace
from itertools import count

import pytest

from longtable.engine import (
    Answers,
    Chance,
    Content,
    Game,
    Refusal,
    Secret,
    Together,
    Turn,
    number,
    offer,
    one,
    some,
    text,
)
from longtable.engine.search import LEVELS, Budget
from longtable.engine.secrets import redeal
from longtable.engine.secrets.sampling import sample_position
from longtable.table.bots import bot_action, move_values, win_chances
from longtable.table.state import Rules
from longtable.testing.simulation import Match
from tests.support.four_in_a_row import FourInARow
from tests.support.wager import Wager


def dealt(game, seats=2, seed=""):
    return Match(Rules(game, Content()), seats, seed)


def after_drops(columns):
    match = dealt(FourInARow())
    for turn, column in enumerate(columns):
        match.play(turn % 2, {"type": "drop", "column": int(column)})
    return match


def game_of(step, state=0, seats=2, **attributes):
    """A match of a game that begins with `step`."""

    def start(self, setup, flow):
        flow.then(step)
        return state

    basics = {"id": "small", "title": "Small", "min_seats": seats, "max_seats": seats}
    methods = {"start": start, "public_view": lambda self, scene: {}, "search_steps": 600}
    return dealt(type("Small", (Game,), basics | methods | attributes)(), seats)


def hard(match, seat=0):
    return bot_action(match.rules, match.table, seat, "hard")


@pytest.mark.parametrize(
    ("drops", "column"),
    [("060606", 0), ("11226", None), ("06162", 3), ("50505", 5), ("0112232336", 3)],
    ids=[
        "wins rather than blocks",
        "stops an open three",
        "blocks a row",
        "blocks a column",
        "wins",
    ],
)
def test_hard_finds_a_win_or_a_block(drops, column):
    chosen = hard(after_drops(drops), len(drops) % 2)["column"]
    assert chosen == column if column is not None else chosen in (0, 3)


def test_a_given_blunder_is_valued_below_the_block():
    match = after_drops("50505")
    blunder = {"type": "drop", "column": 2}
    values = move_values(match.rules, match.table, 1, blunder, Budget(4000))
    (given,) = (each for each in values if each.action["column"] == 2)
    assert values[0].action["column"] == 5
    assert values[0].value > given.value + 0.2
    with pytest.raises(Refusal):
        move_values(match.rules, match.table, 1, {"type": "drop", "column": 7})


def test_chances_follow_the_position_and_end_at_the_result():
    match = after_drops("33442")
    match.play(1, {"type": "drop", "column": 1})
    assert win_chances(match.rules, match.table)[0] > 0.9
    match.play(0, {"type": "drop", "column": 5})
    assert win_chances(match.rules, match.table) == [1, 0]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("simulations", [0, 1, 10])
def test_a_stopped_search_stops_at_once_with_a_legal_move(level, simulations):
    match, asked = after_drops(""), count()
    action = bot_action(match.rules, match.table, 0, level, lambda: next(asked) >= simulations)
    match.play(0, action)
    assert next(asked) <= simulations + 2


def test_a_sample_depends_only_on_what_the_seat_may_know():
    match = dealt(Wager(), 3)
    match.play(*(0, {"type": "bid", "card": match.state.hands[0].cards[0]}))
    real, chance = match.position, Chance("twin")
    swaps = redeal.exchanges(redeal.hidden_cards(redeal.secrets_in(real), 1), chance, {})
    twin = redeal.reanswer(redeal.redeal(real, 1, swaps, chance), 1, chance)
    twin = replace(twin, key="another", draws=999)
    samples = [sample_position(real, 1, Chance(str(n))) for n in range(30)]
    assert samples == [sample_position(twin, 1, Chance(str(n))) for n in range(30)]
    assert len({sample.key for sample in samples} | {real.key}) == 31
    assert len({sample.state.die.value for sample in samples}) == 6
    assert len({sample.state.hands[0] for sample in samples}) == 30
    for sample in samples:
        assert redeal.known_to(sample, 1) == redeal.known_to(real, 1)
        assert sample.answers[0].text("card") in sample.state.hands[0]
        assert len({*sample.state.deck, *(c for hand in sample.state.hands for c in hand)}) == 40


@dataclass(frozen=True)
class Guess(Turn):
    def offers(self, state):
        return [offer("guess", "Guess", {"face": number(1, 4)}), offer("toss", "Toss a coin")]

    def answer(self, state, move, flow):
        right = flow.chance.below(2) if move.type == "toss" else move.number("face") == state.value
        flow.finish([0 if right else 1])
        return state


@pytest.mark.parametrize(("seen_by", "move"), [((), "toss"), ((0,), "guess")])
def test_a_secret_is_used_only_by_a_seat_that_sees_it(seen_by, move):
    assert hard(game_of(Guess(0), Secret(3, (1, 2, 3, 4), seen_by)))["type"] == move


@dataclass(frozen=True)
class Throw(Together):
    """Matching pennies, where seat 0 may instead take a chance of three in ten."""

    answers = Answers.SEALED
    asides = ("fidget",)

    def seats(self, state):
        return (0, 1)

    def offers(self, state, seat):
        safe = [] if seat else [offer("settle", "Settle")]
        return [offer("fidget", "Fidget"), offer("show", "Show", {"side": one("ht")}), *safe]

    def aside(self, state, move, flow):
        return state

    def resolve(self, state, moves, flow):
        settled = moves[0].type == "settle"
        won = flow.chance.below(10) < 3 if settled else moves[0].fields == moves[1].fields
        flow.finish([0 if won else 1])
        return state


def test_a_rival_is_not_imagined_to_see_a_sealed_move():
    match = game_of(Throw(), search_steps=3000)
    assert hard(match)["type"] == "show"


@dataclass(frozen=True)
class Pack(Turn):
    """Far too many moves to list. The team of seats 0 and 2 wins more often with more items."""

    def offers(self, state):
        fields = {"items": some(range(40), 0, 40), "n": number(0, 10**9), "note": text(99, least=5)}
        return [offer("pack", "Pack", fields)]

    def answer(self, state, move, flow):
        flow.finish([0, 2] if flow.chance.below(40) < len(move.numbers("items")) else [1])
        return state


def test_a_huge_offer_with_text_is_sampled_and_a_team_wins_together():
    match = game_of(Pack(0), seats=3)
    action = hard(match)
    assert len(action["items"]) > 30
    chances = win_chances(match.rules, match.table)
    assert chances[0] == chances[2] == pytest.approx(1 - chances[1])
    match.play(0, action)


@dataclass(frozen=True)
class Concede(Turn):
    def offers(self, state):
        return [offer("resign", "Resign"), offer("draw", "Draw")]

    def answer(self, state, move, flow):
        flow.finish([1] if move.type == "resign" else [])
        return state


def test_a_draw_is_better_than_a_loss_but_is_no_chance_of_winning():
    match = game_of(Concede(0))
    assert hard(match)["type"] == "draw"
    assert win_chances(match.rules, match.table)[0] == 0


@dataclass(frozen=True)
class Count(Turn):
    """One turn that never ends."""

    def offers(self, state):
        return [offer("add", "Add", {"n": number(0, 9)})]

    def answer(self, state, move, flow):
        flow.then(self)
        return state + move.number("n")


def test_a_game_that_never_ends_gets_a_move():
    assert hard(game_of(Count(0)))["n"] in range(10)


def test_a_games_evaluation_and_policy_improve_on_its_bot():
    match = game_of(
        Count(0),
        bot=lambda self, sight, chance: {"type": "add", "n": 1},
        promising_moves=lambda self, scene, seat, chance: [
            {"type": "add", "n": n} for n in (2, 5, 3)
        ],
        ends_rollout=lambda self, start, scene: scene.state > start.state,
        win_chances=lambda self, scene: [scene.state / 100, 1 - scene.state / 100],
    )
    assert bot_action(match.rules, match.table, 0)["n"] == 1
    assert hard(match)["n"] == 5


def test_easy_loses_to_normal_and_the_same_seed_repeats():
    def winners(seed):
        return dealt(FourInARow(), 2, seed).finish(["easy", "normal"]).position.result.winners

    results = [winners(str(seed)) for seed in range(6)]
    assert results.count((1,)) >= 5
    assert (
        dealt(FourInARow()).finish(["easy"] * 2).log == dealt(FourInARow()).finish(["easy"] * 2).log
    )
