"""How fast the standings of a club with 10,000 games answer, as other tables grow tenfold.

The club's results are written straight into its archive, as the projection would write them.
The other tables are real ones, in other people's clubs.
"""

import argparse
import random
import time
from statistics import median
from typing import Any

import httpx
import uvloop

from loadtests.home import ASKINGS, TABLES_A_STRANGER, repeat
from loadtests.support.flags import above_zero
from loadtests.support.report import figure, machine, print_header, print_row
from loadtests.support.servers import STORES, Deployment, longtable
from longtable.clock import now_ms
from longtable.clubs.archive import Archive
from longtable.clubs.club import MOST_MEMBERS
from longtable.clubs.entries import ClubTable, Entry
from longtable.clubs.ratings import Side
from longtable.engine.results import Team
from longtable.store.opening import open_store

TITLES, SEATS = 4, 4


async def post(http: httpx.AsyncClient, route: str, token: str = "", **body: object) -> Any:
    headers = {"authorization": f"Bearer {token}"} if token else {}
    return (await http.post(f"/api/{route}", json=body, headers=headers)).raise_for_status().json()


async def new_club(http: httpx.AsyncClient, members: int) -> tuple[str, Any]:
    """Its organiser's token, and the club."""
    token = (await post(http, "profiles", name="Otter"))["token"]
    club = await post(http, "clubs", token, name="Burrow")
    for number in range(1, members):
        invitation = (await post(http, f"clubs/{club['id']}/invitation", token))["invitation"]
        theirs = (await post(http, "profiles", name=f"Heron {number}"))["token"]
        club = await post(http, "clubs/join", theirs, invitation=invitation)
    return token, club


def result(number: int, people: list[str], at: int) -> Entry:
    game = f"game-{number % TITLES}"
    teams = [Team(name=None, seats=[s], place=s + 1, won=s == 0, score=-s) for s in range(SEATS)]
    table = ClubTable(
        code=f"{number:06}",
        game=game,
        title=game,
        status="finished",
        seats=[{"name": person, "colour": "red", "bot": False} for person in people],
        free=0,
        standings={"kind": "competitive", "teams": teams, "out_of": None},
        rank=None,
        at=at,
        unrated=None,
    )
    sides = [Side(people=[id], place=s + 1, won=s == 0) for s, id in enumerate(people)]
    return Entry(table=table, seq=100, seated=people, sides=sides)


async def add_results(deployment: Deployment, club: Any, games: int) -> None:
    node, redis = deployment.nodes[0], deployment.redis
    store = await open_store(node.data, redis.url if redis else None, guest=True)
    archive, chance, now = Archive(store), random.Random(0), now_ms()
    members = [member["id"] for member in club["members"]]
    for number in range(games):
        at = now - 600_000 * (games - number)
        await archive.put(club["id"], result(number, chance.sample(members, SEATS), at))
    await store.close()


async def add_strangers(http: httpx.AsyncClient, tables: int) -> None:
    async def stranger() -> None:
        token, club = await new_club(http, 1)
        for _ in range(TABLES_A_STRANGER):
            await post(http, f"clubs/{club['id']}/tables", token, game="relay")

    await repeat(tables // TABLES_A_STRANGER, stranger)


async def measure(store: str, deployment: Deployment, asked: argparse.Namespace) -> None:
    async with httpx.AsyncClient(base_url=deployment.url, timeout=60) as http:
        token, club = await new_club(http, asked.members)
        await add_results(deployment, club, asked.games)
        route, headers = f"/api/clubs/{club['id']}", {"authorization": f"Bearer {token}"}

        async def milliseconds(games: int) -> float:
            began = time.perf_counter()
            reply = await http.get(f"{route}/standings", headers=headers)
            taken = 1000 * (time.perf_counter() - began)
            if sum(game["played"] for game in reply.json()["games"]) != games:
                raise SystemExit(f"The standings do not count {games} games.")
            return taken

        await milliseconds(asked.games)
        usual, recounts = [], []
        for struck, added in enumerate((asked.others, 9 * asked.others)):
            await add_strangers(http, added)
            deployment.nodes[0].restart()  # So that nothing is in memory.
            usual.append([await milliseconds(asked.games - struck) for _ in range(ASKINGS)])
            await http.delete(f"{route}/tables/{struck:06}", headers=headers)
            recounts.append([await milliseconds(asked.games - struck - 1)])
    for name, (few, many) in {"Standings": usual, "Once, after a strike": recounts}.items():
        cells = (f"{figure(median(each))} ({figure(max(each))})" for each in (few, many))
        print_row(STORES[store], name, *cells, f"{figure(median(many) / median(few))}×")


def main() -> None:
    parser = argparse.ArgumentParser("python -m loadtests.standings", description=__doc__)
    parser.add_argument("--games", type=above_zero(int), default=10_000, help="in the club")
    parser.add_argument("--members", type=above_zero(int), default=MOST_MEMBERS)
    parser.add_argument("--others", type=above_zero(int), default=500, help="tables, at first")
    parser.add_argument("--stores", nargs="+", choices=STORES, default=list(STORES))
    asked = parser.parse_args()
    if asked.games < 2 or not SEATS <= asked.members <= MOST_MEMBERS:
        parser.error(f"--games must be at least 2, and --members from {SEATS} to {MOST_MEMBERS}")
    print(machine())
    sizes = (f"{count:,} other tables" for count in (asked.others, 10 * asked.others))
    print_header("Store", "Median ms (slowest)", *sizes, "Ratio")
    for store in asked.stores:
        with longtable(store) as deployment:
            uvloop.run(measure(store, deployment, asked))


if __name__ == "__main__":
    main()
