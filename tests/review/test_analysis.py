"""What a review finds, without a server."""

from dataclasses import replace

import pytest

from loadtests.support.blunders import with_blunder
from longtable.engine import Chance
from longtable.engine.position import legal_move
from longtable.engine.search.candidates import offered_moves
from longtable.engine.search.describing import describe_move
from longtable.engine.secrets.sampling import sample_position
from longtable.table.bots import bot_action
from longtable.table.review import analysis, judging, moves
from longtable.testing.simulation import Match
from tests.review.games import FOUR, GAMES, Here, dropped, reviewed, standing
from tests.support.table_driver import TableDriver
from tests.support.wager import Wager


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    monkeypatch.setattr(type(FOUR.game), "search_steps", 2000)


@pytest.mark.parametrize(
    ("game", "words"), [("genesia", "End my expansion"), ("world-eater", "End turn for all")]
)
async def test_a_planted_blunder_is_found_and_judged_without_secrets(game, words):
    match, seq = with_blunder(GAMES.rules_of(game), "a")
    review = await reviewed(match)
    moment = review["moments"][0]
    assert moment["seq"] == seq and moment["played_text"].startswith(words)
    assert moment["played"]["type"] == match.log[seq - 1].action["type"]
    assert review["chances"][-1]["seats"] == [s in match.table.result.winners for s in (0, 1)]

    made = next(each for each in standing(match.rules, match.log, match.table) if each.seq == seq)
    redealt = sample_position(made.before.dealt, made.move.seat, Chance("other secrets"))
    assert redealt.state != made.before.dealt.state
    steps = int(analysis.CONFIRM.effort * match.rules.game.search_steps)
    table = replace(made.before, position=redealt)
    assert judging.confirm(match.rules, table, made.move, moment["better"], steps) == moment


async def test_a_game_with_no_code_of_its_own_gets_its_missed_block_in_words():
    match = dropped(3, 3, 4, 2, 5, 0, 6)
    moment = (await reviewed(match))["moments"][0]
    assert (moment["seq"], moment["seat"]) == (match.table.seq - 1, 1)
    assert moment["played_text"] == "Drop a disc: column 0"
    assert moment["better_text"] == "Drop a disc: column 6"


def test_a_move_that_only_luck_tells_from_its_mirror_image_is_no_blunder():
    table = dropped(3).table
    for number in range(10):
        move = legal_move(table.dealt, 1, {"type": "drop", "column": 2})
        mirrored = {"type": "drop", "column": 4}
        assert judging.confirm(FOUR, replace(table, seq=number), move, mirrored, 600) is None


def test_the_move_that_a_hint_gives_is_never_called_a_mistake(monkeypatch):
    monkeypatch.setattr(judging, "compare_moves", lambda *_: (0.5, 0.01))
    table = dropped(3).table
    hinted = bot_action(FOUR, table, 1, "hard")
    other = {"type": "drop", "column": (hinted["column"] + 1) % 7}
    assert judging.confirm(FOUR, table, legal_move(table.dealt, 1, hinted), other, 600) is None
    assert judging.confirm(FOUR, table, legal_move(table.dealt, 1, other), hinted, 600)


def test_moves_that_were_taken_back_are_no_part_of_a_review():
    match = dropped(3, 3, 4)
    kept = [record.seq for record in match.log[-3:-2]]
    match.undo(1)
    match.play(1, {"type": "drop", "column": 0})
    found = standing(FOUR, match.log, match.table)
    assert [each.seq for each in found] == [*kept, match.table.seq]


def test_a_sealed_answer_that_was_withdrawn_is_dropped_and_a_later_one_stands():
    driver = TableDriver(Wager.id)
    driver.play_at_random(0)
    driver.play_at_random(1)
    kept = driver.table.seq
    driver.use(0, "undo")
    driver.play_at_random(0)
    found = standing(driver.rules, driver.log, driver.table)
    assert [each.seq for each in found] == [kept, driver.table.seq]


async def test_a_long_game_is_thinned_and_a_slow_one_cut_short_with_its_chart_spread(monkeypatch):
    match = dropped(*[0, 1, 2] * 3, 4, 0)
    match.finish()
    runner = Here(FOUR, seconds_a_job=6)
    review = await reviewed(match, runner)
    first, *_, late, end = (point["seq"] for point in review["chances"])
    assert len(review["chances"]) == 4 and late - first >= 4 and end == match.table.seq
    assert review["progress"] == 1 and runner.seconds <= 60

    monkeypatch.setattr(moves, "MOST_POSITIONS", 5)
    assert 0 < sum(bool(each.before) for each in standing(FOUR, match.log, match.table)) <= 5


async def test_a_game_of_stories_gets_its_best_loved_instead_of_mistakes():
    match = Match(GAMES.rules_of("newborn-world"), 4, "myth", {"eras": 1}).finish(["bot"] * 4)
    review = await reviewed(match)
    assert review["moments"] == [] and len(review["stories"]) == 3
    votes = [story["votes"] for story in review["stories"]]
    assert votes == sorted(votes, reverse=True) and votes[0] >= 2
    best = review["stories"][0]
    assert match.log[best["seq"] - 1].action["teller"] == best["seat"]
    assert any(getattr(r, "action", {}).get("story") == best["text"] for r in match.log)


@pytest.mark.parametrize("game", GAMES.offered)
def test_every_kind_of_move_is_put_in_words_with_no_id(game):
    rules, said = GAMES.rules_of(game), set()
    match, names = Match(rules, 3, "words"), ["Ash", "Birch", "Cedar"]
    while match.table.status == "playing" and match.moves < 400:
        seat, action = match.choose(["random"] * 3)
        for offer in match.position.offers[seat]:
            move = next(offered_moves(seat, [offer], match.chance))
            said.add(describe_move(rules.game, rules.content, match.position, move, names))
        match.play(seat, action)
    assert len(said) > 20
    assert [words for words in said if "_" in words or ":" in words or "{" in words] == []
