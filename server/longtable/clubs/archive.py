"""A club's tables, and the standings that follow from them, in one collection.

Standings count results in order of their end and then their code, so every server gets the same.
A saved `tally` covers those up to some position, and a reader adds the few that are later. A
result that is written at or before that position voids the tally in the same write, through the
small `mark`, and the next reader counts everything again.
"""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

import orjson

from longtable.clock import now_ms
from longtable.clubs.entries import Entry
from longtable.clubs.ratings import GameTally, count_in
from longtable.history.shared_tasks import shared_task
from longtable.history.yielding import Yielder
from longtable.people.entries import OPEN
from longtable.store import Document, Store, Write
from longtable.store.documents import clear, last_restore, scan
from longtable.store.values import Position

SETTLED_MS = 60_000
"""A later result is left out of the saved tally, as an earlier one may yet be on its way."""
MOST_OPEN_SHOWN = 50

_MARK, _TALLY = "mark", "tally"
_START: Position = (1, "")
"""Below it, at rank 0, are the mark, the tally, and an empty document for each struck table."""
_TALLY_VERSION = 1
"""Raise it when `ratings` changes, so that saved tallies are counted again."""

Tallies = dict[str, GameTally]


class Archive:
    def __init__(self, store: Store) -> None:
        self._log = store.log
        self._documents = store.documents
        self._counting: dict[str, asyncio.Task[Tallies]] = {}

    async def shows(self, club: str, code: str) -> bool:
        held = await self._documents.get(_collection(club), code)
        return bool(held and held.body)

    async def put(self, club: str, entry: Entry) -> bool:
        """Returns whether the club has this entry: not if it has a later one, or has struck it."""
        table = entry["table"]
        code, rank = table["code"], table["at"] + (0 if table["status"] == "finished" else OPEN)
        new = Document(code, orjson.dumps(entry), rank)
        while (held := await self._documents.get(_collection(club), code)) != new:
            if held and (not held.body or await self._is_later(_entry(held), entry)):
                return False
            if await self._replace(club, code, held, new):
                break
        return True

    async def strike(self, club: str, code: str) -> None:
        """Take a table out of the club for good."""
        await self._change(club, code, lambda held: Document(code, b""))

    async def forget_unrated(self, club: str, code: str) -> None:
        await self._change(club, code, lambda h: h if not h.body or _result(h) else None)

    async def delete(self, club: str) -> None:
        await clear(self._documents, _collection(club))

    async def open(self, club: str) -> list[Entry]:
        """The latest first."""
        page = await self._documents.page(_collection(club), MOST_OPEN_SHOWN, least_rank=OPEN)
        lengths = await self._log.lengths([each.key for each in page])
        for gone in (each for each in page if lengths.get(each.key) == 0):
            await self._replace(club, gone.key, gone, None)
        return [_entry(each) for each in page if lengths.get(each.key) != 0]

    async def past(self, club: str, limit: int, after: Position | None) -> list[Entry]:
        below = min(after or (OPEN, ""), (OPEN, ""))
        page = await self._documents.page(_collection(club), limit, below, _START[0])
        return [*map(_entry, page)]

    async def tallies(self, club: str) -> Tallies:
        """One count runs at a time, and goes on if its caller gives up, so none is wasted."""
        while (running := self._counting.get(club)) and not running.done():
            await asyncio.wait([running])
        return await asyncio.shield(self._start_counting(club))

    def count_soon(self, club: str) -> None:
        """Keeps the saved tally recent, however seldom the standings are read."""
        if club not in self._counting:
            self._start_counting(club)

    def stop(self) -> None:
        for task in self._counting.values():
            task.cancel()

    def _start_counting(self, club: str) -> asyncio.Task[Tallies]:
        def ended(task: asyncio.Task[Tallies]) -> None:
            if self._counting.get(club) is task:
                del self._counting[club]

        self._counting[club] = task = shared_task(self._count(club))
        task.add_done_callback(ended)
        return task

    async def _count(self, club: str) -> Tallies:
        collection, documents = _collection(club), self._documents
        if (mark := await documents.get(collection, _MARK)) is None:
            return {}
        saved = await documents.get(collection, _TALLY)
        # A restore adds results without touching the mark.
        basis = [_TALLY_VERSION, await last_restore(documents)]
        changes, through = _read_mark(mark)
        tally = orjson.loads(saved.body) if saved and through else {}
        if through and (tally.get("basis"), tally.get("through")) == (basis, list(through)):
            tallies: Tallies = tally["games"]
        else:
            tallies, through = {}, _START
        pages = scan(documents, collection, (OPEN, ""), through[0])
        later = [each async for page in pages for each in page if each.position > through][::-1]
        settled_at = now_ms() - SETTLED_MS
        settled = [each for each in later if each.rank <= settled_at]
        await _count_all(tallies, settled)
        if settled:
            through = settled[-1].position
            body = orjson.dumps({"basis": basis, "through": through, "games": tallies})
            writes = [
                Write(_MARK, mark, _mark(changes, through)),
                Write(_TALLY, saved, Document(_TALLY, body)),
            ]
            await documents.write(collection, writes)
        await _count_all(tallies, later[len(settled) :])
        return tallies

    async def _is_later(self, held: Entry, offered: Entry) -> bool:
        """Unless the log has lost the records that `held` was made from."""
        code = held["table"]["code"]
        if held["seq"] <= offered["seq"] or offered["table"]["status"] == "finished":
            return False
        return not 0 < (await self._log.lengths([code])).get(code, 0) < held["seq"]

    async def _change(
        self, club: str, code: str, change: Callable[[Document], Document | None]
    ) -> None:
        while (held := await self._documents.get(_collection(club), code)) and change(held) != held:
            await self._replace(club, code, held, change(held))

    async def _replace(
        self, club: str, code: str, held: Document | None, new: Document | None
    ) -> bool:
        writes = [Write(code, held, new)]
        if _result(held) != _result(new):
            mark = await self._documents.get(_collection(club), _MARK)
            changes, through = _read_mark(mark) if mark else (0, None)
            if through and any(each and _START < each.position <= through for each in (held, new)):
                through = None
            writes.append(Write(_MARK, mark, _mark(changes + 1, through)))
        return await self._documents.write(_collection(club), writes)


async def _count_all(tallies: Tallies, documents: Sequence[Document]) -> None:
    yielder = Yielder()
    for entry in map(_entry, documents):
        if entry["sides"]:
            table = entry["table"]
            tally = tallies.setdefault(table["game"], GameTally(title="", played=0, players={}))
            tally["title"] = table["title"]
            count_in(tally, entry["sides"])
        await yielder.yield_if_due()


def _collection(club: str) -> str:
    return f"club/{club}/tables"


def _entry(document: Document) -> Entry:
    entry: Entry = orjson.loads(document.body)
    return entry


def _result(document: Document | None) -> tuple[int, Any] | None:
    """All that the standings take from it."""
    sides = document and document.body and _entry(document)["sides"]
    return (document.rank, sides) if document and sides else None


def _mark(changes: int, through: Position | None) -> Document:
    return Document(_MARK, orjson.dumps([changes, through]))


def _read_mark(mark: Document) -> tuple[int, Position | None]:
    changes, through = orjson.loads(mark.body)
    return changes, through and (through[0], through[1])
