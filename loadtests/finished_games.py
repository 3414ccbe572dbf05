"""The memory that a finished game takes in Redis.

python -m loadtests.finished_games --baseline CHECKOUT
"""

import argparse
from pathlib import Path
from random import Random
from statistics import mean

import uvloop

from loadtests.support.flags import checkout
from loadtests.support.report import machine, print_header, print_row
from loadtests.support.servers import Deployment, longtable
from loadtests.support.tables import GAMES, dealt_table
from longtable.catalogue.catalogue import Catalogue
from longtable.clock import DAY_MS, now_ms
from longtable.live.compressing import Compressor
from longtable.live.registry import TableRegistry
from longtable.store.redis import RedisStore
from longtable.store.redis.keys import table_key
from longtable_client import Server
from tests.support.processes import RedisServer

TABLES = 4
Codes = dict[str, list[str]]


async def play(deployment: Deployment) -> Codes:
    codes, random = {game: list[str]() for game in GAMES}, Random(0)
    async with Server(deployment.url) as server:
        for game in GAMES * TABLES:
            async with dealt_table([server], game) as table:
                while table.is_playing:
                    await table.move(random)
                codes[game].append(table.code)
    return codes


async def compress(redis: RedisServer) -> None:
    """As any server would, a day later."""
    registry = TableRegistry(await RedisStore.connect(redis.url), Catalogue.discover())
    try:
        await Compressor(registry).sweep(now_ms() + DAY_MS)
    finally:
        await registry.close()


def records(redis: RedisServer, codes: Codes) -> dict[str, float]:
    with redis.client() as client:
        return {g: mean(client.xlen(table_key(code, "log")) for code in codes[g]) for g in GAMES}


def kilobytes(redis: RedisServer, codes: Codes) -> dict[str, float]:
    with redis.client() as client:

        def of_table(code: str) -> float:
            keys = client.keys(table_key(code, "*"))
            return float(sum(client.memory_usage(key, samples=0) for key in keys)) / 1000

        return {game: mean(map(of_table, codes[game])) for game in GAMES}


def measure(checkout: Path | None) -> list[dict[str, float]]:
    """Each game's mean records, and its mean memory as played and compressed."""
    with longtable(checkout=checkout) as deployment:
        assert deployment.redis
        redis, codes = deployment.redis, uvloop.run(play(deployment))
        # A table is not compressed while a server has it loaded.
        deployment.nodes[0].kill()
        played = records(redis, codes), kilobytes(redis, codes)
        uvloop.run(compress(redis))
        return [*played, kilobytes(redis, codes)]


def main() -> None:
    parser = argparse.ArgumentParser(description="The memory that a finished game takes in Redis.")
    parser.add_argument(
        "--baseline",
        type=checkout,
        metavar="CHECKOUT",
        help="also run this checkout, from its .venv",
    )
    baseline = parser.parse_args().baseline
    print(machine())
    runs = {"Baseline": measure(baseline)} if baseline else {}
    runs["This code"] = measure(None)
    first = next(iter(runs))
    columns = "Records", "As played, kB", "Compressed, kB", f"Of {first.lower()} as played"
    print_header("Game", "Played on", *columns)
    for game in GAMES:
        for server, figures in runs.items():
            length, played, compressed = (each[game] for each in figures)
            share = compressed / runs[first][1][game]
            print_row(game, server, length, played, compressed, f"{share:.1%}")


if __name__ == "__main__":
    main()
