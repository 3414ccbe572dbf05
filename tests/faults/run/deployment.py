"""Nodes behind a round-robin proxy, on one Redis, a cluster or Sentinel, all on loopback.

On SQLite there is one node.
"""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import redis

from tests.faults.run.evidence import read_redis, read_sqlite
from tests.support.cluster import RedisCluster
from tests.support.flaky_proxy import FlakyProxy
from tests.support.processes import LongtableServer, RedisServer
from tests.support.round_robin import RoundRobin
from tests.support.sentinel import RedisSentinel

_NODE_TIMEOUT_MS = 1500


@dataclass
class Deployment:
    store: RedisServer | RedisCluster | RedisSentinel | None
    nodes: list[LongtableServer]
    links: list[FlakyProxy]
    """Each node's link to Redis, when there is a single Redis."""
    proxy: RoundRobin

    def stored(self, codes):
        if self.store is None:
            return [read_sqlite(self.nodes[0].data, code) for code in codes]
        kind = redis.RedisCluster if isinstance(self.store, RedisCluster) else redis.Redis
        server = self.store.pair[0] if isinstance(self.store, RedisSentinel) else self.store
        with kind.from_url(server.url, protocol=2) as client:
            return [read_redis(client, code) for code in codes]


@asynccontextmanager
async def deployed(folder, plan):
    async with AsyncExitStack() as stack:
        store, links, flags = None, [], [[]]
        if plan.store in ("cluster", "sentinel"):
            store = stack.enter_context(
                RedisCluster(folder / "redis", node_timeout_ms=_NODE_TIMEOUT_MS)
                if plan.store == "cluster"
                else RedisSentinel(folder / "redis", down_after_ms=_NODE_TIMEOUT_MS)
            )
            flags = [["--redis", store.url, "--wait-replicas", plan.wait_replicas]] * plan.nodes
        elif plan.store == "redis":
            store = stack.enter_context(RedisServer(folder / "redis"))
            for _ in range(plan.nodes):
                links.append(await stack.enter_async_context(FlakyProxy(store.port)))
            flags = [["--redis", f"redis://127.0.0.1:{link.port}"] for link in links]
        nodes = [
            LongtableServer(folder / f"node{n}", *own, "--rate-limits", "off", program=plan.program)
            for n, own in enumerate(flags)
        ]
        for node in nodes:
            node.launch()
            stack.callback(node.kill)
        for node in nodes:
            await asyncio.to_thread(node.wait_until_ready)
        proxy = await stack.enter_async_context(RoundRobin([node.port for node in nodes]))
        yield Deployment(store, nodes, links, proxy)
