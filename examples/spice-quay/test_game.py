from pathlib import Path

import pytest

from longtable.engine import Refusal, fill
from longtable.testing import check, deal

GAME = Path(__file__).parent


def test_the_game_passes_the_suite() -> None:
    check(GAME, seconds=2)


def test_a_tap_on_a_bid_that_has_since_been_replaced_is_refused() -> None:
    match = deal(GAME, seats=3, seed="any")
    wanted = match.state.sacks[1][0]
    gives = [(s, spice) for s in (0, 2) for spice in match.state.sacks[s] if spice != wanted]
    match.play(gives[0][0], {"type": "bid", "give": gives[0][1], "want": wanted})
    seen = match.view(1)["you"]["offers"][0]
    seat, other = next(each for each in gives if each[1] != gives[0][1])
    match.play(seat, {"type": "bid", "give": other, "want": wanted})
    with pytest.raises(Refusal, match="changed"):
        match.play(1, fill(seen))
    match.play(1, fill(match.view(1)["you"]["offers"][0]))
    assert other in match.state.sacks[1]
    assert match.view()["table"]["waiting"] == [0]


def test_bots_trade_and_sell() -> None:
    match = deal(GAME, seats=3, seed="any").finish(["easy"] * 3)
    told = {report.news.type for report in match.table.reports}
    assert {"traded", "sold"} <= told
