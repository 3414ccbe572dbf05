"""The examples have no code for reviews."""

from pathlib import Path

import pytest

from longtable.testing import deal
from tests.review.games import reviewed

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.mark.parametrize(("game", "seats"), [("werewolves", 6), ("spice-quay", 2)])
async def test_an_example_gets_a_review(game, seats, monkeypatch):
    match = deal(EXAMPLES / game, seats, "review").finish()
    monkeypatch.setattr(type(match.rules.game), "search_steps", 200)
    review = await reviewed(match)
    winners = match.table.result.winners
    assert review["chances"][-1]["seats"] == [seat in winners for seat in range(seats)]
    assert len({tuple(point["seats"]) for point in review["chances"]}) > 2
