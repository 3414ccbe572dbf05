"""One run: inject and repair faults during play, then check every table that was played."""

import asyncio
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from longtable.catalogue.catalogue import Catalogue
from longtable_client import Server
from tests.faults.run import faults
from tests.faults.run.checker import Finding, check
from tests.faults.run.deployment import deployed
from tests.faults.run.players import Groups
from tests.support.processes import LONGTABLE

_STALLED_SECONDS = 90
_LONG_FAULT_SECONDS = 12
"""Longer than any lease or timeout, so clients leave a frozen node with commands still in it."""
_ALARMS = ("Traceback", "lost records from its log")


@dataclass(frozen=True)
class Plan:
    store: Literal["redis", "cluster", "sentinel", "sqlite"]
    rounds: list[tuple[str, ...]]
    """The faults that strike together in each round. They are mended last first."""
    moves: int
    seed: str = "1"
    tables: int = 6
    think_seconds: float = 0.05
    longest_fault_seconds: float = 0.6
    long_faults: float = 0
    """The share of rounds that last longer still."""
    nodes: int = 3
    wait_replicas: int = 1
    program: list[str] = field(default_factory=lambda: LONGTABLE)
    verbose: bool = False


@dataclass
class Outcome:
    findings: list[Finding] = field(default_factory=list)
    faults: Counter = field(default_factory=Counter)
    counters: Counter = field(default_factory=Counter)
    evidence: dict = field(default_factory=dict)
    """By table code: what was stored, and the transcripts."""


def shuffled_rounds(store, count, seed):
    """At least `count` faults, each kind as often as the next. Some rounds have two."""
    random, rounds = Random(f"{seed}/{store}"), []
    of_store = faults.OF_STORE[store]
    while sum(map(len, rounds)) < count:
        stores = random.sample(list(of_store), len(of_store))
        nodes = random.sample(list(faults.NODES), len(faults.NODES))
        # A lone node cannot be both dead and short of disk.
        batch = [] if store == "sqlite" else [(node, stores.pop()) for node in nodes]
        batch += [(name,) for name in (*nodes, *stores)]
        rounds += random.sample(batch, len(batch))
    return rounds


async def run(plan, folder):
    outcome = Outcome()
    async with deployed(folder, plan) as deployment, Server(deployment.proxy.url) as api:
        everyone = Groups(api, plan.tables, f"{plan.seed}/{plan.store}", plan.think_seconds)
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(group.play()) for group in everyone.groups]
            await _run_rounds(plan, deployment, everyone, outcome)
            everyone.leaving = True
            if not outcome.findings:
                await asyncio.wait(playing, timeout=_STALLED_SECONDS)
            for task in playing:
                task.cancel()
        outcome.findings += [Finding("turned away", *why) for why in everyone.turned_away.items()]
        for n, node in enumerate(deployment.nodes):
            node.kill()
            outcome.findings += [
                Finding("server error", f"node{n}", f"its log says “{alarm}”")
                for alarm in _ALARMS
                if alarm in node.output
            ]
        for code, stored in zip(
            everyone.transcripts, deployment.stored(everyone.transcripts), strict=True
        ):
            outcome.evidence[code] = (stored, everyone.transcripts[code])
    catalogue = Catalogue.discover()
    for code, (stored, transcripts) in outcome.evidence.items():
        findings, counters = check(code, stored, transcripts, catalogue)
        outcome.findings += findings
        outcome.counters += counters
    return outcome


async def _run_rounds(plan, deployment, everyone, outcome):
    random, began = Random(f"{plan.seed}/{plan.store}/faults"), time.monotonic()
    outcome.findings += await _stalls(everyone, "the start")
    for done, names in enumerate(plan.rounds, 1):
        # The faults are spread evenly over the moves.
        await _play_to(plan.moves * done // (len(plan.rounds) + 1), everyone, outcome)
        if outcome.findings:
            return
        is_long = random.random() < plan.long_faults
        seconds = plan.longest_fault_seconds * random.uniform(0.3, 1)
        code = random.choice(everyone.groups).code
        async with AsyncExitStack() as broken:
            for name in names:
                await broken.enter_async_context(faults.ALL[name](deployment, random, code))
                await asyncio.sleep(random.uniform(0, 0.1))
            await asyncio.sleep(_LONG_FAULT_SECONDS if is_long else seconds)
        outcome.faults.update(names)
        mended = time.monotonic()
        # Check after every round: the next fault might free a stuck table and hide it.
        outcome.findings += await _stalls(everyone, " and ".join(names))
        if plan.verbose:
            now = time.monotonic()
            print(
                f"{now - began:5.0f} s  {plan.store}: {outcome.faults.total()} faults,"
                f" {everyone.moves} moves; all playing {now - mended:.1f} s"
                f" after {' + '.join(names)}",
                file=sys.stderr,
            )
    await _play_to(plan.moves, everyone, outcome)


async def _play_to(moves, everyone, outcome):
    while everyone.moves < moves and not outcome.findings:
        outcome.findings += await _stalls(everyone, "no fault")


async def _stalls(everyone, after):
    progressing = {asyncio.create_task(group.progress()): group for group in everyone.groups}
    _, stuck = await asyncio.wait(progressing, timeout=_STALLED_SECONDS)
    for task in stuck:
        task.cancel()
    return [
        Finding("stalled", progressing[t].code, f"after {after}: {progressing[t]}") for t in stuck
    ]
