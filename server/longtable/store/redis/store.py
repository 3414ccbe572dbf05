"""The Redis store, put together from its parts."""

from typing import Self

from longtable.store.interface import Follower, Store
from longtable.store.redis import advice, scripts
from longtable.store.redis.address import Address
from longtable.store.redis.blobs import RedisBlobs
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.chat import RedisChat
from longtable.store.redis.log import RedisLog, RedisSnapshots
from longtable.store.redis.notices import Notices
from longtable.store.redis.presence import RedisPresence
from longtable.store.redis.router import Router
from longtable.store.redis.schedule import RedisSchedule
from longtable.store.redis.tables import RedisTables


class RedisStore(Store):
    def __init__(self, router: Router) -> None:
        self._router = router
        self._buckets = buckets = Buckets(router)
        self._presence = RedisPresence(router, buckets, router.server, self._servers_changed)
        self._notices = Notices(router, router.server, self._presence.say_again)
        self.log = log = RedisLog(router)
        self.snapshots = RedisSnapshots(router)
        self.tables = RedisTables(router, buckets, log)
        self.chat = RedisChat(router)
        self.blobs = RedisBlobs(router, buckets)
        self.presence = self._presence
        self.schedule = RedisSchedule(router, buckets)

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

    def follow(self, code: str, follower: Follower) -> None:
        self._presence.watch()
        self._notices.follow(code, follower)

    def unfollow(self, code: str) -> None:
        self._notices.unfollow(code)

    async def warnings(self) -> list[str]:
        return await advice.warnings(self._router)

    async def ping(self) -> None:
        """One shard is enough, or a dead shard would take every server out of service."""
        shards = self._buckets.one_a_shard()
        await self._buckets.ask("pulse", lambda key: (*scripts.WRITABLE, 1, key), shards, True)

    async def close(self) -> None:
        self._notices.close()
        await self._presence.close()
        await self._router.close()

    def _servers_changed(self) -> None:
        for code in list(self._notices.followers):
            self._notices.tell(code, b" present ")
