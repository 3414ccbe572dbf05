"""Many tables, each moving at a steady pace: latency and memory, beside boardgame.io.

python -m loadtests.paced [--tables 50] [--pace 5] [--seconds 40]
"""

import argparse
import asyncio
import gc
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from random import Random

import httpx
import psutil
import uvloop

from loadtests.boardgame_io import BoardgameIo, boardgame_io_table
from loadtests.drivers import MakeMove, longtable_table
from longtable_client import Server
from tests.support.processes import ROOT, LongtableServer, Process, RedisServer

WARM_UP_SECONDS = 5

NewTable = Callable[[Random], AbstractAsyncContextManager[MakeMove]]


@dataclass(frozen=True)
class Load:
    tables: int
    pace: float
    seconds: float


async def drive(new_table: NewTable, number: int, load: Load, start: float) -> list[float]:
    """Latencies at one table. Each counts from when its move was due, so a queue cannot hide."""
    random, latencies = Random(number), []
    end = start + load.seconds
    await asyncio.sleep(number / load.tables)
    while time.monotonic() < end:
        # A finished game is replaced by a new one.
        async with new_table(random) as move:
            due, playing = time.monotonic() + random.random() / load.pace, True
            while playing and due < end:
                await asyncio.sleep(due - time.monotonic())
                # The loop's timers may fire a little early.
                began = min(due, time.monotonic())
                playing = await move()
                if due >= start:
                    latencies.append(time.monotonic() - began)
                due += 1 / load.pace
            if playing:
                break
    return latencies


async def measure(name: str, new_table: NewTable, load: Load, *servers: Process) -> None:
    processes = [psutil.Process(server.process.pid) for server in servers]
    start = time.monotonic() + WARM_UP_SECONDS
    tables = asyncio.gather(*(drive(new_table, n, load, start) for n in range(load.tables)))
    await asyncio.sleep(WARM_UP_SECONDS)
    cpu, peak = -_cpu_seconds(processes), 0
    while not tables.done():
        peak = max(peak, sum(process.memory_info().rss for process in processes))
        await asyncio.wait([tables], timeout=0.25)
    cpu += _cpu_seconds(processes)
    latencies = sorted(latency for table in tables.result() for latency in table)
    p50, p99 = (1000 * latencies[int(len(latencies) * share)] for share in (0.5, 0.99))
    moves = len(latencies)
    figures = f"{moves} | {p50:.1f} | {p99:.1f} | {1000 * cpu / moves:.2f} | {peak / 1e6:.0f}"
    print(f"| {name} | {figures} |", flush=True)


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(process.cpu_times().user + process.cpu_times().system for process in processes)


async def measure_longtable(game: str, load: Load, folder: Path, redis: RedisServer | None) -> None:
    store = ["--redis", redis.url] if redis else []
    with LongtableServer(folder, "--game", ROOT / "loadtests" / "relay.py", *store) as server:
        async with Server(server.url) as client:
            await measure(
                f"Longtable, {'Redis' if redis else 'SQLite'} | {game}",
                lambda random: longtable_table(client, game, random),
                load,
                *filter(None, [server, redis]),
            )


async def compare(load: Load, games: list[str], folder: Path) -> None:
    print("| Server | Game | Moves | p50 ms | p99 ms | CPU ms a move | Peak MB |")
    print("|---|---|---|---|---|---|---|")
    for game in games:
        await measure_longtable(game, load, folder / game / "sqlite", None)
        with RedisServer(folder / game / "redis") as redis:
            await measure_longtable(game, load, folder / game / "node", redis)
    with BoardgameIo(folder / "peer") as peer:
        async with httpx.AsyncClient(base_url=peer.url) as http:
            await measure("boardgame.io | relay", lambda _: boardgame_io_table(http), load, peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--pace", type=float, default=5, help="moves a second at each table")
    parser.add_argument("--seconds", type=float, default=40)
    parser.add_argument("--games", nargs="+", default=["newborn-world", "relay"])
    asked = parser.parse_args()
    # The driver's own collections would be counted as the server's latency.
    gc.disable()
    with tempfile.TemporaryDirectory() as folder:
        load = Load(asked.tables, asked.pace, asked.seconds)
        uvloop.run(compare(load, asked.games, Path(folder)))


if __name__ == "__main__":
    main()
