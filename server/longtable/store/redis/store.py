"""The store's operations as Redis commands: a stream for each table, and a few keys beside it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, Self

from longtable.store.interface import (
    EMPTY,
    Appended,
    Due,
    Entry,
    Follower,
    Head,
    Post,
    Snapshot,
    Store,
    StoreUnavailable,
    TableCopy,
)
from longtable.store.redis import advice, copies, listing, scripts
from longtable.store.redis.address import Address
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.connection import pairs
from longtable.store.redis.dues import Calendar
from longtable.store.redis.keys import table_key
from longtable.store.redis.notices import Notices
from longtable.store.redis.presence import Presence
from longtable.store.redis.router import Router

_OUTCOMES = (Appended.STORED, Appended.CONFLICT, Appended.DUPLICATE)
_LASTING_PARTS = ("keys", "posts", "notes")
_SETTINGS = "longtable:settings"
_PAGE = 1000


class RedisStore(Store):
    def __init__(self, router: Router) -> None:
        self._router = router
        self._send = router.send
        self._server = secrets.token_hex(6)
        self._buckets = Buckets(router)
        self._calendar = Calendar(router, self._buckets)
        self._presence = Presence(router, self._buckets, self._server, self._servers_changed)
        self._notices = Notices(router, self._server, self._presence.say_again)

    @classmethod
    async def connect(cls, url: str, wait_replicas: int = 0) -> Self:
        """With `wait_replicas`, nothing is stored or read until that many replicas have it."""
        store = cls(await Router.connect(Address.parse(url), wait_replicas))
        try:
            # So that a user who may not use Longtable's keys and scripts hears of it now.
            await store._buckets.ask("listed", lambda key: ("ZCARD", key))
        except BaseException:
            await store.close()
            raise
        return store

    async def append(self, code: str, after: Head, body: bytes, key: str | None = None) -> Appended:
        command = (
            *scripts.APPEND,
            "2",
            table_key(code, "log"),
            table_key(code, "keys"),
            self._server,
            f"{after.seq}-0",
            after.hash,
            f"{after.seq + 1}-0",
            after.hash_after(body),
            body,
        )
        outcome: int = await self._send(code, command if key is None else (*command, key))
        return _OUTCOMES[outcome]

    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        command = ("XRANGE", table_key(code, "log"), f"{first}-0", "+", "COUNT", limit)
        return [_entry(*found) for found in await self._send(code, command) or ()]

    async def last(self, code: str) -> Entry | None:
        found = await self._send(code, ("XREVRANGE", table_key(code, "log"), "+", "-", "COUNT", 1))
        return _entry(*found[0]) if found else None

    async def has_key(self, code: str, key: str) -> bool:
        return bool(await self._send(code, ("SISMEMBER", table_key(code, "keys"), key)))

    async def save_pack(self, hash: str, body: bytes) -> None:
        """On every shard, as tables on any of them may need it."""
        shards = self._buckets.one_a_shard()
        await self._buckets.ask(f"pack:{hash}", lambda key: ("SETNX", key, body), shards, True)

    async def load_pack(self, hash: str) -> bytes | None:
        name = f"pack:{hash}"
        held = await self._buckets.ask(name, lambda key: ("EXISTS", key))
        # Those that have not answered come last: a pack is missing only if they all say so.
        for bucket in sorted(self._buckets.all, key=lambda bucket: bucket not in held):
            if held.get(bucket, True):
                body = await self._send(bucket, ("GET", self._buckets.key(bucket, name)), False)
                if body is not None:
                    return bytes(body)
        return None

    async def save(self, code: str, snapshot: Snapshot) -> None:
        head = snapshot.head
        packed = f"{head.seq} {head.hash} {snapshot.tag}\n".encode() + snapshot.body
        arguments = (head.seq, packed)
        await self._run(scripts.SAVE_SNAPSHOT, code, ("snapshots",), *arguments, replicated=False)

    async def load(self, code: str, until: int | None = None) -> Snapshot | None:
        scores = ("+inf" if until is None else until, "-inf", "LIMIT", 0, 1)
        found = await self._send(code, ("ZREVRANGEBYSCORE", table_key(code, "snapshots"), *scores))
        try:
            label, _, body = found[0].partition(b"\n")
            seq, hash, tag = label.decode().split(" ", 2)
            return Snapshot(Head(int(seq), hash), tag, body)
        except (IndexError, ValueError):
            return None

    def codes(self) -> AsyncIterator[str]:
        return listing.codes(self._router)

    async def delete(self, code: str, only_at: Head | None = None) -> bool:
        parts = (*_LASTING_PARTS, "snapshots", "present")
        expected = (f"{only_at.seq}-0", only_at.hash) if only_at else ()
        if deleted := await self._run(scripts.DELETE, code, parts, *expected):
            with suppress(StoreUnavailable):
                await self.set_listed(code, None)
        return bool(deleted)

    async def copy(self, code: str) -> TableCopy | None:
        # The log is read in pages, up to where it ended when the rest was read.
        id, hash, keys, posts, notes = await self._run(scripts.COPY, code, _LASTING_PARTS)
        head, entries = _entry(id, [b"hash", hash or b""]).head, dict[int, Entry]()
        if head == EMPTY:
            return None
        seq = 0
        while seq < head.seq and (page := await self.read(code, seq + 1, _PAGE)):
            entries |= {entry.head.seq: entry for entry in page if entry.head.seq <= head.seq}
            seq = page[-1].head.seq
        if head.seq not in entries or entries[head.seq].head != head:
            # It was deleted or replaced meanwhile.
            return await self.copy(code)
        return TableCopy(
            code,
            list(entries.values()),
            sorted(key.decode() for key in keys),
            copies.posts_in(posts),
            _by_name(notes),
        )

    async def install(self, copy: TableCopy, over: Head = EMPTY) -> bool:
        arguments = (f"{over.seq}-0", over.hash, *copies.install_arguments(copy))
        parts = (*_LASTING_PARTS, "snapshots")
        return bool(await self._run(scripts.INSTALL, copy.code, parts, *arguments))

    async def set_listed(self, code: str, at: int | None) -> None:
        if at is None:
            await self._buckets.ask("listed", lambda key: ("ZREM", key, code))
        else:
            bucket = self._buckets.beside(code)
            await self._send(bucket, ("ZADD", self._buckets.key(bucket, "listed"), at, code))

    async def listed(self, limit: int) -> list[str]:
        answers = await self._buckets.ask(
            "listed", lambda key: ("ZREVRANGE", key, 0, limit - 1, "WITHSCORES")
        )
        found = [(float(at), c) for flat in answers.values() for c, at in pairs(flat).items()]
        return list(dict.fromkeys(code.decode() for _, code in sorted(found, reverse=True)))[:limit]

    async def post(self, code: str, channel: str, key: str, body: bytes) -> int:
        return int(await self._run(scripts.POST, code, ("posts",), channel, key, body))

    async def posts(self, code: str, channel: str, after: int = 0) -> list[Post]:
        found = await self._run(scripts.POSTS, code, ("posts",), channel, after)
        return [Post(n, body) for n, body in found]

    async def set_note(self, code: str, name: str, body: bytes | None) -> None:
        if body is None:
            await self._send(code, ("HDEL", table_key(code, "notes"), name))
        else:
            await self._run(scripts.SET_NOTE, code, ("notes",), name, body)

    async def notes(self, code: str) -> dict[str, bytes]:
        return _by_name(await self._send(code, ("HGETALL", table_key(code, "notes"))))

    async def keep_setting(self, name: str, body: bytes) -> bytes:
        return bytes(await self._send(_SETTINGS, (*scripts.KEEP_SETTING, 1, _SETTINGS, name, body)))

    async def settings(self) -> dict[str, bytes]:
        return _by_name(await self._send(_SETTINGS, ("HGETALL", _SETTINGS)))

    async def announce(self, code: str, body: bytes | None) -> None:
        await self._presence.say(code, body)

    async def elsewhere(self, code: str) -> list[bytes]:
        return await self._presence.elsewhere(code)

    async def add_due(self, due: Due) -> None:
        await self._calendar.add(due)

    async def remove_due(self, due: Due) -> None:
        await self._calendar.remove(due)

    async def claim_due(self, now: int, lease_ms: int, limit: int) -> list[Due]:
        return await self._calendar.claim(now, lease_ms, limit)

    async def pulse(self, now: int, least_gap: int) -> int:
        return await self._calendar.pulse(now, least_gap)

    async def outages(self) -> list[tuple[int, int]]:
        return await self._calendar.outages()

    async def warnings(self) -> list[str]:
        return await advice.warnings(self._router)

    def follow(self, code: str, follower: Follower) -> None:
        self._presence.watch()
        self._notices.follow(code, follower)

    def unfollow(self, code: str) -> None:
        self._notices.unfollow(code)

    async def ping(self) -> None:
        """One shard is enough, or a dead shard would take every server out of service."""
        shards = self._buckets.one_a_shard()
        await self._buckets.ask("pulse", lambda key: (*scripts.WRITABLE, 1, key), shards, True)

    async def close(self) -> None:
        self._notices.close()
        await self._presence.close()
        await self._router.close()

    def _run(
        self,
        script: tuple[str, str],
        code: str,
        parts: tuple[str, ...],
        *arguments: str | bytes | int,
        replicated: bool = True,
    ) -> asyncio.Future[Any]:
        keys = [table_key(code, part) for part in ("log", *parts)]
        return self._send(code, (*script, len(keys), *keys, self._server, *arguments), replicated)

    def _servers_changed(self) -> None:
        for code in list(self._notices.followers):
            self._notices.tell(code, b" present ")


def _entry(id: bytes, flat: list[bytes]) -> Entry:
    values = pairs(flat)
    head = Head(int(id.partition(b"-")[0]), values.get(b"hash", b"").decode("latin-1"))
    return Entry(head, values.get(b"body", b""))


def _by_name(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): body for name, body in pairs(flat).items()}
