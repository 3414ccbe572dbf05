"""What is kept beside the logs: packs, notes, settings and side-channel chat."""

from dataclasses import dataclass

from longtable.store.redis import scripts
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import pairs
from longtable.store.redis.keys import table_key
from longtable.store.values import Post

_SETTINGS = "longtable:settings"


@dataclass
class RedisBlobs:
    _client: Client
    _buckets: Buckets

    async def save_pack(self, hash: str, body: bytes) -> None:
        """Saved on every shard, so that a table needs no shard but its own."""
        shards = self._buckets.one_per_shard()
        await self._buckets.ask(f"pack:{hash}", lambda key: ("SETNX", key, body), shards, True)

    async def load_pack(self, hash: str) -> bytes | None:
        name = f"pack:{hash}"
        held = await self._buckets.ask(name, lambda key: ("EXISTS", key))
        # A pack is missing only if every bucket says so. Try the slow ones last.
        for bucket in sorted(self._buckets.all, key=lambda bucket: bucket not in held):
            if held.get(bucket, True):
                body = await self._client.send(
                    bucket, ("GET", self._buckets.key(bucket, name)), False
                )
                if body is not None:
                    return bytes(body)
        return None

    async def set_note(self, code: str, name: str, body: bytes | None) -> None:
        if body is None:
            await self._client.send(code, ("HDEL", table_key(code, "notes"), name))
        else:
            await self._client.run(scripts.SET_NOTE, code, ("notes",), name, body)

    async def notes(self, code: str) -> dict[str, bytes]:
        return by_name(await self._client.send(code, ("HGETALL", table_key(code, "notes"))))

    async def keep_setting(self, name: str, body: bytes) -> bytes:
        return bytes(
            await self._client.send(_SETTINGS, (*scripts.KEEP_SETTING, 1, _SETTINGS, name, body))
        )

    async def settings(self) -> dict[str, bytes]:
        return by_name(await self._client.send(_SETTINGS, ("HGETALL", _SETTINGS)))


def by_name(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): body for name, body in pairs(flat).items()}


@dataclass
class RedisChat:
    _client: Client

    async def post(self, code: str, channel: str, key: str, body: bytes) -> int:
        return int(await self._client.run(scripts.POST, code, ("posts",), channel, key, body))

    async def posts(self, code: str, channel: str, after: int = 0) -> list[Post]:
        found = await self._client.run(scripts.POSTS, code, ("posts",), channel, after)
        return [Post(n, body) for n, body in found]
