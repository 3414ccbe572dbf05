"""Keys that belong to no table, spread over a cluster so that no one shard is needed by all."""

import asyncio
import itertools
from collections.abc import Callable, Iterable
from typing import Any

from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import Command
from longtable.store.redis.keys import SLOTS, slot_of, table_key

_COUNT = 16
_GRACE_SECONDS = 0.5
"""How long a slow shard is waited for, if another has answered."""


def _tag_in_range(n: int) -> str:
    tags = (f"_{number}" for number in itertools.count())
    return next(tag for tag in tags if slot_of(tag) * _COUNT // SLOTS == n)


class Buckets:
    """A cluster has one bucket in each sixteenth of its slots. A single Redis has just one."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self.all = [_tag_in_range(n) for n in range(_COUNT)] if client.clustered else [""]

    def key(self, bucket: str, name: str) -> str:
        return table_key(bucket, name) if bucket else f"longtable:{name}"

    def beside(self, code: str) -> str:
        """A bucket on the table's own shard if there is one, so both are up or down together."""
        shard, first = self._client.topology.primary_of(code), slot_of(code) % len(self.all)
        in_turn = self.all[first:] + self.all[:first]
        return next(
            (b for b in in_turn if self._client.topology.primary_of(b) == shard), in_turn[0]
        )

    def one_per_shard(self) -> list[str]:
        return list(
            {self._client.topology.primary_of(bucket): bucket for bucket in self.all}.values()
        )

    async def ask(
        self,
        name: str,
        command: Callable[[str], Command],
        buckets: Iterable[str] | None = None,
        replicated: bool = False,
    ) -> dict[str, Any]:
        """Run a command on the key `name` in each bucket. Fails only if none of them answers."""
        asked = {
            bucket: self._client.send(bucket, command(self.key(bucket, name)), replicated)
            for bucket in buckets or self.all
        }
        try:
            _, pending = await asyncio.wait(asked.values(), timeout=_GRACE_SECONDS)
            while pending and not _answers(asked):
                _, pending = await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
            # If no bucket answered, result() raises the first one's error.
            return _answers(asked) or next(iter(asked.values())).result()
        finally:
            for future in asked.values():
                if not future.cancel():
                    future.exception()


def _answers(asked: dict[str, asyncio.Future[Any]]) -> dict[str, Any]:
    return {
        b: reply.result() for b, reply in asked.items() if reply.done() and not reply.exception()
    }
