"""Which node has which slot, kept up to date through resharding and failover.

Redis alone is the simple case: one shard that has every slot.
"""

import asyncio
import itertools
import random
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

from hiredis import ReplyError

from longtable.store.interface import StoreUnavailable
from longtable.store.redis.address import Address, Node
from longtable.store.redis.connection import Command, NodeFailed, pack, visit
from longtable.store.redis.keys import SLOTS, slot_of, table_key
from longtable.store.redis.shard import Request, Shard

_MOST_ATTEMPTS = 50
_RETRY_SECONDS = 0.04
_SURVEY_SECONDS = 5
_LEAST_SURVEY_SECONDS = 0.2
_SURVEY_PATIENCE_SECONDS = 1

Layout = list[tuple[int, int, Node]]
"""The first and last slot of each range, and its primary."""


class Router:
    def __init__(self, address: Address, wait_replicas: int, clustered: bool) -> None:
        self.server = secrets.token_hex(6)
        self.address = address
        self.wait_replicas = wait_replicas
        self.clustered = clustered
        self.nodes = [address.node]
        """Primaries and replicas alike."""
        self.on_move: Callable[[], None] = lambda: None
        """Called when slots have changed hands."""
        self.on_demotion: Callable[[], None] = lambda: None
        self._loop = asyncio.get_running_loop()
        self._shards: dict[Node, Shard] = {}
        self._owners = [self._shard_at(address.node)] * SLOTS
        self._layout: Layout = []
        self._doubted = asyncio.Event()
        self._surveying: asyncio.Task[None] | None = None
        self._closed = False

    @classmethod
    async def connect(cls, address: Address, wait_replicas: int) -> Self:
        async with visit(address, address.node) as connection:
            router = cls(address, wait_replicas, connection.clustered)
        if router.clustered:
            await router._survey_at(address.node)
            router._surveying = asyncio.create_task(router._keep_surveying())
        return router

    @property
    def primaries(self) -> list[Shard]:
        return list(dict.fromkeys(self._owners))

    def owner(self, tag: str) -> Shard:
        return self._owners[slot_of(tag)]

    def send(self, tag: str, command: Command, replicated: bool = True) -> asyncio.Future[Any]:
        """Send a command whose keys have `tag` in their braces."""
        slot = slot_of(tag) if self.clustered else 0
        request = Request(pack(command), self._loop.create_future(), slot, replicated)
        self._owners[slot].submit(request)
        return request.future

    def run(
        self,
        script: tuple[str, str],
        code: str,
        parts: tuple[str, ...],
        *arguments: str | bytes | int,
        replicated: bool = True,
    ) -> asyncio.Future[Any]:
        keys = [table_key(code, part) for part in ("log", *parts)]
        return self.send(code, (*script, len(keys), *keys, self.server, *arguments), replicated)

    def send_to(self, shard: Shard, command: Command) -> asyncio.Future[Any]:
        """Send a command that has no keys."""
        request = Request(pack(command), self._loop.create_future(), 0, False)
        shard.submit(request)
        return request.future

    async def survey(self) -> None:
        """Learn the layout from any node that will tell it."""
        silent = {node for node, shard in self._shards.items() if shard.silent}
        # In no set order, as one that is cut off from the rest tells an old story.
        nodes = sorted(
            {*self.nodes, self.address.node}, key=lambda n: (n in silent, random.random())
        )
        for node in nodes:
            with suppress(StoreUnavailable, TimeoutError):
                async with asyncio.timeout(_SURVEY_PATIENCE_SECONDS):
                    await self._survey_at(node)
                return

    async def close(self) -> None:
        if self._surveying:
            self._surveying.cancel()
        await asyncio.gather(*(shard.drain() for shard in self._shards.values()))
        self._closed = True
        for shard in self._shards.values():
            shard.close()

    def doubt(self) -> None:
        self._doubted.set()

    def barrier_key(self, shard: Shard) -> str:
        """Any slot of the shard's will do. If it is being moved, another is asked for."""
        first = random.randrange(SLOTS) if self.clustered else 0
        tags = (f"_{n}" for n in itertools.count(first))
        tag = next(t for t in tags if self.owner(t) is shard) if shard in self._owners else "_0"
        return table_key(tag, "barrier")

    def refused(self, shard: Shard, request: Request, error: str) -> None:
        """Only what Redis says that it did not run is ever sent again."""
        kind, *details = error.split()
        request.attempts += 1
        request.asking = False
        if self._closed or request.attempts > _MOST_ATTEMPTS:
            request.fail(NodeFailed(shard.node, error))
        elif kind in ("MOVED", "ASK"):
            self._redirect(shard, request, kind == "ASK", details[1])
        elif kind == "TRYAGAIN":
            self._loop.call_later(_RETRY_SECONDS, self._send_again, request)
        elif kind == "NOSCRIPT":
            # A new connection loads the scripts.
            shard.reconnect()
            shard.submit(request)
        else:
            if kind == "READONLY":
                # The address may lead to the new primary by now.
                shard.reconnect()
                self.on_demotion()
            if kind in ("READONLY", "CLUSTERDOWN"):
                self.doubt()
            request.fail(NodeFailed(shard.node, error))

    def _redirect(self, shard: Shard, request: Request, just_once: bool, where: str) -> None:
        host, _, port = where.rpartition(":")
        target = self._shard_at(Node(host.strip("[]") or shard.node.host, int(port)))
        if just_once:
            request.asking = True
        elif self._owners[request.slot] is not target:
            self._owners[request.slot] = target
            self._layout = []
            self.doubt()
        if request.attempts > 3:
            # Two nodes disagree, until the news has gone round.
            self._loop.call_later(_RETRY_SECONDS, target.submit, request)
        else:
            target.submit(request)

    def _send_again(self, request: Request) -> None:
        self._owners[request.slot].submit(request)

    def _shard_at(self, node: Node) -> Shard:
        if node not in self._shards:
            self._shards[node] = Shard(self.address, node, self.wait_replicas, self)
        return self._shards[node]

    async def _keep_surveying(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_SURVEY_SECONDS):
                    await self._doubted.wait()
            self._doubted.clear()
            await self.survey()
            await asyncio.sleep(_LEAST_SURVEY_SECONDS)

    async def _survey_at(self, node: Node) -> None:
        async with visit(self.address, node) as connection:
            (ranges,) = await connection.ask(("CLUSTER", "SLOTS"))
        if isinstance(ranges, ReplyError) or not ranges:
            raise NodeFailed(node, str(ranges or "its cluster has not been given its slots"))

        def named(host: bytes | None, port: int, *_: object) -> Node:
            return Node(host.decode() if host else node.host, port)

        self.nodes = sorted({named(*member) for _, _, *members in ranges for member in members})
        layout = sorted((first, last, named(*primary)) for first, last, primary, *_ in ranges)
        if layout != self._layout and not self._closed:
            self._adopt(layout)

    def _adopt(self, layout: Layout) -> None:
        self._layout = layout
        before = set(self._owners)
        for first, last, node in layout:
            self._owners[first : last + 1] = [self._shard_at(node)] * (last + 1 - first)
        for deposed in before - set(self._owners):
            # What waits on a frozen node fails now. A node that answers redirects it instead.
            self._loop.call_later(_LEAST_SURVEY_SECONDS, self._retire, deposed)
        self.on_move()

    def _retire(self, shard: Shard) -> None:
        if shard not in self._owners and self._shards.get(shard.node) is shard:
            self._shards.pop(shard.node).close()
