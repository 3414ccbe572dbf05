"""The benchmarks measure latency, processor time and percentiles correctly."""

import asyncio
import math
import os
import time
from collections.abc import Iterator

import pytest

from loadtests.support import targets
from loadtests.support.fleet import Fleet, Tally, all_current, fill
from loadtests.support.recordings import relay
from loadtests.support.report import figure, percentile
from loadtests.support.servers import Deployment, longtable
from loadtests.support.targets import Mark
from loadtests.support.usage import Usage
from longtable_client import Server


@pytest.fixture(scope="module")
def deployment() -> Iterator[Deployment]:
    with longtable("sqlite") as started:
        yield started


async def test_a_stall_adds_to_the_latency_of_every_move_that_fell_due_during_it(
    deployment,
) -> None:
    node = deployment.nodes[0]
    with Fleet(node.port) as fleet:
        await fill(fleet, [relay(1000)], tables=1)
        await fleet.tables[0].settled.wait()
        tally = fleet.tally = Tally()
        node.freeze()
        async with fleet.playing(interval=0.05):
            await asyncio.sleep(0.6)
            node.thaw()
    assert sum(took > 200 for took in tally.everyone) >= 7
    assert len(tally.everyone) == len(tally.seated) >= 12
    assert not tally.troubles


async def test_a_move_is_not_done_until_an_absent_spectator_has_it(deployment) -> None:
    with Fleet(deployment.nodes[0].port) as fleet:
        await fill(fleet, [relay(3)], tables=1)
        (table,) = fleet.tables
        await table.settled.wait()
        tally, spectator = Tally(), table.sockets[-1]
        fleet.tally = tally
        spectator.cut()
        await table.hurry(3)
        assert (len(tally.seated), len(tally.everyone)) == (3, 0)
        spectator.open()
        await all_current([spectator])
        assert len(tally.everyone) == 3
    async with Server(deployment.url) as server:
        assert (await server.view(table.code))[0] == spectator.seq


def test_processor_time_agrees_with_the_process_s_own_clock() -> None:
    before, read, after = time.process_time(), Usage().cpu_seconds(), time.process_time()
    children = sum(os.times()[2:4])
    assert before - 0.03 <= read - children <= after + 0.03


@pytest.mark.parametrize(
    ("mark", "measure", "ours", "verdict"),
    [
        (Mark(3, "boardgame.io"), targets.THROUGHPUT, 30, "3.00× boardgame.io (at least 3×): met"),
        (Mark(1, "colyseus"), targets.THROUGHPUT, 30, "0.750× Colyseus (at least 1×): missed"),
        (Mark(1), targets.MEMORY, 20, "2.00× boardgame.io (at most 1×): missed"),
        (Mark(1), targets.MEMORY, 5, "0.500× boardgame.io (at most 1×): met"),
        (Mark(1), targets.MEMORY, -1, "lost in noise"),
    ],
)
def test_a_target_is_judged_in_the_right_direction(mark, measure, ours, verdict) -> None:
    assert mark.judge(measure, ours, {"boardgame.io": 10, "colyseus": 40}) == verdict


def test_percentiles_are_by_nearest_rank() -> None:
    assert [percentile(range(100, 0, -1), share) for share in (0.5, 0.99, 1)] == [50, 99, 100]
    assert math.isnan(percentile([], 0.5))
    assert [figure(value) for value in (0.01234, 12.34, 1234.0)] == ["0.0123", "12.3", "1,234"]
