"""Ordinary tables, under the default limits, beside a looping table and two greedy clients.

python -m loadtests.costly_clients [--stores sqlite redis] [--seconds 30]
"""

import argparse
import asyncio
import itertools
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, suppress
from random import Random

import httpx
import psutil
import uvloop

from loadtests.support.flags import above_zero
from loadtests.support.report import listed, machine, percentile, print_header, print_row
from loadtests.support.servers import STORES, Deployment, longtable
from loadtests.support.tables import ClientTable, dealt_table
from longtable_client import Refused, Server
from tests.support import scribble
from tests.support.large_exports import ended, scribbled, unread_download

TABLES, MOVES_A_SECOND = 10, 2
CALM_SECONDS = 4
PAGES, PAGE_BYTES = 7000, 4060
"""An export of 28 MiB, all of which a fork copies."""
COPIES_AT_ONCE = 4
DOWNLOADS_A_SECOND = 10
COPIER, DOWNLOADER = "192.0.2.1", "192.0.2.2"
"""Named in a header, as a proxy would name them. Every connection is to loopback."""


class Run:
    def __init__(self, deployment: Deployment, server: Server, export: bytes) -> None:
        self.node, self.server, self.export = deployment.nodes[0], server, export
        self.move_ms: list[float] = []
        self.peak_bytes = self.most_processes = 0
        self.events: Counter[str] = Counter()
        self.imported: asyncio.Future[str] = asyncio.Future()

    async def keep_moving(self, table: ClientTable, random: Random) -> None:
        """A move is timed from when it was due, so a stall counts against every move it delays."""
        due = time.monotonic() + random.random() / MOVES_A_SECOND
        while True:
            await asyncio.sleep(due - time.monotonic())
            await table.move(random)
            self.move_ms.append(1000 * (time.monotonic() - due))
            due += 1 / MOVES_A_SECOND

    async def sample_memory(self) -> None:
        server = psutil.Process(self.node.process.pid)
        while True:
            with suppress(psutil.NoSuchProcess):
                family = [server, *server.children(recursive=True)]
                self.peak_bytes = max(self.peak_bytes, sum(p.memory_info().rss for p in family))
                self.most_processes = max(self.most_processes, len(family))
            await asyncio.sleep(0.1)

    async def play_with_bots(self) -> None:
        """A table of stand-ins and bots, which keeps the server's bot workers in use."""
        code = await self.server.create_table("relay", {"bot_seconds": 0.2})
        async with self.server.connect(code, (await self.server.sit(code, "Otter")).token) as host:
            for control in ("add_bot", "add_bot", "add_bot", "start"):
                await host.act({"type": f"table.{control}"})
            await host.act({"type": "table.stand_in", "player": 2})
            while True:
                await host.until_seq(host.seq + 1)
                self.events["bots' moves"] += 1

    async def loop_for_ever(self) -> None:
        code = await self.server.create_table("scribble")
        token = (await self.server.sit(code, "Moth")).token
        async with self.server.connect(code, token) as player:
            await player.act({"type": "table.start"})
        while True:
            try:
                async with self.server.connect(code, token) as player:
                    await player.act({"type": "ponder"})
            except Refused as refused:
                self.events[f"loops {refused.code}"] += 1
            await asyncio.sleep(1)

    async def keep_copying(self, forks: bool) -> None:
        headers = {"x-forwarded-for": COPIER}
        async with httpx.AsyncClient(base_url=self.node.url, headers=headers, timeout=300) as http:
            while True:
                if forks:
                    path = f"/api/tables/{await self.imported}/forks"
                    reply = await http.post(path, json={"at": PAGES})
                else:
                    reply = await http.post("/api/imports", content=self.export)
                outcome = "stored" if reply.is_success else reply.json()["error"]["code"]
                self.events[f"{'forks' if forks else 'imports'} {outcome}"] += 1
                if reply.is_success and not self.imported.done():
                    self.imported.set_result(reply.json()["code"])
                await asyncio.sleep(1)

    async def never_read(self) -> None:
        path = f"/api/tables/{await self.imported}/log"
        with ExitStack() as downloads:
            for encoding in itertools.cycle(("identity", "gzip")):
                headers = f"x-forwarded-for: {DOWNLOADER}", f"accept-encoding: {encoding}"
                downloads.enter_context(unread_download(self.node.port, path, *headers))
                self.events["downloads asked for"] += 1
                await asyncio.sleep(1 / DOWNLOADS_A_SECOND)

    async def report(self, store: str, beside: str, seconds: float) -> None:
        self.move_ms, self.peak_bytes = [], 0
        self.events.clear()
        await asyncio.sleep(seconds)
        times = [percentile(self.move_ms, share) for share in (0.5, 0.95, 1)]
        rate, memory = len(self.move_ms) / seconds, self.peak_bytes / 1e6
        print_row(store, beside, rate, *times, memory, self.most_processes, listed(self.events))


async def measure(store: str, deployment: Deployment, export: bytes, seconds: float) -> None:
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(Server(deployment.url))
        tables = [
            await stack.enter_async_context(dealt_table([server], "relay")) for _ in range(TABLES)
        ]
        run = Run(deployment, server, export)
        async with asyncio.TaskGroup() as group:
            ordinary = [run.keep_moving(table, Random(n)) for n, table in enumerate(tables)]
            tasks = [
                *map(group.create_task, [*ordinary, run.sample_memory(), run.play_with_bots()])
            ]
            await run.report(store, "Nothing", CALM_SECONDS)
            copying = [run.keep_copying(forks=n % 2 == 1) for n in range(COPIES_AT_ONCE)]
            tasks += map(group.create_task, [*copying, run.loop_for_ever(), run.never_read()])
            await run.report(store, "All three", seconds)
            for task in tasks:
                task.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stores", nargs="+", choices=STORES, default=list(STORES))
    parser.add_argument("--seconds", type=above_zero(float), default=30)
    asked = parser.parse_args()
    export = ended(scribbled(PAGES, PAGE_BYTES))
    print(machine(), f"The export has {len(export) / 2**20:.1f} MiB.")
    print_header(
        "Store",
        "Beside",
        "Moves/s",
        "p50 ms",
        "p95 ms",
        "Slowest ms",
        "Peak MB",
        "Processes",
        "Meanwhile",
    )
    flags = "--rate-limits", "on", "--trusted-proxy", "127.0.0.1", "--game", scribble.__file__
    for store in asked.stores:
        with longtable(store, *flags) as deployment:
            uvloop.run(measure(STORES[store], deployment, export, asked.seconds))


if __name__ == "__main__":
    main()
