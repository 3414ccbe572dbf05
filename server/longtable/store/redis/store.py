"""The Redis store, put together from its parts."""

import asyncio
import itertools
import logging
import sys
from typing import Self

from longtable.store.interface import Follower, Store
from longtable.store.redis import advice, scripts
from longtable.store.redis.blobs import RedisBlobs, RedisChat
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import StillLoading
from longtable.store.redis.client.notices import Notices
from longtable.store.redis.client.topology import discover
from longtable.store.redis.client.url import Address, parse
from longtable.store.redis.documents import RedisDocuments
from longtable.store.redis.log import RedisLog, RedisSnapshots
from longtable.store.redis.presence import RedisPresence
from longtable.store.redis.schedule import RedisSchedule
from longtable.store.redis.tables import RedisTables
from longtable.store.values import Space

logger = logging.getLogger(__name__)

_LOADING_POLL_SECONDS = 0.2


class RedisStore(Store):
    def __init__(self, client: Client) -> None:
        self._client = client
        self._buckets = buckets = Buckets(client)
        self.log = log = RedisLog(client)
        self.snapshots = RedisSnapshots(client)
        self.tables = RedisTables(client, buckets, log)
        self.chat = RedisChat(client)
        self.blobs = RedisBlobs(client, buckets)
        self.documents = RedisDocuments(client)
        self.presence = self._presence = RedisPresence(client, buckets, self._servers_changed)
        self.schedule = RedisSchedule(client, buckets)
        self._notices = Notices(client, self._presence.announce_again)

    @classmethod
    async def connect(cls, url: str, wait_replicas: int = 0) -> Self:
        """With `wait_replicas`, nothing is stored or read until that many replicas have it."""
        address, waits = parse(url), itertools.count()
        while True:
            try:
                return await cls._connect_once(address, wait_replicas)
            except StillLoading:
                if not next(waits):
                    logger.warning("Waiting for Redis, which is still loading its data.")
                await asyncio.sleep(_LOADING_POLL_SECONDS)

    @classmethod
    async def _connect_once(cls, address: Address, wait_replicas: int) -> Self:
        store = cls(Client(address, await discover(address), wait_replicas))
        try:
            # Find out now, not at the first move, if this user may not use our keys or scripts.
            await store._buckets.ask("listed", lambda key: ("ZCARD", key))
        except BaseException:
            await store.close()
            raise
        return store

    def follow(self, code: str, follower: Follower) -> None:
        self._presence.watch()
        self._notices.follow(code, follower)

    def unfollow(self, code: str) -> None:
        self._notices.unfollow(code)

    async def warnings(self) -> list[str]:
        return await advice.warnings(self._client)

    async def space(self) -> list[Space]:
        shards = self._buckets.one_per_shard()
        answers = await self._buckets.ask("space", lambda _: ("INFO", "memory"), shards)
        return [_space_in(info) for info in answers.values()]

    async def ping(self) -> None:
        """One shard is enough, or a dead shard would take every server out of service."""
        shards = self._buckets.one_per_shard()
        await self._buckets.ask("pulse", lambda key: (*scripts.WRITABLE, 1, key), shards, True)

    async def close(self) -> None:
        await self._notices.close()
        await self._presence.close()
        await self._client.close()

    def _servers_changed(self) -> None:
        for code in list(self._notices.followers):
            self._notices.tell(code, b" present ")


def _space_in(info: bytes) -> Space:
    facts = dict(line.split(b":", 1) for line in info.splitlines() if b":" in line)
    used, uncounted, most, machine = (
        int(facts.get(name, 0))
        for name in (
            b"used_memory",
            b"mem_not_counted_for_evict",
            b"maxmemory",
            b"total_system_memory",
        )
    )
    # Redis leaves its buffers for replicas and the AOF out of what it holds against maxmemory.
    used, capacity = used - uncounted, most or machine or sys.maxsize
    return Space(used, capacity - used, capacity)
