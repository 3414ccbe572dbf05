"""Side-channel chat, in one hash for each table."""

from dataclasses import dataclass

from longtable.store.redis import scripts
from longtable.store.redis.router import Router
from longtable.store.values import Post


@dataclass
class RedisChat:
    _router: Router

    async def post(self, code: str, channel: str, key: str, body: bytes) -> int:
        return int(await self._router.run(scripts.POST, code, ("posts",), channel, key, body))

    async def posts(self, code: str, channel: str, after: int = 0) -> list[Post]:
        found = await self._router.run(scripts.POSTS, code, ("posts",), channel, after)
        return [Post(n, body) for n, body in found]
