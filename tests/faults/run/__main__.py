"""Play real games on three nodes while they and Redis break, and check that nothing is lost.

python -m tests.faults.run [--long] [--seed 1] [--flaw early-acks]
"""

import argparse
import gc
import pickle
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from math import ceil
from pathlib import Path

import uvloop

from tests.faults.run import early_ack_server
from tests.faults.run.runner import Plan, run, shuffled_rounds

STORES = {"redis": "One Redis", "cluster": "Cluster", "sentinel": "Sentinel", "sqlite": "SQLite"}
FLAWS = {
    "early-acks": Plan("redis", [("node killed",)], 300, nodes=1, program=early_ack_server.PROGRAM),
    "no-replica-wait": Plan(
        "cluster", [("replica cut off, then elected",)] * 2, 300, wait_replicas=0, long_faults=1
    ),
}
"""Deployments that do lose moves, for the checker to catch."""
_FINDINGS_SHOWN = 30


def run_one(plan, folder):
    # The evidence only grows, and collecting garbage often would slow the players down.
    gc.set_threshold(50_000, 20, 100)
    try:
        outcome = uvloop.run(run(plan, folder))
    except Exception as error:
        # Say so now, as the other stores' runs may have minutes to go.
        print(f"The run on {plan.store} has failed: {error!r}", file=sys.stderr)
        raise
    for code in {finding.where for finding in outcome.findings} & outcome.evidence.keys():
        (folder / f"{code}.pickle").write_bytes(pickle.dumps(outcome.evidence[code]))
    return replace(outcome, evidence={})


def print_table(title, stores, counts):
    print(f"\n| {title} | {' | '.join(STORES[store] for store in stores)} | All |")
    print("|---" * (len(stores) + 2) + "|")
    for name in sorted({name for count in counts for name in count}, key=str.lower):
        figures = [count[name] for count in counts]
        cells = " | ".join(f"{figure:,}" for figure in (*figures, sum(figures)))
        print(f"| {name[0].upper()}{name[1:]} | {cells} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--long", action="store_true", help="200 faults and 100,000 moves")
    parser.add_argument("--faults", type=int, help="at least this many")
    parser.add_argument("--moves", type=int, help="at least this many")
    parser.add_argument("--seed", default="1")
    parser.add_argument(
        "--stores", nargs="+", choices=STORES, default=["redis", "cluster", "sentinel"]
    )
    parser.add_argument("--flaw", choices=FLAWS, help="run a deployment that should be caught")
    asked = parser.parse_args()
    faults = ceil((asked.faults or (200 if asked.long else 20)) / len(asked.stores))
    moves = ceil((asked.moves or (100_000 if asked.long else 4000)) / len(asked.stores))
    plans = [
        Plan(
            store,
            shuffled_rounds(store, faults, asked.seed),
            moves,
            asked.seed,
            tables=12,
            think_seconds=0,
            longest_fault_seconds=2,
            long_faults=0.08,
            verbose=True,
        )
        for store in asked.stores
    ]
    if asked.flaw:
        plans = [replace(FLAWS[asked.flaw], seed=asked.seed)]
        asked.stores = [plans[0].store]
    folder, began = Path(tempfile.mkdtemp(prefix="longtable-faults-")), time.monotonic()
    print(f"Servers' logs are in {folder}, which is kept if anything is found.", file=sys.stderr)
    # Side by side, as each spends much of its time waiting for something to recover.
    with ProcessPoolExecutor(len(plans)) as pool:
        outcomes = list(pool.map(run_one, plans, [folder / plan.store for plan in plans]))
    totals = [
        Counter(faults=o.faults.total(), **o.counters, findings=len(o.findings)) for o in outcomes
    ]
    print_table("Fault", asked.stores, [outcome.faults for outcome in outcomes])
    print_table("Checked", asked.stores, totals)
    print(f"\nSeed {asked.seed}, {time.monotonic() - began:.0f} s.")
    if findings := [finding for outcome in outcomes for finding in outcome.findings]:
        print_table(
            "Finding", asked.stores, [Counter(f.kind for f in o.findings) for o in outcomes]
        )
        sys.exit("\n".join(map(str, findings[:_FINDINGS_SHOWN])))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
