"""Longtable on loopback, in a folder of its own, for as long as a benchmark needs it."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from loadtests.support.usage import Usage
from tests.support.caddy import Caddy
from tests.support.processes import LONGTABLE, ROOT, LongtableServer, RedisServer

RELAY = ROOT / "loadtests" / "relay.py"
STORES = {"redis": "Redis", "sqlite": "SQLite"}
"""Titles, by the name that a flag takes."""
ON_DISK = Path("/var/tmp")
"""Not /tmp, which is often memory, where a sync would cost nothing."""


class StockUvicorn(LongtableServer):
    """`create_app` under uvicorn's own websockets, to show what `serve`'s transport gains."""

    def __init__(self, folder: Path, redis: str) -> None:
        super().__init__(folder)
        settings = {"redis": redis, "game": str(RELAY), "rate_limits": False}
        (folder / "stock.py").write_text(
            f"import longtable\napp = longtable.create_app(**{settings!r})\n"
        )

    def command(self) -> list[str]:
        where = ["--host", "127.0.0.1", "--port", str(self.port), "--log-level", "warning"]
        return [sys.executable, "-m", "uvicorn", "stock:app", *where]


@dataclass(frozen=True, slots=True)
class Deployment:
    nodes: list[LongtableServer]
    redis: RedisServer | None
    proxy: Caddy | None = None

    @property
    def url(self) -> str:
        return (self.proxy or self.nodes[0]).url

    @property
    def port(self) -> int:
        return (self.proxy or self.nodes[0]).port

    @property
    def usage(self) -> Usage:
        """Of the nodes and Redis together, without a proxy."""
        return Usage(*self.nodes, *filter(None, [self.redis]))


@contextmanager
def scratch_folder(within: Path = ON_DISK) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="longtable-", dir=within) as folder:
        yield Path(folder)


def python_of(checkout: Path) -> Path:
    return checkout / ".venv" / "bin" / "python"


@contextmanager
def stock_uvicorn() -> Iterator[Deployment]:
    with (
        scratch_folder() as folder,
        RedisServer(folder / "redis") as redis,
        StockUvicorn(folder / "node", redis.url) as node,
    ):
        yield Deployment([node], redis)


@contextmanager
def longtable(
    store: str = "redis",
    *arguments: object,
    nodes: int = 1,
    within: Path = ON_DISK,
    checkout: Path | None = None,
) -> Iterator[Deployment]:
    """Serves Relay too. Rate limits are off, as all the load comes from one address.

    With `checkout`, the server and Relay are that other checkout's, run by its own `.venv`.
    """
    relay = checkout / RELAY.relative_to(ROOT) if checkout else RELAY
    program = [str(python_of(checkout)), *LONGTABLE[1:]] if checkout else LONGTABLE
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder(within))
        redis = stack.enter_context(RedisServer(folder / "redis")) if store == "redis" else None
        flags = ["--game", relay, "--rate-limits", "off", *arguments]
        flags += ["--redis", redis.url] if redis else []
        started = [
            stack.enter_context(LongtableServer(folder / f"node-{number}", *flags, program=program))
            for number in range(nodes)
        ]
        yield Deployment(started, redis)


@contextmanager
def behind_caddy(nodes: int) -> Iterator[Deployment]:
    with (
        longtable("redis", "--trusted-proxy", "127.0.0.1", nodes=nodes) as ours,
        scratch_folder() as folder,
        Caddy(folder, ours.nodes) as proxy,
    ):
        yield replace(ours, proxy=proxy)
