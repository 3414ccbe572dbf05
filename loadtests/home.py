"""How fast a list of 1,000 games answers, as other people's tables grow tenfold."""

import argparse
import asyncio
import time
from collections.abc import Awaitable, Callable
from statistics import median

import httpx
import uvloop

from loadtests.support.flags import above_zero
from loadtests.support.report import figure, machine, print_header, print_row
from loadtests.support.servers import STORES, Deployment, longtable
from longtable_client import Server

OPEN, TABLES_A_STRANGER, ASKINGS, AT_ONCE = 20, 10, 40, 16
SETTLING_SECONDS = 17
"""Long enough for the due times of the tables' milestones to come and go."""


async def repeat(times: int, work: Callable[[], Awaitable[None]]) -> None:
    left = iter(range(times))

    async def worker() -> None:
        for _ in left:
            await work()

    await asyncio.gather(*(worker() for _ in range(AT_ONCE)))


async def sit(server: Server, profile: str, *controls: str) -> None:
    code = await server.create_table("relay")
    seat = await server.sit(code, "Otter", profile=profile)
    if controls:
        async with server.connect(code, seat.token) as host:
            while (you := host.view["you"]) and all(
                offer["type"] != "table.start" for offer in you["controls"]
            ):
                await host.act({"type": "table.add_bot"})
            for control in controls:
                await host.act({"type": f"table.{control}"})


async def add_strangers(server: Server, tables: int) -> None:
    async def stranger() -> None:
        profile = await server.create_profile("Heron")
        for _ in range(TABLES_A_STRANGER):
            await sit(server, profile.token)

    await repeat(tables // TABLES_A_STRANGER, stranger)
    await asyncio.sleep(SETTLING_SECONDS)


async def times(http: httpx.AsyncClient, token: str, query: str, rows: int) -> list[float]:
    taken = []
    for _ in range(ASKINGS):
        began = time.perf_counter()
        reply = await http.get(
            f"/api/me/tables?{query}", headers={"authorization": f"Bearer {token}"}
        )
        taken.append(1000 * (time.perf_counter() - began))
        if len(reply.json()["tables"]) != rows:
            raise SystemExit(f"“{query}” did not give {rows} tables.")
    return taken


async def measure(store: str, deployment: Deployment, games: int, others: int) -> None:
    url = deployment.url
    async with Server(url) as server, httpx.AsyncClient(base_url=url) as http:
        usual, busy = [(await server.create_profile("Otter")).token for _ in range(2)]
        await repeat(games - OPEN, lambda: sit(server, usual, "start", "abandon"))
        await repeat(OPEN, lambda: sit(server, usual, "start"))
        await repeat(games, lambda: sit(server, busy))
        cases = {
            f"First page, {OPEN} games open": (usual, "", min(games, 50)),
            "A search that reads every game": (usual, "q=nobody", 0),
            "First page, every game open": (busy, "", min(games, 50)),
        }
        rounds = []
        for added in (others, 9 * others):
            await add_strangers(server, added)
            deployment.nodes[0].restart()  # So that no table is in memory.
            await server.games()
            rounds.append([await times(http, *case) for case in cases.values()])
    for name, few, many in zip(cases, *rounds, strict=True):
        cells = (f"{figure(median(each))} ({figure(max(each))})" for each in (few, many))
        print_row(STORES[store], name, *cells, f"{figure(median(many) / median(few))}×")


def main() -> None:
    parser = argparse.ArgumentParser("python -m loadtests.home", description=__doc__)
    parser.add_argument("--games", type=above_zero(int), default=1000, help="in the list")
    parser.add_argument("--others", type=above_zero(int), default=500, help="tables, at first")
    parser.add_argument("--stores", nargs="+", choices=STORES, default=list(STORES))
    asked = parser.parse_args()
    if asked.games < OPEN:
        parser.error(f"--games must be at least {OPEN}")
    print(machine())
    sizes = (f"{count:,} other tables" for count in (asked.others, 10 * asked.others))
    print_header("Store", "Median ms (slowest)", *sizes, "Ratio")
    for store in asked.stores:
        with longtable(store) as deployment:
            uvloop.run(measure(store, deployment, asked.games, asked.others))


if __name__ == "__main__":
    main()
