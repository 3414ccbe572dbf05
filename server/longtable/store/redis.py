"""The log in Redis: a stream per table, which any number of servers may share."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from typing import Any, Self
from urllib.parse import urlsplit

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, NoScriptError, RedisError

from longtable.store.batching import Batcher
from longtable.store.interface import (
    Appended,
    Entry,
    Head,
    Listener,
    Snapshot,
    Store,
    StoreUnavailable,
)
from longtable.store.redis_notices import Notices

Command = tuple[str | bytes | int, ...]

_TIMEOUT_SECONDS = 5

# XADD alone is no compare-and-append: it accepts a gap, and knows nothing of the chain hash.
_HEAD = """
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local head = last and last[1] .. ':' .. last[2][2] or '0-0:'
"""
_APPEND = f"""{_HEAD}
if head ~= ARGV[1] then return 'conflict' end
if ARGV[5] ~= '' and redis.call('SISMEMBER', KEYS[2], ARGV[5]) == 1 then return 'duplicate' end
redis.call('XADD', KEYS[1], ARGV[2] .. '-0', 'hash', ARGV[3], 'body', ARGV[4])
if ARGV[5] ~= '' then redis.call('SADD', KEYS[2], ARGV[5]) end
redis.call('PUBLISH', KEYS[1], ARGV[2])
return 'stored'
"""
_APPEND_SHA = hashlib.sha1(_APPEND.encode(), usedforsecurity=False).hexdigest()
_DELETE = f"""{_HEAD}
if ARGV[1] ~= '' and head ~= ARGV[1] then return 0 end
redis.call('UNLINK', unpack(KEYS))
redis.call('PUBLISH', KEYS[1], 'deleted')
return 1
"""
_SAVE_SNAPSHOT = """
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('ZREMRANGEBYSCORE', KEYS[2], ARGV[1], ARGV[1])
redis.call('ZADD', KEYS[2], ARGV[1], ARGV[2])
"""
_LISTED = "longtable:listed"


def table_key(code: str, part: str) -> str:
    """The braces keep all of a table's keys in one cluster slot."""
    return f"longtable:{{{code}}}:{part}"


class RedisStore(Store):
    def __init__(self, client: Redis) -> None:
        self._client = client
        self._commands = Batcher[Command](self._run)
        self._notices = Notices(client)

    @classmethod
    async def connect(cls, url: str) -> Self:
        try:
            where = urlsplit(url)
            client = Redis.from_url(
                url,
                protocol=2,
                socket_timeout=_TIMEOUT_SECONDS,
                socket_connect_timeout=_TIMEOUT_SECONDS,
                socket_keepalive=True,
                # The caller settles an append's fate; a hidden retry would only delay that.
                retry=Retry(NoBackoff(), 0),
            )
        except ValueError:
            raise StoreUnavailable("A Redis address looks like redis://HOST:PORT.") from None
        # Without the password, which must not reach a terminal or a log.
        address = where.netloc.rpartition("@")[2] or where.path
        try:
            clustered = (await client.info("cluster")).get("cluster_enabled")
        except (RedisError, OSError, TypeError) as error:
            await client.aclose()
            raise StoreUnavailable(f"Cannot use Redis at {address}: {_cause(error)}.") from None
        if clustered:
            await client.aclose()
            raise StoreUnavailable(f"Redis at {address} is a cluster, which is not supported.")
        return cls(client)

    async def append(self, code: str, after: Head, body: bytes, key: str | None = None) -> Appended:
        head = after.after(body)
        keys = (table_key(code, "log"), table_key(code, "keys"))
        values = (_as_text(after), head.seq, head.hash, body, key or "")
        reply = await self._commands.submit(("EVALSHA", _APPEND_SHA, len(keys), *keys, *values))
        return Appended(reply.decode())

    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        found = await self._commands.submit(
            ("XRANGE", table_key(code, "log"), f"{first}-0", "+", "COUNT", limit)
        )
        return [_entry(id, values) for id, values in found]

    async def last(self, code: str) -> Entry | None:
        command = ("XREVRANGE", table_key(code, "log"), "+", "-", "COUNT", 1)
        return next(
            (_entry(id, values) for id, values in await self._commands.submit(command)), None
        )

    async def has_key(self, code: str, key: str) -> bool:
        return bool(await self._commands.submit(("SISMEMBER", table_key(code, "keys"), key)))

    async def save_pack(self, hash: str, body: bytes) -> None:
        await self._commands.submit(("SETNX", f"longtable:pack:{hash}", body))

    async def load_pack(self, hash: str) -> bytes | None:
        body: bytes | None = await self._commands.submit(("GET", f"longtable:pack:{hash}"))
        return body

    async def save_snapshot(self, code: str, snapshot: Snapshot) -> None:
        head = snapshot.head
        packed = f"{head.seq} {head.hash} {snapshot.tag}\n".encode() + snapshot.body
        keys = (table_key(code, "log"), table_key(code, "snapshots"))
        await self._commands.submit(("EVAL", _SAVE_SNAPSHOT, len(keys), *keys, head.seq, packed))

    async def load_snapshot(self, code: str, until: int | None = None) -> Snapshot | None:
        scores = ("+inf" if until is None else until, "-inf", "LIMIT", 0, 1)
        found = await self._commands.submit(
            ("ZREVRANGEBYSCORE", table_key(code, "snapshots"), *scores)
        )
        try:
            label, _, body = found[0].partition(b"\n")
            seq, hash, tag = label.decode().split(" ", 2)
            return Snapshot(Head(int(seq), hash), tag, body)
        except (IndexError, ValueError):
            return None

    async def codes(self) -> AsyncIterator[str]:
        cursor = None
        while cursor != 0:
            command = ("SCAN", cursor or 0, "MATCH", table_key("*", "log"), "COUNT", 500)
            cursor, keys = await self._commands.submit(command)
            for key in keys:
                yield key.decode().partition("{")[2].partition("}")[0]

    async def delete(self, code: str, only_at: Head | None = None) -> bool:
        keys = [table_key(code, part) for part in ("log", "keys", "snapshots")]
        expected = _as_text(only_at) if only_at else ""
        if deleted := await self._commands.submit(("EVAL", _DELETE, len(keys), *keys, expected)):
            await self.set_listed(code, None)
        return bool(deleted)

    async def set_listed(self, code: str, at: int | None) -> None:
        await self._commands.submit(
            ("ZREM", _LISTED, code) if at is None else ("ZADD", _LISTED, at, code)
        )

    async def listed(self, limit: int) -> list[str]:
        codes = await self._commands.submit(("ZREVRANGE", _LISTED, 0, limit - 1))
        return [code.decode() for code in codes]

    def follow(self, code: str, listener: Listener) -> None:
        self._notices.listen(table_key(code, "log"), listener)

    def unfollow(self, code: str) -> None:
        self._notices.ignore(table_key(code, "log"))

    async def ping(self) -> None:
        await self._commands.submit(("PING",))

    async def close(self) -> None:
        await self._notices.close()
        await self._commands.close()
        await self._client.aclose()

    async def _run(self, commands: list[Command]) -> list[Any]:
        replies = await self._pipeline(commands)
        # Redis forgets its scripts when it restarts.
        if missed := [n for n, reply in enumerate(replies) if isinstance(reply, NoScriptError)]:
            again = await self._pipeline([("EVAL", _APPEND, *commands[n][2:]) for n in missed])
            for n, reply in zip(missed, again, strict=True):
                replies[n] = reply
        return replies

    async def _pipeline(self, commands: list[Command]) -> list[Any]:
        pipeline = self._client.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        async with asyncio.timeout(2 * _TIMEOUT_SECONDS):
            return await pipeline.execute(raise_on_error=False)


def _as_text(head: Head) -> str:
    return f"{head.seq}-0:{head.hash}"


def _entry(id: bytes, values: dict[bytes, bytes]) -> Entry:
    head = Head(int(id.partition(b"-")[0]), values.get(b"hash", b"").decode("latin-1"))
    return Entry(head, values.get(b"body", b""))


def _cause(error: Exception) -> str:
    if isinstance(error, AuthenticationError):
        return "the password is missing or wrong"
    if isinstance(error.__context__, ConnectionRefusedError | FileNotFoundError):
        return "nothing answers there"
    return str(error).rstrip(".").rpartition(". ")[2]
