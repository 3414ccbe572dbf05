"""How long a whole game's review takes, with a real store and a real worker.

python -m loadtests.reviews genesia --players random,normal --games 3
python -m loadtests.reviews world-eater --blunder --games 5
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path

from loadtests.support.blunders import with_blunder
from loadtests.support.flags import above_zero
from loadtests.support.report import print_header, print_row
from longtable.catalogue.catalogue import Catalogue, rules_named
from longtable.history import loading
from longtable.history.copies.writing import write_log
from longtable.live.registry import TableRegistry
from longtable.store.sqlite import SqliteStore
from longtable.table.records import Created
from longtable.testing.simulation import Match


async def measure(args: argparse.Namespace, folder: Path) -> None:
    rules, players = rules_named(args.game)[0], args.players.split(",")
    store, catalogue = SqliteStore(folder), Catalogue.discover()
    registry = TableRegistry(store, catalogue)
    print_header("Game", "Moves", "Seconds", "Processor seconds", "Moments")
    try:
        await catalogue.keep_packs(rules, store)
        for number in range(args.games):
            seed, blunder = f"{args.seed}/{number}", None
            if args.blunder:
                match, blunder = with_blunder(rules, seed)
            else:
                match = Match(rules, len(players), seed).finish(players)
            created, *records = match.log
            assert isinstance(created, Created)
            game = await loading.load(store, catalogue, await write_log(store, created, records))
            began, spent = time.monotonic(), list[float]()
            review = registry.reviews.start(game, "benchmark", spent.append)
            while review["progress"] < 1:
                await asyncio.sleep(0.05)
                review = await registry.reviews.find(game) or review
            seconds, seats = time.monotonic() - began, [m["seat"] for m in review["moments"]]
            counts = ", ".join(f"{kind} {seats.count(seat)}" for seat, kind in enumerate(players))
            if blunder:
                is_found = any(moment["seq"] == blunder for moment in review["moments"])
                counts = f"{len(seats)}, {'with' if is_found else 'without'} the blunder"
            print_row(number, match.moves, f"{seconds:.1f}", f"{sum(spent):.1f}", counts)
            for moment in review["moments"] if args.moments else ():
                print("  {seat}: {played_text} -> {better_text}: {loss} ± {error}".format(**moment))
    finally:
        await registry.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="an installed game's id")
    parser.add_argument("--players", default="easy,normal", help="one kind for each seat")
    parser.add_argument("--games", type=above_zero(int), default=3)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--blunder", action="store_true", help="plant one among normal bots")
    parser.add_argument("--moments", action="store_true", help="print each moment")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(parser.parse_args(), Path(folder)))


if __name__ == "__main__":
    main()
