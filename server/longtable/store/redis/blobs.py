"""Packs, notes and settings."""

from dataclasses import dataclass

from longtable.store.redis import scripts
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.connection import pairs
from longtable.store.redis.keys import table_key
from longtable.store.redis.router import Router

_SETTINGS = "longtable:settings"


@dataclass
class RedisBlobs:
    _router: Router
    _buckets: Buckets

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
                body = await self._router.send(
                    bucket, ("GET", self._buckets.key(bucket, name)), False
                )
                if body is not None:
                    return bytes(body)
        return None

    async def set_note(self, code: str, name: str, body: bytes | None) -> None:
        if body is None:
            await self._router.send(code, ("HDEL", table_key(code, "notes"), name))
        else:
            await self._router.run(scripts.SET_NOTE, code, ("notes",), name, body)

    async def notes(self, code: str) -> dict[str, bytes]:
        return by_name(await self._router.send(code, ("HGETALL", table_key(code, "notes"))))

    async def keep_setting(self, name: str, body: bytes) -> bytes:
        return bytes(
            await self._router.send(_SETTINGS, (*scripts.KEEP_SETTING, 1, _SETTINGS, name, body))
        )

    async def settings(self) -> dict[str, bytes]:
        return by_name(await self._router.send(_SETTINGS, ("HGETALL", _SETTINGS)))


def by_name(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(): body for name, body in pairs(flat).items()}
