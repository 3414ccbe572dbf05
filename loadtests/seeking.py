"""Seeking in long games, and what a long import does to a live table.

python -m loadtests.seeking
"""

import asyncio
import gc
import time
from collections.abc import Awaitable
from random import Random

import uvloop

from loadtests.support import peers
from loadtests.support.report import machine, percentile, print_header, print_row
from loadtests.support.servers import RELAY, STORES, longtable
from loadtests.support.tables import SEATS, ClientTable, dealt_table
from longtable.catalogue.catalogue import Catalogue
from longtable.testing.simulation import Match
from longtable_client import Server

SEEKS = 300
PEER_MOVES = 5_000
LIVE_MOVE_SECONDS = 0.02


async def milliseconds(work: Awaitable[object]) -> float:
    began = time.monotonic()
    await work
    return 1000 * (time.monotonic() - began)


async def moves_during(work: asyncio.Task[tuple[str, str]], table: ClientTable) -> list[float]:
    times, random = [], Random(0)
    while not work.done():
        times.append(await milliseconds(table.move(random)))
        await asyncio.sleep(LIVE_MOVE_SECONDS)
    return times


async def measure(name: str, url: str, games: list[tuple[str, int, bytes]]) -> None:
    random = Random(0)
    async with Server(url) as server, dealt_table([server], "relay") as table:
        for title, records, export in games:
            began, importing = time.monotonic(), asyncio.create_task(server.import_game(export))
            live = await moves_during(importing, table)
            took, (code, _) = time.monotonic() - began, importing.result()
            seeks = [
                await milliseconds(server.view(code, at=random.randint(1, records), seat=0))
                for _ in range(SEEKS)
            ]
            seeking = percentile(seeks, 0.5), percentile(seeks, 0.95)
            print_row(name, title, records, *seeking, took, percentile(live, 0.95), max(live))


def measure_peer() -> None:
    """It has no seek. Its client is sent the whole log to replay, and only the sending is timed."""
    with peers.peer("boardgame.io") as peer, peers.driver("boardgame.io", peer.port) as driver:
        driver.ask("seat", count=1)
        driver.ask("play", moves=PEER_MOVES)
        times = driver.ask("visit", times=SEEKS // 3)["latencies"]
    seeking = percentile(times, 0.5), percentile(times, 0.95)
    print_row("boardgame.io, sending the log", "Relay", PEER_MOVES, *seeking, "", "", "")


def finished_games() -> list[tuple[str, int, bytes]]:
    offered = Catalogue.discover([RELAY]).offered
    relay = offered.pop("relay")
    matches = [Match(relay, SEATS, "seek", {"moves": moves}) for moves in (5_000, 50_000)]
    matches += [Match(rules, SEATS, "seek") for rules in offered.values()]
    for match in matches:
        # Not `finish`, which would take the longer Relay game for a stall.
        while match.table.status == "playing":
            match.play(*match.choose(["random"] * SEATS))
    return [(match.rules.game.title, match.table.seq, match.export()) for match in matches]


def main() -> None:
    print(machine())
    games = finished_games()
    # The driver's own collections would be counted as the server's latency.
    gc.disable()
    seeking, importing = ("Seek p50 ms", "Seek p95 ms"), ("Live move p95 ms", "Slowest ms")
    print_header("Server", "Game", "Records", *seeking, "Import s", *importing)
    for store, title in STORES.items():
        with longtable(store) as deployment:
            uvloop.run(measure(title, deployment.url, games))
    measure_peer()


if __name__ == "__main__":
    main()
