"""Each server's word on who is at a table, which counts for as long as its one lease is renewed."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from longtable.store.interface import StoreUnavailable
from longtable.store.redis import scripts
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.connection import Command, pairs
from longtable.store.redis.keys import table_key
from longtable.store.redis.router import Router

RENEWAL_SECONDS = 1.0
LEASE_MS = 4000
_REMEMBERED_MS = 600_000
"""A server whose lease ended longer ago than this has its words deleted as they are met."""


class RedisPresence:
    def __init__(
        self, router: Router, buckets: Buckets, server: str, on_change: Callable[[], None]
    ) -> None:
        self._router = router
        self._buckets = buckets
        self._server = server
        self._on_change = on_change
        self._words: dict[str, bytes] = {}
        self._unwritten: set[str] = set()
        self._leased = False
        self._alive: set[bytes] = set()
        self._late: set[bytes] = set()
        self._task: asyncio.Task[None] | None = None

    def watch(self) -> None:
        """Begin to notice other servers coming and going."""
        self._task = self._task or asyncio.create_task(self._keep_renewing())

    async def announce(self, code: str, body: bytes | None) -> None:
        if body is None:
            self._words.pop(code, None)
        else:
            self._words[code] = body
        self.watch()
        if self._words and not self._leased:
            with suppress(StoreUnavailable):
                await self._renew()
        await self._write(code)

    def say_again(self, code: str) -> None:
        """After a gap, in which Redis may have lost it."""
        if code in self._words:
            self._unwritten.add(code)

    async def elsewhere(self, code: str) -> list[bytes]:
        key = table_key(code, "present")
        words = pairs(await self._router.send(code, ("HGETALL", key), False))
        words.pop(self._server.encode(), None)
        self.watch()
        if words.keys() - self._alive:
            await self._renew()
            if gone := words.keys() - self._alive - self._late:
                await self._router.send(code, ("HDEL", key, *gone), False)
        return [word for server, word in words.items() if server in self._alive]

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
        if self._leased:
            self._leased = False
            with suppress(StoreUnavailable, TimeoutError):
                async with asyncio.timeout(1):
                    await self._buckets.ask("servers", lambda key: ("ZREM", key, self._server))

    async def _write(self, code: str) -> None:
        keys = (table_key(code, "log"), table_key(code, "present"))
        command: Command = (*scripts.SET_PRESENT, 2, *keys, self._server)
        if code in self._words:
            command += (self._words[code],)
        self._unwritten.discard(code)
        try:
            await self._router.send(code, command, False)
        except StoreUnavailable:
            self._unwritten.add(code)

    async def _renew(self) -> None:
        lease = LEASE_MS if self._leased or self._words else 0
        answers = await self._buckets.ask(
            "servers",
            lambda key: (*scripts.LEASE, 1, key, self._server, lease, _REMEMBERED_MS),
            self._buckets.one_a_shard(),
        )
        lapses, alive, late = zip(*answers.values(), strict=True)
        if any(lapses):
            self._unwritten.update(self._words)
        self._leased |= lease > 0
        self._late = set().union(*late)
        if (others := set().union(*alive) - {self._server.encode()}) != self._alive:
            self._alive = others
            self._on_change()

    async def _keep_renewing(self) -> None:
        rewriting: asyncio.Future[list[None]] | None = None
        while True:
            await asyncio.sleep(RENEWAL_SECONDS)
            with suppress(StoreUnavailable):
                await self._renew()
            # Not awaited, or one frozen shard would hold up the lease that all tables share.
            if self._unwritten and (rewriting is None or rewriting.done()):
                rewriting = asyncio.gather(*map(self._write, self._unwritten))
