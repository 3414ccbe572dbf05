"""The examples have no code for reviews or hints."""

from pathlib import Path

import pytest

from longtable.table.hints import hint, require_hint_allowed
from longtable.testing import deal
from tests.review.games import reviewed
from tests.support.table_driver import refused

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(("game", "seats"), [("werewolves", 6), ("spice-quay", 2)])
async def test_an_example_gets_a_review(game, seats, monkeypatch):
    match = deal(EXAMPLES / game, seats, "review").finish()
    monkeypatch.setattr(type(match.rules.game), "search_steps", 200)
    review = await reviewed(match)
    winners = match.table.result.winners
    assert review["chances"][-1]["seats"] == [seat in winners for seat in range(seats)]
    assert len({tuple(point["seats"]) for point in review["chances"]}) > 2


def test_a_hint_out_of_turn_never_suggests_resigning_or_offering_a_draw(monkeypatch):
    match = deal(EXAMPLES / "chess", 2, options={"hints": True})
    monkeypatch.setattr(type(match.rules.game), "search_steps", 50)
    assert refused(require_hint_allowed, match.rules, match.table, 1) == "not_your_turn"
    match.play(0, {"type": "offer_draw"})
    require_hint_allowed(match.rules, match.table, 1)
    assert hint(match.rules, match.table, 1)["action"]["type"] == "accept_draw"
