"""Starts Longtable on loopback and runs Locust against it. Flags after `--` go to Locust."""

import argparse
import asyncio
import os
import subprocess
import sys
from pathlib import Path

from loadtests.scenarios.plan import MEASURED, VARIABLE, Plan, Replay
from loadtests.support.flags import above_zero
from loadtests.support.report import machine
from loadtests.support.servers import STORES, longtable
from loadtests.support.tables import GAMES, SEATS
from loadtests.support.usage import allow_sockets
from longtable.catalogue.catalogue import Catalogue
from longtable.testing.simulation import Match
from longtable_client import Server
from tests.support.processes import ROOT

PAGE_LINGERS_SECONDS = 60


async def import_replays(url: str) -> list[Replay]:
    rules, replays = Catalogue.discover().offered, []
    async with Server(url) as server:
        for game in GAMES:
            match = Match(rules[game], SEATS, "scrub").finish(["random"] * SEATS)
            code, _ = await server.import_game(match.export())
            replays.append(Replay(game=game, code=code, records=match.table.seq))
    return replays


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m loadtests.scenarios", description=__doc__)
    flag, count, number = parser.add_argument, above_zero(int), above_zero(float)
    flag("--only", nargs="+", choices=[name.lower() for name in MEASURED], help="by default, all")
    flag("--users", type=count, default=100, help="tables, and people with a replay")
    flag("--seconds", type=count, default=60)
    flag("--nodes", type=count, default=1, help="each table's sockets are spread over them")
    flag("--store", choices=STORES, default="redis")
    flag("--interval", type=number, default=5, help="mean seconds between a table's moves")
    flag("--spectators", type=count, default=300, help="in the crowd")
    flag("--reconnect-every", type=number, default=15, metavar="SECONDS")
    flag("--most-p99", type=float, metavar="MS", help="fail unless every p99 is under this")
    ending = parser.add_mutually_exclusive_group()
    ending.add_argument("--samples", type=count, help="stop once each scenario has this many")
    ending.add_argument("--page", action="store_true", help="show Locust's page, on port 8089")
    flag("locust", nargs="*", help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.nodes > 1 and asked.store != "redis":
        parser.error("several nodes need --store redis")
    asked.scenarios = [name for name in MEASURED if not asked.only or name.lower() in asked.only]
    if asked.users < len(asked.scenarios):
        parser.error("--users must be at least one for each scenario")
    return asked


def locust_command(asked: argparse.Namespace) -> list[str]:
    command = [sys.executable, "-m", "locust", "-f", str(Path(__file__).with_name("locustfile.py"))]
    command += ["--users", str(asked.users), "--spawn-rate", "25", "--run-time", str(asked.seconds)]
    page = ["--web-host", "127.0.0.1", "--autostart", "--autoquit", str(PAGE_LINGERS_SECONDS)]
    shown = page if asked.page else ["--headless", "--only-summary"]
    return [*command, *shown, *asked.locust, *asked.scenarios]


def main() -> None:
    asked = parse()
    allow_sockets(2 * (SEATS * asked.users + asked.spectators))
    print(machine(), flush=True)
    with longtable(asked.store, nodes=asked.nodes) as deployment:
        replays = asyncio.run(import_replays(deployment.url)) if "Scrub" in asked.scenarios else []
        urls = [node.url for node in deployment.nodes]
        plan = Plan.model_validate(vars(asked) | {"nodes": urls, "replays": replays})
        environment = os.environ | {VARIABLE: plan.model_dump_json()}
        sys.exit(subprocess.call(locust_command(asked), cwd=ROOT, env=environment))


if __name__ == "__main__":
    main()
