"""A stream for each table's log, and a sorted set for its snapshots."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from longtable.store.redis import scripts
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import pairs
from longtable.store.redis.keys import table_key
from longtable.store.values import Appended, Entry, Head, Snapshot

_OUTCOMES = (Appended.STORED, Appended.CONFLICT, Appended.DUPLICATE)


@dataclass
class RedisLog:
    _client: Client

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
        outcome: int = await self._client.send(code, command if key is None else (*command, key))
        return _OUTCOMES[outcome]

    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        command = ("XRANGE", table_key(code, "log"), f"{first}-0", "+", "COUNT", limit)
        return [entry_from(*found) for found in await self._client.send(code, command) or ()]

    async def last(self, code: str) -> Entry | None:
        found = await self._client.send(
            code, ("XREVRANGE", table_key(code, "log"), "+", "-", "COUNT", 1)
        )
        return entry_from(*found[0]) if found else None

    async def lengths(self, codes: Sequence[str]) -> dict[str, int]:
        asked = (self._client.send(code, ("XLEN", table_key(code, "log")), False) for code in codes)
        answers = await asyncio.gather(*asked, return_exceptions=True)
        return {code: n for code, n in zip(codes, answers, strict=True) if isinstance(n, int)}

    async def has_key(self, code: str, key: str) -> bool:
        return bool(await self._client.send(code, ("SISMEMBER", table_key(code, "keys"), key)))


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


def entry_from(id: bytes, flat: list[bytes]) -> Entry:
    values = pairs(flat)
    head = Head(int(id.partition(b"-")[0]), values.get(b"hash", b"").decode("latin-1"))
    return Entry(head, values.get(b"body", b""))
