"""Seeking in long games, and what a long import does to a live table.

python -m loadtests.seeking
"""

import asyncio
import gc
import tempfile
import time
from collections.abc import Awaitable
from pathlib import Path
from random import Random

import httpx
import uvloop

from loadtests.boardgame_io import BoardgameIo, boardgame_io_table, joined, new_match
from loadtests.drivers import SEATS, MakeMove, longtable_table
from longtable.live.catalogue import Catalogue
from longtable.testing.simulation import Match
from longtable_client import Server
from tests.support.processes import ROOT, LongtableServer, RedisServer

RELAY = ROOT / "loadtests" / "relay.py"
SEEKS = 300
PEER_MOVES = 5_000
LIVE_MOVE_SECONDS = 0.02


async def milliseconds(work: Awaitable[object]) -> float:
    began = time.monotonic()
    await work
    return 1000 * (time.monotonic() - began)


def percentile(times: list[float], share: float) -> str:
    return f"{sorted(times)[int(len(times) * share)]:.1f}"


async def moves_during(work: asyncio.Task[tuple[str, str]], move: MakeMove) -> list[float]:
    times = []
    while not work.done():
        times.append(await milliseconds(move()))
        await asyncio.sleep(LIVE_MOVE_SECONDS)
    return times


async def measure(name: str, url: str, games: list[tuple[str, int, bytes]]) -> None:
    random = Random(0)
    async with Server(url) as server, longtable_table(server, "relay", random) as move:
        for title, records, export in games:
            began, importing = time.monotonic(), asyncio.create_task(server.import_game(export))
            live = await moves_during(importing, move)
            took, (code, _) = time.monotonic() - began, importing.result()
            seeks = [
                await milliseconds(server.view(code, at=random.randint(1, records), seat=0))
                for _ in range(SEEKS)
            ]
            seeking = f"{percentile(seeks, 0.5)} | {percentile(seeks, 0.95)}"
            meanwhile = f"{took:.1f} | {percentile(live, 0.95)} | {max(live):.0f}"
            print(f"| {name} | {title} | {records} | {seeking} | {meanwhile} |", flush=True)


async def measure_peer(url: str) -> None:
    """It has no seek. Its client is sent the whole log to replay, and only the sending is timed."""

    async def fetch_log() -> None:
        async with joined(http, match, 0):
            pass

    async with httpx.AsyncClient(base_url=url) as http:
        match = await new_match(http)
        async with boardgame_io_table(http, match) as move:
            for _ in range(PEER_MOVES):
                await move()
        times = [await milliseconds(fetch_log()) for _ in range(SEEKS // 3)]
    figures = f"{percentile(times, 0.5)} | {percentile(times, 0.95)}"
    print(f"| boardgame.io, sending the log | Relay | {PEER_MOVES} | {figures} | | | |")


def finished_games() -> list[tuple[str, int, bytes]]:
    offered = Catalogue.discover([RELAY]).offered
    relay = offered.pop("relay")
    matches = [Match(relay, SEATS, "seek", {"moves": moves}) for moves in (5_000, 50_000)]
    matches += [Match(rules, SEATS, "seek") for rules in offered.values()]
    for match in matches:
        match.finish(["random"] * SEATS)
    return [(match.rules.game.title, match.table.seq, match.export()) for match in matches]


async def compare(folder: Path) -> None:
    games = finished_games()
    # The driver's own collections would be counted as the server's latency.
    gc.disable()
    print(
        "| Server | Game | Records | Seek p50 ms | Seek p95 ms"
        " | Import s | Live move p95 ms | Slowest ms |\n" + "|---" * 8 + "|"
    )
    with LongtableServer(folder / "sqlite", "--game", RELAY) as node:
        await measure("SQLite", node.url, games)
    with (
        RedisServer(folder / "redis") as redis,
        LongtableServer(folder / "node", "--game", RELAY, "--redis", redis.url) as node,
    ):
        await measure("Redis", node.url, games)
    with BoardgameIo(folder / "peer") as peer:
        await measure_peer(peer.url)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        uvloop.run(compare(Path(scratch)))
