"""Each profile's list of tables: a projection, whose stale entries are mended as they are read."""

import asyncio
import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, TypedDict

import orjson

from longtable.engine import Refusal
from longtable.history.loading import VersionedTable
from longtable.live.overload import NoRoom
from longtable.live.registry import TableRegistry
from longtable.people import owners
from longtable.people.entries import OPEN, MyTable, entry_for, rank_of, swept
from longtable.people.profiles import Profiles
from longtable.store import Document, StoreUnavailable
from longtable.store.documents import clear, scan, update
from longtable.store.values import RANKS, Position
from longtable.table.state import Table

_MENDING_SECONDS = 2
"""How long one reading may load tables for. The next reading goes on with those that are left."""
_MENDED_AT_ONCE = 8
_RECENT = 50

Part = Literal["open", "past"]


class _Stored(TypedDict):
    entry: MyTable
    length: int
    """Of the log that it was made from. Unlike `seq` it counts secret answers, so is never sent."""


@dataclass(frozen=True, slots=True)
class Page:
    tables: list[MyTable]
    next: Position | None


class TableLists:
    def __init__(self, registry: TableRegistry, profiles: Profiles) -> None:
        self._registry = registry
        self._profiles = profiles
        self._documents = registry.store.documents

    def covers(self, table: Table, notes: Mapping[str, bytes]) -> bool:
        return bool(owners.profiles_at(table, notes))

    async def update(self, versioned: VersionedTable, notes: Mapping[str, bytes]) -> None:
        async def update_one(profile: str) -> None:
            if await self._profiles.get(profile):
                await self._write(profile, versioned, notes)

        await asyncio.gather(*map(update_one, owners.profiles_at(versioned.table, notes)))

    async def deleted(self, table: Table, notes: Mapping[str, bytes]) -> None:
        for profile in owners.profiles_at(table, notes):
            await update(self._documents, _collection(profile), table.created.code, lambda _: None)

    async def has(self, profile: str, code: str) -> bool:
        return await self._documents.get(_collection(profile), code) is not None

    async def open_codes(self, profile: str) -> list[str]:
        return [document.key for document in await self._open_documents(profile)]

    async def recent_codes(self, profile: str) -> list[str]:
        """Every open table, and the latest past ones, at whose endings a device may still be."""
        past = await self._documents.page(_collection(profile), _RECENT, (OPEN, ""))
        return [*await self.open_codes(profile), *(document.key for document in past)]

    async def forget(self, profile: str) -> None:
        await clear(self._documents, _collection(profile))

    async def page(
        self,
        profile: str,
        limit: int,
        after: Position | None = None,
        part: Part | None = None,
        search: str = "",
    ) -> Page:
        """First what waits for this person, then other open tables, then past games."""
        words, start = _words(search), after or (RANKS, "")
        found: list[tuple[Position, MyTable]] = []
        if start[0] >= OPEN:
            # Even for past games, as an open entry's game may have ended since it was written.
            entries = await self._open_entries(profile)
            placed = (((rank_of(entry), entry["code"]), entry) for entry in entries)
            found = [
                (place, entry)
                for place, entry in placed
                if part != "past" and (OPEN, "") <= place < start and _matches(entry, words)
            ]
            found.sort(key=lambda pair: pair[0], reverse=True)
        if part != "open" and len(found) <= limit:
            below = min(start, (OPEN, ""))
            found += await self._past(profile, limit + 1 - len(found), below, words)
        last = found[limit - 1][0] if len(found) > limit else None
        return Page([entry for _, entry in found[:limit]], last)

    async def _past(
        self, profile: str, most: int, after: Position, words: Sequence[str]
    ) -> list[tuple[Position, MyTable]]:
        found: list[tuple[Position, MyTable]] = []
        if words:
            async for page in scan(self._documents, _collection(profile), after):
                found += [pair for pair in map(_placed, page) if _matches(pair[1], words)]
                if len(found) >= most:
                    break
        else:
            found += map(_placed, await self._documents.page(_collection(profile), most, after))
        del found[most:]
        lengths = await self._registry.store.log.lengths([code for (_, code), _ in found])
        return [(at, swept(entry) if lengths.get(at[1]) == 0 else entry) for at, entry in found]

    async def _open_documents(self, profile: str) -> list[Document]:
        pages = scan(self._documents, _collection(profile), least_rank=OPEN)
        return [document async for page in pages for document in page]

    async def _open_entries(self, profile: str) -> list[MyTable]:
        documents = await self._open_documents(profile)
        entries = {each.key: _entry(each) for each in documents}
        known = {each.key: _stored(each)["length"] for each in documents}
        lengths = await self._registry.store.log.lengths(list(entries))
        stale = iter([code for code, length in lengths.items() if length != known[code]])

        async def mend() -> None:
            for code in stale:
                with suppress(StoreUnavailable, NoRoom):
                    entry = await self._mended(profile, entries[code], known[code], lengths[code])
                    if entry:
                        entries[code] = entry
                    else:
                        del entries[code]

        with suppress(TimeoutError):
            async with asyncio.timeout(_MENDING_SECONDS):
                await asyncio.gather(*(mend() for _ in range(_MENDED_AT_ONCE)))
        return list(entries.values())

    async def _mended(self, profile: str, entry: MyTable, was: int, length: int) -> MyTable | None:
        """`entry` was made from a log of length `was`, which has `length` now."""
        code = entry["code"]
        if length == 0:
            closed = _document(swept(entry), was)
            await update(self._documents, _collection(profile), code, lambda held: held and closed)
            return None
        try:
            live = await self._registry.table(code)
            now = live.current if live.current.head.seq == length else await live.refresh()
            return await self._write(profile, now, await live.notes.read(), replacing=was)
        except Refusal as refusal:
            return {**entry, "waits_for_me": False, "waits": None, "trouble": refusal.code}

    async def _write(
        self,
        profile: str,
        versioned: VersionedTable,
        notes: Mapping[str, bytes],
        replacing: int | None = None,
    ) -> MyTable | None:
        """A later entry stays, unless `replacing` is its length: a log can lose its end."""
        entry, length = entry_for(profile, versioned, notes), versioned.head.seq

        def newer(held: Document | None) -> Document | None:
            old = _stored(held) if held else None
            if old and old["length"] > length and old["length"] != replacing:
                return held
            if old and entry and old["entry"]["status"] == entry["status"] == "finished":
                return _document({**entry, "at": old["entry"]["at"]}, length)
            return _document(entry, length) if entry else None

        stored = await update(self._documents, _collection(profile), versioned.code, newer)
        return _entry(stored) if stored else None


def _collection(profile: str) -> str:
    return f"profile/{profile}/tables"


def _document(entry: MyTable, length: int) -> Document:
    return Document(entry["code"], orjson.dumps({"entry": entry, "length": length}), rank_of(entry))


def _stored(document: Document) -> _Stored:
    stored: _Stored = orjson.loads(document.body)
    return stored


def _entry(document: Document) -> MyTable:
    return _stored(document)["entry"]


def _placed(document: Document) -> tuple[Position, MyTable]:
    return document.position, _entry(document)


def _matches(entry: MyTable, words: Sequence[str]) -> bool:
    if not words:
        return True
    names = (seat["name"] for seat in entry["seats"])
    described = _plain(" ".join([entry["code"], entry["game"], entry["title"], *names]))
    return all(word in described for word in words)


def _words(search: str) -> list[str]:
    """Without the commas and quotes around them, unless a word is nothing else."""
    return [re.sub(r"^\W+|\W+$", "", word) or word for word in _plain(search).split()]


def _plain(text: str) -> str:
    """Without case or accents, so that “zoe” finds “Zoë”."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text.replace("’", "'")).casefold()
    return "".join(c for c in decomposed if not unicodedata.combining(c))
