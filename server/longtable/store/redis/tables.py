"""Finding, copying, installing, compressing and deleting whole tables."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

from longtable.store.interface import StoreUnavailable
from longtable.store.redis import scripts
from longtable.store.redis.blobs import by_name
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import Command, pairs
from longtable.store.redis.compression import Contents, compress
from longtable.store.redis.log import (
    RedisLog,
    contents_of,
    entries_from,
    entry_from,
    fields_of,
    replacement,
)
from longtable.store.redis.scanning import tags_with
from longtable.store.values import EMPTY, Entry, Head, KeptPost, TableCopy

_LASTING_PARTS = ("keys", "posts", "notes")
_PAGE = 1000


@dataclass
class RedisTables:
    _client: Client
    _buckets: Buckets
    _log: RedisLog

    def codes(self) -> AsyncIterator[str]:
        return tags_with(self._client, "log")

    async def delete(self, code: str, only_at: Head | None = None) -> bool:
        parts = (*_LASTING_PARTS, "snapshots", "present", "new")
        expected = (f"{only_at.seq}-0", only_at.hash) if only_at else ()
        if deleted := await self._client.run(scripts.DELETE, code, parts, *expected):
            with suppress(StoreUnavailable):
                await self.set_listed(code, None)
        return bool(deleted)

    async def copy(self, code: str) -> TableCopy | None:
        # The log is read in pages, up to where it ended when the rest was read.
        found = await self._client.run(scripts.COPY, code, _LASTING_PARTS)
        id, hash, keys, posts, notes, compressed = found
        if stream := entries_from(compressed):
            log, kept = await contents_of(stream) or (stream, ())
            return TableCopy(code, list(log), list(kept), _posts_in(posts), by_name(notes))
        head, entries = entry_from(id, [b"hash", hash or b""]).head, dict[int, Entry]()
        if head == EMPTY:
            return None
        seq = 0
        while seq < head.seq and (page := await self._log.read(code, seq + 1, _PAGE)):
            entries |= {entry.head.seq: entry for entry in page if entry.head.seq <= head.seq}
            seq = page[-1].head.seq
        if head.seq not in entries or entries[head.seq].head != head:
            # It was deleted or replaced meanwhile.
            return await self.copy(code)
        return TableCopy(
            code,
            list(entries.values()),
            sorted(key.decode() for key in keys),
            _posts_in(posts),
            by_name(notes),
        )

    async def install(self, copy: TableCopy, over: Head = EMPTY) -> bool:
        arguments = (f"{over.seq}-0", over.hash, *_install_arguments(copy))
        parts = (*_LASTING_PARTS, "snapshots")
        return bool(await self._client.run(scripts.INSTALL, copy.code, parts, *arguments))

    async def compressible(self) -> AsyncIterator[str]:
        async for code in self.codes():
            parts = ("snapshots",)
            if await self._client.run(scripts.IS_COMPRESSIBLE, code, parts, replicated=False):
                yield code

    async def compress(self, code: str, only_at: Head) -> bool:
        copy = await self.copy(code)
        if copy is None or copy.head != only_at:
            return False
        stream = await asyncio.to_thread(compress, Contents(tuple(copy.entries), tuple(copy.keys)))
        if stream is None:
            return False
        arguments = (f"{only_at.seq}-0", only_at.hash, *replacement(copy.keys, stream))
        parts = ("keys", "new", "snapshots")
        return bool(await self._client.run(scripts.COMPRESS, code, parts, *arguments))

    async def is_compressed(self, code: str) -> bool:
        return bool(await self._client.run(scripts.IS_COMPRESSED, code, ()))

    async def set_listed(self, code: str, at: int | None) -> None:
        if at is None:
            await self._buckets.ask("listed", lambda key: ("ZREM", key, code))
        else:
            bucket = self._buckets.beside(code)
            await self._client.send(bucket, ("ZADD", self._buckets.key(bucket, "listed"), at, code))

    async def listed(self, limit: int) -> list[str]:
        answers = await self._buckets.ask(
            "listed", lambda key: ("ZREVRANGE", key, 0, limit - 1, "WITHSCORES")
        )
        found = [(float(at), c) for flat in answers.values() for c, at in pairs(flat).items()]
        return list(dict.fromkeys(code.decode() for _, code in sorted(found, reverse=True)))[:limit]


def _install_arguments(copy: TableCopy) -> Command:
    entries = [fields_of(entry) for entry in copy.entries]
    posts: dict[str, str | bytes | int] = {}
    for post in sorted(copy.posts, key=lambda post: post.n):
        posts[f"{post.channel}\nlast"] = posts[f"{post.channel}\nn:{post.key}"] = post.n
        posts[f"{post.channel}\nkey:{post.n}"] = post.key
        posts[f"{post.channel}\nbody:{post.n}"] = post.body
    keys = [(key,) for key in copy.keys]
    lists: list[Collection[Command]] = [entries, keys, posts.items(), copy.notes.items()]
    arguments: list[str | bytes | int] = []
    for items in lists:
        arguments += [len(items), *chain.from_iterable(items)]
    return tuple(arguments)


def _posts_in(flat: list[Any]) -> list[KeptPost]:
    fields, posts = pairs(flat), []
    for name, body in fields.items():
        channel, _, field = name.partition(b"\n")
        if field.startswith(b"body:"):
            n = int(field.removeprefix(b"body:"))
            key = fields[b"%b\nkey:%d" % (channel, n)]
            posts.append(KeptPost(channel.decode(), n, key.decode(), body))
    return sorted(posts)
