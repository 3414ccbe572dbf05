"""Which node is the primary for a key. redis-py finds that out, for Sentinel and for a cluster."""

from typing import Any

from redis import exceptions
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.sentinel import MasterNotFoundError, Sentinel

from longtable.store.interface import StoreUnavailable
from longtable.store.redis.client.connecting import FAILURES, ask_once, failure
from longtable.store.redis.client.url import Address, Node

_QUICK: dict[str, Any] = {"socket_timeout": 1, "socket_connect_timeout": 1}
"""A node that is slow to say who the primaries are is passed over for the next."""


class Topology:
    """One Redis at a fixed address. The subclasses follow failovers."""

    refresh_seconds: float | None = None

    def __init__(self, address: Address) -> None:
        self._address = address
        self.primaries = address.nodes[:1]

    def primary_of(self, tag: str) -> Node:
        return self.primaries[0]

    async def members(self) -> list[Node]:
        """Primaries and known replicas."""
        return self.primaries

    async def refresh(self, suspect: Node | None = None) -> None:
        """Ask again who the primaries are. `suspect` may be frozen, so it is asked last."""

    async def close(self) -> None:
        pass


class SentinelTopology(Topology):
    refresh_seconds = 1

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        tls = {name: value for name, value in address.options.items() if name.startswith("ssl_")}
        options = {**tls, **address.sentinel_login, **_QUICK, "ssl": address.tls, "protocol": 2}
        self._sentinel: Any = Sentinel(address.nodes, sentinel_kwargs=options)

    async def members(self) -> list[Node]:
        replicas = await self._sentinel.discover_slaves(self._address.service)
        return [*self.primaries, *(Node(*replica) for replica in replicas)]

    async def refresh(self, suspect: Node | None = None) -> None:
        try:
            self.primaries = [Node(*await self._sentinel.discover_master(self._address.service))]
        except (MasterNotFoundError, exceptions.InvalidResponse):
            raise StoreUnavailable(
                f"No Sentinel at {', '.join(map(str, self._address.nodes))} names a working"
                f" primary called {self._address.service}: check that name, sentinel_password"
                " and TLS."
            ) from None

    async def close(self) -> None:
        await self._sentinel.aclose()


class ClusterTopology(Topology):
    refresh_seconds = 5

    def __init__(self, address: Address, seeds: list[Node]) -> None:
        super().__init__(address)
        self._seeds: list[tuple[str, int]] = list(seeds)
        try:
            self._cluster = RedisCluster(
                startup_nodes=[ClusterNode(*seed) for seed in seeds],
                require_full_coverage=False,
                ssl=address.tls,
                **address.options | _QUICK,
            )
        except TypeError:
            problem = "The Redis address has an option that redis-py refuses for a cluster."
            raise StoreUnavailable(problem) from None

    def primary_of(self, tag: str) -> Node:
        try:
            node: Any = self._cluster.get_node_from_key(tag)
        except exceptions.SlotNotCoveredError:
            # Any node will answer with a redirection or with the reason.
            return self.primaries[0]
        return Node(node.host, node.port)

    async def members(self) -> list[Node]:
        return sorted(Node(node.host, int(node.port)) for node in self._cluster.get_nodes())

    async def refresh(self, suspect: Node | None = None) -> None:
        # RedisCluster.initialize() would also need the first shard, which may be the dead one.
        name = f"{suspect.host}:{suspect.port}" if suspect else None
        try:
            await self._cluster.nodes_manager.initialize(self._seeds, name)
        except (*FAILURES, IndexError) as error:
            raise failure(self._address, self._address.nodes[0], error) from None
        self.primaries = [Node(node.host, int(node.port)) for node in self._cluster.get_primaries()]

    async def close(self) -> None:
        await self._cluster.aclose()


async def discover(address: Address) -> Topology:
    topology = SentinelTopology(address) if address.service else await _ask_node(address)
    try:
        await topology.refresh()
    except BaseException:
        await topology.close()
        raise
    return topology


async def _ask_node(address: Address) -> Topology:
    """A URL does not say whether its node belongs to a cluster, so the node is asked."""
    (node,) = address.nodes
    # PING fails while Redis is loading, which HELLO does not.
    _, hello, slots = await ask_once(address, node, ("PING",), ("HELLO",), ("CLUSTER", "SLOTS"))
    if b"cluster" not in hello:
        return Topology(address)
    if isinstance(slots, Exception) or not slots:
        raise failure(address, node, slots or OSError("its cluster has not been given its slots"))
    # redis-py reaches a cluster only over TCP, so a Unix socket just gives the first addresses.
    announced = [
        Node((host or b"localhost").decode(), port) for _, _, (host, port, *_), *_ in slots
    ]
    return ClusterTopology(address, [node] if node.port else announced)
