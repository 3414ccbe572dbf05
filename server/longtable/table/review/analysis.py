"""A whole review: a chart of chances, then ever closer looks at ever fewer moves."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse, groupby, pairwise
from typing import Any, Protocol, TypeVar

from longtable.engine import Game, Quote
from longtable.engine.results import final_chances
from longtable.table.review import judging
from longtable.table.review.judging import Alternative, Glance
from longtable.table.review.moves import Decision
from longtable.table.review.shapes import Chances, LovedStory, Moment, empty_review
from longtable.table.state import Table

T = TypeVar("T")

MOST_MOMENTS, MOST_STORIES = 5, 3
_NEARLY = 0.75
_CHART_SEARCHES = 10
"""The whole chart may take as many steps as this many moves of a hard bot."""


@dataclass(frozen=True, slots=True)
class Stage:
    moves: int
    effort: float
    """The steps for each move, as a share of the game's `search_steps`."""
    until_seconds: float
    """The stage is cut short once the review has taken this much processor time in all."""


CHART_SECONDS = 13
SCREEN = Stage(moves=150, effort=0.25, until_seconds=22)
SEARCH = Stage(moves=16, effort=1, until_seconds=30)
CONFIRM = Stage(moves=10, effort=3, until_seconds=45)


class Runner(Protocol):
    seconds: float
    """The processor time that its jobs have taken."""

    async def run(self, function: Callable[..., T], table: Table) -> T:
        """The result of `function(rules, table)`."""


class Analysis:
    def __init__(self, game: Game[Any, Any], runner: Runner) -> None:
        self.review = empty_review()
        """Filled in as the work goes on."""
        self._game, self._runner = game, runner

    async def run(self, decisions: Sequence[Decision], finished: Table) -> None:
        review, kept = self.review, [each for each in decisions if each.before]
        glances = await self._glance_at(kept)
        review["chances"] = _chart(glances, finished)
        if type(self._game).voted_story is not Game.voted_story:
            review["stories"] = _best_loved(decisions)
        # Where the chances never move, as in a solo game for a score, no move changed them.
        elif len({tuple(point["seats"]) for point in review["chances"]}) > 1:
            suspects = _likeliest_mistakes(kept, glances, review["chances"])
            screened = await self._search(suspects, SCREEN, (0.15, 0.55))
            searched = await self._search([each for each, _ in screened], SEARCH, (0.55, 0.75))
            review["moments"] = _greatest(await self._confirm(searched), decisions)
        review["progress"] = 1

    async def _glance_at(self, kept: Sequence[Decision]) -> dict[int, Glance]:
        steps = int(self._game.search_steps * min(0.5, _CHART_SEARCHES / max(len(kept), 1)))
        # Every 64th position, then every 32nd and so on, so that a chart cut short has no gap.
        places = sorted(range(len(kept)), key=lambda place: -((place | 64) & -(place | 64)))
        glances = {}
        for place in self._in_time(places, CHART_SECONDS, (0, 0.15)):
            glances[kept[place].seq] = await self._ask(judging.glance, kept[place], steps=steps)
        return glances

    async def _search(
        self, suspects: Sequence[Decision], stage: Stage, span: tuple[float, float]
    ) -> list[tuple[Decision, Alternative]]:
        """Those of the first suspects that seem to have cost something, the dearest first."""
        found, steps = [], int(stage.effort * self._game.search_steps)
        for each in self._in_time(suspects[: stage.moves], stage.until_seconds, span):
            if better := await self._ask(judging.best_alternative, each, steps=steps):
                found.append((each, better))
        return sorted(found, key=lambda pair: -pair[1].gain)

    async def _confirm(self, found: Sequence[tuple[Decision, Alternative]]) -> list[Moment]:
        moments, steps = [], int(CONFIRM.effort * self._game.search_steps)
        likely = [pair for pair in found if pair[1].gain > judging.LEAST_LOSS / 5][: CONFIRM.moves]
        for each, better in self._in_time(likely, CONFIRM.until_seconds, (0.75, 1)):
            if moment := await self._ask(judging.confirm, each, better=better.action, steps=steps):
                moments.append(moment)
        return moments

    async def _ask(self, function: Callable[..., T], decision: Decision, **details: Any) -> T:
        assert decision.before is not None
        job = partial(function, move=decision.move, **details)
        return await self._runner.run(job, decision.before)

    def _in_time(
        self, items: Sequence[T], until_seconds: float, span: tuple[float, float]
    ) -> Iterator[T]:
        """The items for which there is time. Progress moves across `span` as they are taken."""
        start, end = span
        for done, item in enumerate(items):
            if self._runner.seconds > until_seconds:
                return
            self.review["progress"] = min(round(start + (end - start) * done / len(items), 2), 0.99)
            yield item


def _chart(glances: dict[int, Glance], finished: Table) -> list[Chances]:
    points = [
        Chances(seq=seq - 1, seats=[round(float(chance), 3) for chance in glances[seq].chances])
        for seq in sorted(glances)
    ]
    if (result := finished.dealt.result) and finished.ended:
        won = [round(chance, 3) for chance in final_chances(result, len(finished.players))]
        points.append(Chances(seq=finished.ended, seats=won))
    return points


def _likeliest_mistakes(
    kept: Sequence[Decision], glances: dict[int, Glance], chart: Sequence[Chances]
) -> list[Decision]:
    """The order in which moves are looked at. Hindsight helps to choose them, but judges none."""
    after = {now["seq"] + 1: later["seats"] for now, later in pairwise(chart)}

    def order(each: Decision) -> tuple[bool, bool, float]:
        seen, seat = glances[each.seq], each.move.seat
        change = after.get(each.seq, seen.chances)[seat] - seen.chances[seat]
        return seen.is_expected, not each.by_person, change

    return sorted((each for each in kept if each.is_own and each.seq in glances), key=order)


def _greatest(moments: Sequence[Moment], decisions: Sequence[Decision]) -> list[Moment]:
    """A chance that a turn misses move after move is reported once, where it was last open."""
    turns = groupby(decisions, key=lambda each: each.move.seat)
    turn = {each.seq: number for number, (_, made) in enumerate(turns) for each in made}

    def is_repeated(moment: Moment) -> bool:
        seq = moment["seq"]
        later = (m for m in moments if m["seq"] > seq and turn[m["seq"]] == turn[seq])
        return any(each["loss"] > _NEARLY * moment["loss"] for each in later)

    return sorted(filterfalse(is_repeated, moments), key=lambda m: -m["loss"])[:MOST_MOMENTS]


def _best_loved(decisions: Sequence[Decision]) -> list[LovedStory]:
    """By their votes. A tie goes to the story that more people, and not bots, voted for."""
    votes: dict[Quote, list[Decision]] = {}
    for each in decisions:
        if each.vote:
            votes.setdefault(each.vote, []).append(each)
    writers = {each.move.seat for each in decisions if each.by_person}

    def love(story: Quote) -> tuple[int, int, bool]:
        cast = votes[story]
        return len(cast), sum(each.by_person for each in cast), story.seat in writers

    return [
        LovedStory(
            seq=votes[story][0].seq,
            seat=story.seat,
            title=story.title,
            text=story.text,
            votes=len(votes[story]),
        )
        for story in sorted(votes, key=love, reverse=True)[:MOST_STORIES]
    ]
