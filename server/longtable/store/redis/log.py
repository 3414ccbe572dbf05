"""A stream for each table's log, and a sorted set for its snapshots."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any
from weakref import WeakValueDictionary

from longtable.store.redis import scripts
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import Command, pairs
from longtable.store.redis.compression import Contents, as_appended, decompress, is_compressed
from longtable.store.redis.keys import table_key
from longtable.store.values import Appended, Entry, Head, Snapshot

_OUTCOMES = (Appended.STORED, Appended.CONFLICT, Appended.DUPLICATE)
_COMPRESSED = 3


@dataclass
class RedisLog:
    _client: Client
    _decompressing: WeakValueDictionary[str, asyncio.Lock] = field(
        default_factory=WeakValueDictionary
    )

    async def append(self, code: str, after: Head, body: bytes, key: str | None = None) -> Appended:
        command = (
            *scripts.APPEND,
            "2",
            table_key(code, "log"),
            table_key(code, "keys"),
            self._client.server,
            f"{after.seq}-0",
            after.hash,
            f"{after.seq + 1}-0",
            after.hash_after(body),
            body,
        )
        keyed = command if key is None else (*command, key)
        outcome: int = await self._client.send(code, keyed)
        while outcome == _COMPRESSED:
            # The lock keeps appends that were sent together in their order.
            async with self._decompressing.setdefault(code, asyncio.Lock()):
                if not await self._make_appendable(code):
                    return Appended.CONFLICT
                outcome = await self._client.send(code, keyed)
        return _OUTCOMES[outcome]

    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        command = ("XRANGE", table_key(code, "log"), f"{first}-0", "+", "COUNT", limit)
        entries = entries_from(await self._client.send(code, command))
        if is_compressed(entries):
            # It may have been decompressed since, and then the stream itself is the log.
            stream = await self._stream(code)
            contents = await contents_of(stream)
            whole = contents.entries if contents else stream
            return [entry for entry in whole if entry.head.seq >= first][:limit]
        return [as_appended(entries[0])] if first <= 1 and len(entries) == 1 else entries

    async def last(self, code: str) -> Entry | None:
        found = await self._client.send(
            code, ("XREVRANGE", table_key(code, "log"), "+", "-", "COUNT", 1)
        )
        return as_appended(entry_from(*found[0])) if found else None

    async def lengths(self, codes: Sequence[str]) -> dict[str, int]:
        asked = (self._client.run(scripts.LENGTH, code, (), replicated=False) for code in codes)
        answers = await asyncio.gather(*asked, return_exceptions=True)
        return {code: n for code, n in zip(codes, answers, strict=True) if isinstance(n, int)}

    async def has_key(self, code: str, key: str) -> bool:
        is_member, found = await self._client.run(scripts.HAS_KEY, code, ("keys",), key)
        contents = await contents_of(entries_from(found))
        return key in contents.keys if contents else bool(is_member)

    async def _stream(self, code: str) -> list[Entry]:
        command = ("XRANGE", table_key(code, "log"), "-", "+")
        return entries_from(await self._client.send(code, command))

    async def _make_appendable(self, code: str) -> bool:
        """Put a compressed log back as it was. False if it is damaged."""
        stream = await self._stream(code)
        if contents := await contents_of(stream):
            expected = (f"{stream[1].head.seq}-0", stream[1].body)
            arguments = (*expected, *replacement(contents.keys, contents.entries))
            await self._client.run(scripts.DECOMPRESS, code, ("keys", "new"), *arguments)
            return True
        return not is_compressed(stream)


@dataclass
class RedisSnapshots:
    _client: Client

    async def save(self, code: str, snapshot: Snapshot) -> None:
        head = snapshot.head
        packed = f"{head.seq} {head.hash} {snapshot.tag}\n".encode() + snapshot.body
        arguments = (head.seq, packed)
        await self._client.run(
            scripts.SAVE_SNAPSHOT, code, ("snapshots",), *arguments, replicated=False
        )

    async def load(self, code: str, until: int | None = None) -> Snapshot | None:
        scores = ("+inf" if until is None else until, "-inf", "LIMIT", 0, 1)
        found = await self._client.send(
            code, ("ZREVRANGEBYSCORE", table_key(code, "snapshots"), *scores)
        )
        try:
            label, _, body = found[0].partition(b"\n")
            seq, hash, tag = label.decode().split(" ", 2)
            return Snapshot(Head(int(seq), hash), tag, body)
        except (IndexError, ValueError):
            return None


async def contents_of(stream: Sequence[Entry]) -> Contents | None:
    """None unless the stream is compressed and sound."""
    return await asyncio.to_thread(decompress, tuple(stream)) if is_compressed(stream) else None


def replacement(keys: Sequence[str], stream: Iterable[Entry]) -> Command:
    """The last arguments of the scripts that compress and decompress."""
    return (len(keys), *keys, *chain.from_iterable(map(fields_of, stream)))


def fields_of(entry: Entry) -> Command:
    return f"{entry.head.seq}-0", entry.head.hash, entry.body


def entries_from(found: list[Any] | None) -> list[Entry]:
    return [entry_from(*each) for each in found or ()]


def entry_from(id: bytes, flat: list[bytes]) -> Entry:
    values = pairs(flat)
    head = Head(int(id.partition(b"-")[0]), values.get(b"hash", b"").decode("latin-1"))
    return Entry(head, values.get(b"body", b""))
