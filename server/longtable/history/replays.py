"""Replays: any stretch of a table's log as one viewer saw it, and the table's timeline."""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from typing import Any

from typing_extensions import TypedDict

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.runaways import GameCode
from longtable.engine.search.describing import describe_move
from longtable.history import loading
from longtable.history.loading import RulesChanged, VersionedTable
from longtable.history.shared_tasks import shared_task
from longtable.store import Store
from longtable.table.export.timeline import Timeline, TimelineBuilder
from longtable.table.records import Record
from longtable.table.review.moves import move_in
from longtable.table.state import Table, names
from longtable.table.views.builder import seat_in_replay, view, view_with_details_apart
from longtable.table.views.diff import Operation, diff
from longtable.table.views.news import news_since
from longtable.table.views.numbering import renumbered, stored
from longtable.table.views.shapes import NewsItem, View

LONGEST_STRETCH = 200
_TIMELINES_KEPT = 200


class ReplayStep(TypedDict):
    seq: int
    at: int
    ops: list[Operation]
    news: list[NewsItem]


class Stretch(TypedDict):
    """A view with the news up to it, and a patch for each record that follows."""

    seq: int
    at: int
    view: View
    news: list[NewsItem]
    steps: list[ReplayStep]
    last: int


class ListedMove(TypedDict):
    seq: int
    seat: int | None
    """Who moved. None for an undo, and for every line until the game is over."""
    text: str


class MoveList(TypedDict):
    moves: list[ListedMove]


class Replays:
    def __init__(self, store: Store, catalogue: Catalogue) -> None:
        self._store = store
        self._catalogue = catalogue
        self._timelines: OrderedDict[str, tuple[TimelineBuilder, VersionedTable]] = OrderedDict()
        self._building: dict[str, asyncio.Task[Timeline]] = {}

    async def stretch(
        self,
        now: VersionedTable,
        player: int | None,
        first: int,
        steps: int,
        is_brief: bool = False,
    ) -> Stretch:
        build = view_with_details_apart if is_brief else view
        versioned, table = now, now.table
        if (start := stored(table, first)) < now.head.seq:
            versioned = await loading.load(self._store, self._catalogue, now.code, until=start)

        def seen(then: VersionedTable, since: int) -> tuple[View, list[Any]]:
            seat = seat_in_replay(then.table, now.table, player)
            with GameCode(then.rules.game, then.table, "replay"):
                news = renumbered(table, news_since(then.table, seat, since))
                return build(then.rules, then.table, seat), news

        shown, news = seen(versioned, since=0)
        stretch = Stretch(
            seq=first, at=versioned.table.at, view=shown, news=news, steps=[], last=table.shown_seq
        )
        if (until := min(stored(table, first + steps), now.head.seq)) > start:
            async for later in loading.versions_after(self._store, versioned, until):
                seq = table.shown(later.head.seq)
                if seq == table.shown(later.head.seq + 1):
                    continue  # A secret answer follows, and is shown as part of this step.
                before, (shown, news) = shown, seen(later, since=start)
                ops, start = diff(before, shown), later.head.seq
                stretch["steps"].append(
                    {"seq": seq, "at": later.table.at, "ops": ops, "news": news}
                )
        return stretch

    async def moves(self, now: VersionedTable, player: int | None, after: int) -> MoveList:
        """The moves in a stretch. Until the game is over, each is only what the viewer heard."""
        start, until = stored(now.table, after), stored(now.table, after + LONGEST_STRETCH)
        before = await loading.load(self._store, self._catalogue, now.code, until=start)
        until, moves = min(until, now.head.seq), []
        async for record, head in loading.records_after(self._store, now.code, before.head, until):
            then = loading.applied(before, record, head)
            with GameCode(then.rules.game, then.table, "replay"):
                if listed := _listed(before, record, then.table, now.table, player):
                    moves.append(listed)
            before = then
        return MoveList(moves=moves)

    async def timeline(self, code: str) -> Timeline:
        if code not in self._building:
            self._building[code] = shared_task(self._extend_timeline(code))
        # The work goes on if its caller gives up, so that the next request finds it done.
        return await asyncio.shield(self._building[code])

    def forget(self, code: str) -> None:
        self._timelines.pop(code, None)

    def stop(self) -> None:
        for task in self._building.values():
            task.cancel()

    async def _extend_timeline(self, code: str) -> Timeline:
        try:
            if code in self._timelines:
                builder, reached = self._timelines.pop(code)
            else:
                reached = await loading.load(self._store, self._catalogue, code, until=1)
                builder = TimelineBuilder(reached.rules)
            # If the rules have changed, the timeline goes as far as they still agree with the log.
            with suppress(RulesChanged):
                async for versioned in loading.versions_after(self._store, reached):
                    with GameCode(versioned.rules.game, versioned.table, "timeline"):
                        builder.note(versioned.table)
                    reached = versioned
            self._timelines[code] = builder, reached
            if len(self._timelines) > _TIMELINES_KEPT:
                self._timelines.popitem(last=False)
            return builder.as_shown(reached.table)
        finally:
            del self._building[code]


def _listed(
    before: VersionedTable, record: Record, after: Table, now: Table, player: int | None
) -> ListedMove | None:
    rules, table = before.rules, before.table
    if table.position is None or after.position is table.position:
        return None
    if now.status == "finished" and (move := move_in(rules, record, table)):
        content = table.content or rules.content
        text = describe_move(rules.game, content, table.position, move, names(table))
        return ListedMove(seq=record.seq, seat=move.seat, text=text)
    news = news_since(after, seat_in_replay(after, now, player), record.seq - 1)
    return ListedMove(seq=now.shown(record.seq), seat=None, text=news[0]["text"]) if news else None
