"""A real Redis Cluster on loopback, with replicas, for tests to reshard and fail over."""

import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count, permutations
from pathlib import Path
from typing import Any, Self

import redis

from longtable.store.redis.keys import SLOTS, slot_of
from tests.support.processes import RedisServer, free_port


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while True:
        with suppress(redis.RedisError):
            if condition():
                return
        assert time.monotonic() < deadline, "Redis did not settle"
        time.sleep(0.03)


class ClusterNode(RedisServer):
    def __init__(self, folder: Path, *arguments: str, **options: Any) -> None:
        self.bus_port = free_port()
        clustered = ("--cluster-enabled", "yes", "--cluster-port", str(self.bus_port))
        super().__init__(folder, *clustered, *arguments, **options)
        self._client = self.client()
        self._client.response_callbacks.clear()

    def run(self, *command: object) -> Any:
        """Redis's own reply, unparsed."""
        try:
            return self._client.execute_command(*command)  # type: ignore[no-untyped-call]
        except redis.ConnectionError:
            # The node has restarted since this connection was opened.
            return self._client.execute_command(*command)  # type: ignore[no-untyped-call]

    @property
    def alive(self) -> bool:
        return self.process.poll() is None

    @property
    def id(self) -> bytes:
        return bytes(self.run("CLUSTER", "MYID"))

    @property
    def is_primary(self) -> bool:
        return bool(self.run("ROLE")[0] == b"master")

    def layout(self) -> list[tuple[int, int, int]]:
        """Each range of slots and its primary's port, as this node believes."""
        return sorted((a, b, primary[1]) for a, b, primary, *_ in self.run("CLUSTER", "SLOTS"))


class RedisCluster:
    """Every method blocks, and asks only nodes that are alive: thaw a frozen one first.

    A primary that is silent for `node_timeout_ms` is replaced by its replica.
    """

    def __init__(
        self,
        folder: Path,
        shards: int = 3,
        replicas: int = 1,
        node_timeout_ms: int = 15_000,
        **options: Any,
    ) -> None:
        self._shards, self._replicas = shards, replicas
        settings = [
            *("--cluster-node-timeout", str(node_timeout_ms)),
            *("--cluster-require-full-coverage", "no"),
            *("--cluster-replica-validity-factor", "0"),
            *("--cluster-allow-replica-migration", "no"),
            *("--repl-ping-replica-period", "1"),
        ]
        count = shards * (1 + replicas)
        self.nodes = [ClusterNode(folder / str(n), *settings, **options) for n in range(count)]
        self.url = self.nodes[0].url

    def __enter__(self) -> Self:
        for node in self.nodes:
            node.launch()
        try:
            self._form()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for node in self.nodes:
            node.kill()

    @property
    def living(self) -> list[ClusterNode]:
        return [node for node in self.nodes if node.alive]

    @property
    def primaries(self) -> list[ClusterNode]:
        return [node for node in self.living if node.is_primary]

    def primary_of(self, code: str) -> ClusterNode:
        port = next(p for a, b, p in self.living[0].layout() if a <= slot_of(code) <= b)
        return next(node for node in self.nodes if node.port == port)

    def replicas_of(self, primary: ClusterNode) -> list[ClusterNode]:
        return [node for node in self.living if node.run("ROLE")[2] == primary.port]

    def code_on(self, primary: ClusterNode, prefix: str = "T") -> str:
        codes = (f"{prefix}{n}" for n in range(SLOTS))
        return next(code for code in codes if self.primary_of(code) is primary)

    def promote(self, replica: ClusterNode, how: str = "TAKEOVER") -> None:
        """At once, as if its primary had died. With `how` empty, by an orderly handover."""
        replica.run("CLUSTER", "FAILOVER", *how.split())
        wait_until(lambda: replica.is_primary)

    def begin_move(self, code: str, target: ClusterNode) -> ClusterNode:
        """Open the move of a table's slot, and return the node that it leaves."""
        source = self.primary_of(code)
        target.run("CLUSTER", "SETSLOT", slot_of(code), "IMPORTING", source.id)
        source.run("CLUSTER", "SETSLOT", slot_of(code), "MIGRATING", target.id)
        return source

    def move_keys(
        self, code: str, source: ClusterNode, target: ClusterNode, most: int = 999
    ) -> None:
        login = ("AUTH", target.password) if target.password else ()
        if keys := source.run("CLUSTER", "GETKEYSINSLOT", slot_of(code), most):
            source.run("MIGRATE", "127.0.0.1", target.port, "", 0, 30_000, *login, "KEYS", *keys)

    def finish_move(self, code: str, source: ClusterNode, target: ClusterNode) -> None:
        self.move_keys(code, source, target)
        for node in dict.fromkeys([target, source, *self.primaries]):
            node.run("CLUSTER", "SETSLOT", slot_of(code), "NODE", target.id)
        wait_until(self._agreed)

    def move(self, code: str, target: ClusterNode) -> None:
        self.finish_move(code, self.begin_move(code, target), target)

    def heal(self) -> None:
        """Start or thaw every node, and wait until each primary has its replicas in step."""
        for node in self.nodes:
            if node.alive:
                node.thaw()
            else:
                node.start()
        self._settle()

    def flush(self) -> None:
        for node in self.primaries:
            node.run("FLUSHALL")

    def _form(self) -> None:
        for n, node in enumerate(self.nodes):
            node.wait_until_ready()
            node.run("CLUSTER", "SET-CONFIG-EPOCH", n + 1)
        primaries = self.nodes[: self._shards]
        for n, node in enumerate(primaries):
            first, after = n * SLOTS // self._shards, (n + 1) * SLOTS // self._shards
            node.run("CLUSTER", "ADDSLOTSRANGE", first, after - 1)
        self._introduce()
        for n, node in enumerate(self.nodes[self._shards :]):
            id = primaries[n % self._shards].id
            wait_until(lambda: node.run("CLUSTER", "REPLICATE", id))  # noqa: B023
        self._settle()

    def _introduce(self) -> None:
        for node, other in permutations(self.nodes, 2):
            node.run("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus_port)

    def _settle(self) -> None:
        """Wait for agreement. MEET makes nodes exchange state at once, where gossip is slow."""

        def whole() -> bool:
            if self._whole():
                return True
            self._introduce()
            # On a busy machine, ever more TLS handshakes could keep the nodes from finishing any.
            time.sleep(next(pauses))
            return False

        pauses = (min(0.2 * 1.2**n, 3) for n in count())
        wait_until(whole)

    def _agreed(self) -> bool:
        first, *others = (node.layout() for node in self.living)
        return all(layout == first for layout in others)

    def _whole(self) -> bool:
        primaries = self.primaries
        return (
            len(primaries) == self._shards
            and all(b"cluster_state:ok" in node.run("CLUSTER", "INFO") for node in self.nodes)
            and all(node.run("INFO").count(b"state=online") == self._replicas for node in primaries)
            and all(
                len(members) == 1 + self._replicas
                for node in self.nodes
                for _, _, *members in node.run("CLUSTER", "SLOTS")
            )
            and self._agreed()
        )
