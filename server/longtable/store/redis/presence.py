"""Each server's report of who is at a table. It counts while that server renews its lease."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from longtable.store.interface import StoreUnavailable
from longtable.store.redis import scripts
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import Command, pairs
from longtable.store.redis.keys import table_key

RENEWAL_SECONDS = 1.0
LEASE_MS = 4000
_REMEMBERED_MS = 600_000
"""A server whose lease ended longer ago than this has its reports deleted when they are read."""


class RedisPresence:
    def __init__(self, client: Client, buckets: Buckets, on_change: Callable[[], None]) -> None:
        self._client = client
        self._buckets = buckets
        self._on_change = on_change
        self._reports: dict[str, bytes] = {}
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
            self._reports.pop(code, None)
        else:
            self._reports[code] = body
        self.watch()
        if self._reports and not self._leased:
            with suppress(StoreUnavailable):
                await self._renew()
        await self._write(code)

    def announce_again(self, code: str) -> None:
        """Call after a lost connection, as Redis may have lost the report too."""
        if code in self._reports:
            self._unwritten.add(code)

    async def elsewhere(self, code: str) -> list[bytes]:
        key = table_key(code, "present")
        reports = pairs(await self._client.send(code, ("HGETALL", key), False))
        reports.pop(self._client.server.encode(), None)
        self.watch()
        if reports.keys() - self._alive:
            await self._renew()
            if gone := reports.keys() - self._alive - self._late:
                await self._client.send(code, ("HDEL", key, *gone), False)
        return [report for server, report in reports.items() if server in self._alive]

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
        if self._leased:
            self._leased = False
            with suppress(StoreUnavailable, TimeoutError):
                async with asyncio.timeout(1):
                    await self._buckets.ask(
                        "servers", lambda key: ("ZREM", key, self._client.server)
                    )

    async def _write(self, code: str) -> None:
        keys = (table_key(code, "log"), table_key(code, "present"))
        command: Command = (*scripts.SET_PRESENT, 2, *keys, self._client.server)
        if code in self._reports:
            command += (self._reports[code],)
        self._unwritten.discard(code)
        try:
            await self._client.send(code, command, False)
        except StoreUnavailable:
            self._unwritten.add(code)

    async def _renew(self) -> None:
        lease = LEASE_MS if self._leased or self._reports else 0
        answers = await self._buckets.ask(
            "servers",
            lambda key: (*scripts.LEASE, 1, key, self._client.server, lease, _REMEMBERED_MS),
            self._buckets.one_per_shard(),
        )
        lapses, alive, late = zip(*answers.values(), strict=True)
        if any(lapses):
            self._unwritten.update(self._reports)
        self._leased |= lease > 0
        self._late = set().union(*late)
        if (others := set().union(*alive) - {self._client.server.encode()}) != self._alive:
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
