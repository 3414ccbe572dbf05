"""Looking back: any stretch of a table through one viewer's eyes, and its timeline."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass
from typing import Any

from typing_extensions import TypedDict

from longtable.catalogue.catalogue import Catalogue
from longtable.history import loading
from longtable.history.loading import VersionedTable
from longtable.store import Store
from longtable.table.export.timeline import Timeline, TimelineBuilder
from longtable.table.views.builder import seat_in_replay, view
from longtable.table.views.diff import Operation, diff
from longtable.table.views.news import news_since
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


@dataclass
class _Reading:
    builder: TimelineBuilder
    versioned: VersionedTable


class Replays:
    def __init__(self, store: Store, catalogue: Catalogue) -> None:
        self._store = store
        self._catalogue = catalogue
        self._readings: OrderedDict[str, _Reading] = OrderedDict()
        self._reading_now: dict[str, asyncio.Task[Timeline]] = {}

    async def stretch(
        self, now: VersionedTable, player: int | None, first: int, steps: int
    ) -> Stretch:
        versioned = now
        if first < now.head.seq:
            versioned = await loading.load(self._store, self._catalogue, now.code, until=first)

        def seen(then: VersionedTable, since: int) -> tuple[View, list[Any]]:
            seat = seat_in_replay(then.table, now.table, player)
            return view(then.rules, then.table, seat), news_since(then.table, seat, since)

        shown, news = seen(versioned, since=0)
        stretch = Stretch(
            seq=first, at=versioned.table.at, view=shown, news=news, steps=[], last=now.head.seq
        )
        if (until := min(first + steps, now.head.seq)) > first:
            async for later in loading.moments_after(self._store, versioned, until):
                before, (shown, news) = shown, seen(later, since=later.head.seq - 1)
                ops = diff(before, shown)
                stretch["steps"].append(
                    {"seq": later.head.seq, "at": later.table.at, "ops": ops, "news": news}
                )
        return stretch

    async def timeline(self, code: str) -> Timeline:
        if code not in self._reading_now:
            self._reading_now[code] = asyncio.create_task(self._read_on(code))
        # It goes on if its asker gives up, so that asking again finds it done.
        return await asyncio.shield(self._reading_now[code])

    def forget(self, code: str) -> None:
        self._readings.pop(code, None)

    def stop(self) -> None:
        for task in self._reading_now.values():
            task.cancel()

    async def _read_on(self, code: str) -> Timeline:
        try:
            reading = self._readings.pop(code, None)
            if reading is None:
                opening = await loading.load(self._store, self._catalogue, code, until=1)
                reading = _Reading(TimelineBuilder(opening.rules), opening)
            async for versioned in loading.moments_after(self._store, reading.versioned):
                reading.builder.note(versioned.table)
                reading.versioned = versioned
            self._readings[code] = reading
            if len(self._readings) > _TIMELINES_KEPT:
                self._readings.popitem(last=False)
            return reading.builder.timeline
        finally:
            del self._reading_now[code]
