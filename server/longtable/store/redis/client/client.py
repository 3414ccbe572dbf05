"""Sending each command to the batch of its primary, so that no shard waits for another."""

import asyncio
import itertools
import random
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis import exceptions

from longtable.store.interface import StoreUnavailable
from longtable.store.redis.client.batcher import Batcher, Request
from longtable.store.redis.client.connecting import Command, failure, pack
from longtable.store.redis.client.topology import ClusterTopology, Topology
from longtable.store.redis.client.url import Address, Node
from longtable.store.redis.keys import SLOTS, table_key

_MOST_ATTEMPTS = 50
_RESEND_SECONDS = 0.04
_LEAST_REFRESH_SECONDS = 0.2
_NOT_RUN = (exceptions.AskError, exceptions.TryAgainError, exceptions.NoScriptError)


class Client:
    def __init__(self, address: Address, topology: Topology, wait_replicas: int) -> None:
        self.address = address
        self.topology = topology
        self.wait_replicas = wait_replicas
        self.clustered = isinstance(topology, ClusterTopology)
        self.server = secrets.token_hex(6)
        """Identifies this process to the others that share the Redis."""
        self.on_demotion: Callable[[Node], None] = lambda _: None
        """Called when a node is no longer a primary."""
        self._loop = asyncio.get_running_loop()
        self._batchers: dict[Node, Batcher] = {}
        self._suspect: Node | None = None
        self._suspicion = asyncio.Event()
        self._closed = False
        self._refreshing = asyncio.create_task(self._keep_refreshing())

    def send(
        self, to: str | Node, command: Command, replicated: bool = True
    ) -> asyncio.Future[Any]:
        """Send to a node, or to the primary of the keys that have `to` in their braces."""
        request = Request(pack(command), self._loop.create_future(), replicated)
        self._submit(self.topology.primary_of(to) if isinstance(to, str) else to, request)
        return request.future

    def run(
        self,
        script: Command,
        code: str,
        parts: tuple[str, ...],
        *arguments: str | bytes | int,
        replicated: bool = True,
    ) -> asyncio.Future[Any]:
        """Run a table's script on its log and on the other `parts` of it."""
        keys = [table_key(code, part) for part in ("log", *parts)]
        return self.send(code, (*script, len(keys), *keys, self.server, *arguments), replicated)

    async def close(self) -> None:
        self._closed = True
        self._refreshing.cancel()
        await asyncio.gather(*(batcher.close(1) for batcher in self._batchers.values()))
        await asyncio.wait([self._refreshing])
        await self.topology.close()

    def suspect(self, node: Node) -> None:
        """The node failed or is slow, so look for a failover now."""
        self._suspect = node
        self._suspicion.set()

    def key_on(self, node: Node, part: str) -> str:
        """A key in any slot of the node. It is random, as the last one may be in a moving slot."""
        first = random.randrange(SLOTS) if self.clustered else 0
        tags = (f"_{n}" for n in itertools.count(first))
        owned = (tag for tag in tags if self.topology.primary_of(tag) == node)
        return table_key(next(owned) if node in self.topology.primaries else "_0", part)

    def refused(self, node: Node, request: Request, error: exceptions.ResponseError) -> None:
        """Send a command again only if Redis says that it did not run it."""
        if isinstance(error, exceptions.ReadOnlyError):
            self.on_demotion(node)
        if isinstance(
            error, exceptions.MovedError | exceptions.ReadOnlyError | exceptions.ClusterDownError
        ):
            self.suspect(node)
        request.attempts += 1
        if request.attempts > _MOST_ATTEMPTS or not isinstance(error, _NOT_RUN):
            request.fail(failure(self.address, node, error))
            return
        if isinstance(error, exceptions.AskError):
            request.asking = not isinstance(error, exceptions.MovedError)
            node = Node(error.host.strip("[]") or node.host, error.port)
        if request.attempts > 3:
            # A table's keys are between shards, or two nodes disagree on who has them.
            self._loop.call_later(_RESEND_SECONDS, self._submit, node, request)
        else:
            self._submit(node, request)

    def _submit(self, node: Node, request: Request) -> None:
        if self._closed:
            request.fail(StoreUnavailable("The store is closed."))
            return
        if node not in self._batchers:
            self._batchers[node] = Batcher(self, node)
        self._batchers[node].submit(request)

    async def _keep_refreshing(self) -> None:
        known = set(self.topology.primaries)
        while not self._closed:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.topology.refresh_seconds):
                    await self._suspicion.wait()
            self._suspicion.clear()
            with suppress(StoreUnavailable):
                await self.topology.refresh(self._suspect)
            await asyncio.sleep(_LEAST_REFRESH_SECONDS)
            # A former primary that answers has redirected its requests by now. If it is
            # frozen, they fail now instead of at the timeout.
            before, known = known, set(self.topology.primaries)
            for node in before - known:
                self.on_demotion(node)
                if node in self._batchers:
                    await self._batchers.pop(node).close()
