"""The scenarios. One of Locust's users is a whole table, or one person with a replay."""

import asyncio
import itertools
import logging
import time
from collections import Counter
from collections.abc import Awaitable
from functools import cache
from random import Random

import gevent
from locust import User, constant, events, task
from locust.env import Environment

from loadtests.scenarios import bridge
from loadtests.scenarios.plan import MEASURED, Plan
from loadtests.support.tables import GAMES, SEATS, dealt_table
from longtable_client import Server

PLAN = Plan.from_environment()
PATIENCE_SECONDS = 60
SEEK_SECONDS = 0.25

logger = logging.getLogger(__name__)
logging.getLogger("httpx").setLevel(logging.WARNING)
_games = {scenario: itertools.cycle(GAMES) for scenario in MEASURED}
_timed: Counter[str] = Counter()


@cache
def _servers() -> list[Server]:
    # With no patience, a refusal is a failure and not a longer wait.
    return [Server(url, patience=0) for url in PLAN.nodes]


class Scenario(User):
    abstract = True
    wait_time = constant(0.5)

    def on_start(self) -> None:
        self.random = Random()
        self.nodes = self.random.sample(_servers(), len(PLAN.nodes))

    @task
    def visit(self) -> None:
        self.game = next(_games[type(self).__name__])
        try:
            bridge.run(self.play())
        except Exception as error:
            self._report(0, error)

    async def play(self) -> None:
        raise NotImplementedError

    async def timed(self, due: float, work: Awaitable[object]) -> None:
        """Counts from `due`, so that time spent behind the last request is not hidden."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await work
        self._report(1000 * max(0.0, time.monotonic() - due), None)
        _timed[type(self).__name__] += 1

    def _report(self, milliseconds: float, error: Exception | None) -> None:
        self.environment.events.request.fire(
            request_type=MEASURED[type(self).__name__],
            name=self.game,
            response_time=None if error else milliseconds,
            response_length=0,
            exception=error,
        )


class Tables(Scenario):
    """Four people at a human pace."""

    spectators = 0

    async def play(self) -> None:
        async with dealt_table(self.nodes, self.game, self.spectators) as table:
            due = time.monotonic()
            while table.is_playing:
                due += PLAN.interval * self.random.uniform(0.5, 1.5)
                await _until(due)
                await self.timed(due, table.move(self.random))


class Crowd(Tables):
    """One table with many spectators."""

    fixed_count = 1
    spectators = PLAN.spectators


class Reconnect(Scenario):
    """Tables that all drop their sockets at the same instants, with a move in between."""

    async def play(self) -> None:
        async with dealt_table(self.nodes, self.game) as table:
            while table.is_playing:
                due = (time.monotonic() // PLAN.reconnect_every + 1) * PLAN.reconnect_every
                await _until(due)
                await table.disconnect()
                await self.timed(due, table.connect())
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await table.move(self.random)


class Scrub(Scenario):
    """Someone drags through a finished game, as one of its seats."""

    async def play(self) -> None:
        replay = next(replay for replay in PLAN.replays if replay.game == self.game)
        seat, due = self.random.randrange(SEATS), time.monotonic()
        for _ in range(40):
            at = self.random.randint(SEATS + 1, replay.records)
            due += SEEK_SECONDS
            await _until(due)
            await self.timed(due, self.nodes[0].view(replay.code, at=at, seat=seat))


async def _until(due: float) -> None:
    await asyncio.sleep(due - time.monotonic())


def _too_few_samples() -> list[str]:
    return [name for name in PLAN.scenarios if _timed[name] < (PLAN.samples or 1)]


def _stop_when_there_are_enough(environment: Environment) -> None:
    while _too_few_samples() and not environment.stats.num_failures:
        gevent.sleep(0.1)
    assert environment.runner
    environment.runner.quit()


def _begin(environment: Environment) -> None:
    if PLAN.samples:
        gevent.spawn(_stop_when_there_are_enough, environment)


def _judge(environment: Environment) -> None:
    """Locust itself fails a run in which any request failed."""
    faults = [f"{name} took too few samples." for name in _too_few_samples()]
    for (game, kind), entry in environment.stats.entries.items():
        p99 = entry.get_response_time_percentile(0.99)
        if PLAN.most_p99 is not None and p99 >= PLAN.most_p99:
            faults.append(f"The p99 of {kind} in {game} is {p99} ms, not under {PLAN.most_p99:g}.")
    for fault in faults:
        logger.error("%s", fault)
        environment.process_exit_code = 1


events.test_start.add_listener(_begin)  # type: ignore[no-untyped-call]
events.quitting.add_listener(_judge)  # type: ignore[no-untyped-call]
