"""Several real servers on one store, and what can be seen of them from outside."""

import json
import resource
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import httpx
import psutil

from longtable.store import Store
from tests.support.processes import ROOT, LongtableServer, Process

WAGER = ROOT / "tests" / "support" / "wager.py"


@contextmanager
def started(folder: Path, count: int, *flags: object) -> Iterator[list[LongtableServer]]:
    """Nodes that start side by side, and must log no exception."""
    nodes = [LongtableServer(folder / f"node{n}", "--game", WAGER, *flags) for n in range(count)]
    with ExitStack() as running:
        for node in nodes:
            node.launch()
            running.callback(node.kill)
        for node in nodes:
            node.wait_until_ready()
        yield nodes
    for node in nodes:
        assert "Traceback" not in node.output, node.output


def metric(node: LongtableServer, name: str) -> float:
    lines = httpx.get(f"{node.url}/metrics", timeout=60, verify=False).text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith(f"longtable_{name} "))


async def logged(store: Store, code: str) -> list[dict[str, Any]]:
    """Read past the servers, as asking one would make it load the table."""
    return [json.loads(entry.body) for entry in await store.log.read(code, 1, 100_000)]


@contextmanager
def full_disk(server: Process) -> Iterator[None]:
    """No file grows until this ends. As on a full disk, a tiny one can still be overwritten."""
    limit = psutil.Process(server.process.pid).rlimit
    limit(resource.RLIMIT_FSIZE, (16, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        if server.process.poll() is None:
            limit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
