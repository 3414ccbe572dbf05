from dataclasses import dataclass

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Game, Turn, offer, one
from longtable.table.hints import hint
from longtable.testing.simulation import Match
from tests.review.games import reviewed


@dataclass(frozen=True)
class Climb(Turn):
    """Stopping wins at once, for the height so far. The third step is the top."""

    def offers(self, height):
        return [offer("go", "Go", {"way": one(["stop", "up"])})]

    def answer(self, height, move, flow):
        way = move.text("way")
        height += way == "up"
        if way == "up" and height < 3:
            flow.then(Climb(1 - self.seat))
        else:
            flow.finish([0, 1], score=height, **Rope.more)
        return height


class Rope(Game):
    id, title, min_seats, max_seats, search_steps = "rope", "Rope", 2, 2, 1000
    more = {"out_of": 3}  # noqa: RUF012

    def start(self, setup, flow):
        flow.then(Climb(0))
        return 0

    def public_view(self, scene):
        return {"height": scene.state}


def rope(seed=""):
    return Match(Catalogue([Rope()]).rules_of("rope"), 2, seed)


@pytest.mark.parametrize("more", [{"out_of": 3}, {}])
def test_bots_pass_up_a_quick_shared_win_for_a_higher_score(more, monkeypatch):
    monkeypatch.setattr(Rope, "more", more)
    assert [rope(seed).finish(["hard", "hard"]).state for seed in "abc"] == [3, 3, 3]


def test_a_hint_speaks_of_the_score_and_not_of_a_chance():
    match = rope()
    assert hint(match.rules, match.table, 0)["text"].endswith("would end at about 3 out of 3.")


async def test_a_review_measures_a_move_by_the_share_of_the_score_that_it_cost():
    match = rope()
    for seat, way in enumerate(["up", "stop"]):
        match.play(seat, {"type": "go", "way": way})
    review = await reviewed(match)
    assert review["chances"][-1]["seats"] == [0.333, 0.333]
    (moment,) = review["moments"]
    assert (moment["seat"], moment["better"]["way"]) == (1, "up")
    assert moment["loss"] == pytest.approx(2 / 3, abs=0.1)
