"""The worker pool, with real processes."""

import asyncio
import os
import sys
import time
from dataclasses import replace
from functools import partial

import psutil
import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine.content.packs import Pack
from longtable.live import pack_choice
from longtable.live.registry import TableRegistry
from longtable.live.workers import pool
from longtable.live.workers.messages import JobFailed
from longtable.live.workers.pool import Priority
from longtable.store.sqlite import SqliteStore
from longtable.table.bots import bot_action
from tests.support import jobs, runaway
from tests.support.edge import edge
from tests.support.live import act, dealt_table, play
from tests.support.processes import ROOT
from tests.support.waiting import eventually

pytestmark = pytest.mark.usefixtures("real_workers")

STEP = {"type": "step"}


@pytest.fixture(scope="module")
def catalogue():
    return Catalogue.discover([ROOT / runaway.__file__, ROOT / "examples" / "tall-tales"])


@pytest.fixture
async def registry(tmp_path, catalogue):
    registry = TableRegistry(SqliteStore(tmp_path), catalogue)
    registry.workers._size = 1
    yield registry
    await registry.close()


async def bots_turn(registry, fault):
    table = await dealt_table(registry, people=1, bots=1, game="runaway", fault=fault)
    assert await act(table, 0, STEP) is None
    return table


def has_answered(table):
    return table.current.table.waiting == [0]


async def test_a_worker_chooses_as_the_server_would_in_every_game(registry, catalogue):
    assert registry.workers.processes == 0
    for game, rules in catalogue.offered.items():
        table = await dealt_table(registry, people=rules.game.max_seats, game=game)
        for _ in range(3):
            now = table.current
            job = partial(bot_action, seat=now.table.waiting[0])
            chosen = await registry.workers.run(job, now, seconds=60)
            assert chosen == job(now.rules, now.table)
            assert await act(table, now.table.waiting[0], chosen) is None
    assert registry.workers.processes == 1


async def test_a_worker_has_the_tables_own_pack_and_no_credentials(registry, monkeypatch):
    monkeypatch.setenv("LONGTABLE_REDIS", "redis://:secret@localhost")
    table = await registry.table((await registry.create("newborn-world", {}, "seed")).code)
    for n in range(table.current.rules.game.min_seats):
        await table.sit(f"Seat {n}", None, "", f"token{n}")
    host = table.current.table.host
    await pack_choice.choose(registry.catalogue, table, host, None, "zarf", False)
    assert await act(table, 0, {"type": "table.start"}) is None
    await play(table, 1)
    seen = await registry.workers.run(jobs.describe, table.current)
    assert "zarf" in seen.lower() and "LONGTABLE_REDIS" not in seen
    assert not [player for player in table.current.table.players if player.token_hash in seen]


async def test_a_worker_plays_by_the_pinned_rules_version_and_pack(registry):
    registry.catalogue, workers = Catalogue([jobs.Versioned()]), registry.workers
    workers._catalogue = registry.catalogue
    now = (await dealt_table(registry, game="runaway")).current
    # More than a worker holds, and then the first again.
    for version in [*range(1, 11), 1]:
        pack = Pack.of({"n": -version})
        pinned = replace(
            now,
            rules=replace(now.rules, packs=(pack.hash,), pack=pack),
            table=replace(now.table, created=replace(now.table.created, rules=version)),
        )
        assert await workers.run(jobs.pinned, pinned) == (version, {"n": -version})


@pytest.mark.parametrize("fault", ["loop", "exit", "stuck_in_c", "die"])
async def test_a_bot_that_never_returns_gets_a_legal_move(registry, fault, monkeypatch, caplog):
    monkeypatch.setattr(pool, "DEADLINE_SECONDS", 0.5)
    if fault == "loop":
        monkeypatch.setattr("longtable.live.workers.process._PATIENCE", 100)
    table = await bots_turn(registry, fault)
    await eventually(lambda: has_answered(table))
    assert await act(table, 0, STEP) is None
    await eventually(lambda: has_answered(table))
    assert caplog.text.count(f"Table {table.current.code} has a bot that failed") in (1, 2)
    if fault == "loop":
        assert 'runaway.py", line' in caplog.text
        assert registry.workers.outcomes == {"overdue": 1, "barred": 1}


async def test_six_stuck_bots_do_not_stop_another_tables(registry, monkeypatch):
    monkeypatch.setattr(pool, "DEADLINE_SECONDS", 1000)
    monkeypatch.setattr(pool, "SPARE_WORKERS", 1)
    monkeypatch.setattr(pool, "EVICT_SECONDS", 0.1)
    monkeypatch.setattr(pool, "SLOW_SECONDS", 0.05)
    for _ in range(6):
        await bots_turn(registry, "sleep")
    sound = await bots_turn(registry, "none")
    await eventually(lambda: has_answered(sound))
    assert registry.workers.outcomes["done"] == 1
    assert registry.workers.processes <= 2


async def test_a_search_stops_in_time_and_sooner_under_load(registry):
    now, workers = (await dealt_table(registry, game="runaway")).current, registry.workers
    assert await workers.run(jobs.search, now, think_seconds=0.2) >= 0.19
    endless = partial(workers.run, jobs.search, now, think_seconds=1000, seconds=1000)
    first, _ = await asyncio.gather(endless(), workers.run(jobs.process_id, now))
    registry.overload.note = lambda *_: None
    registry.overload.overloaded = True
    assert max(first, await endless()) < 30


async def test_moves_go_before_requests_and_never_wait_for_background_work(registry):
    now, workers = (await dealt_table(registry, game="runaway")).current, registry.workers
    slow = {"priority": Priority.BACKGROUND, "think_seconds": 1000, "seconds": 1000}
    background = asyncio.create_task(workers.run(jobs.search, now, **slow))
    order = []

    async def run(priority):
        await workers.run(jobs.process_id, now, priority=priority)
        order.append(priority)

    await asyncio.gather(*map(run, [Priority.REQUEST, Priority.REQUEST, Priority.MOVE]))
    assert order == [Priority.REQUEST, Priority.MOVE, Priority.REQUEST]
    assert not background.done()
    background.cancel()


async def test_a_worker_that_was_killed_or_left_idle_is_replaced(registry, monkeypatch):
    now, workers = (await dealt_table(registry, game="runaway")).current, registry.workers
    first = await workers.run(jobs.process_id, now)
    assert first != os.getpid()
    psutil.Process(first).kill()
    await eventually(lambda: workers.processes == 0)
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0.01)
    second = await workers.run(jobs.process_id, now)
    await eventually(lambda: not psutil.pid_exists(second))


async def test_health_fails_while_no_worker_can_start(tmp_path, monkeypatch):
    async with edge(tmp_path, games=[runaway.Runaway()]) as server:
        registry = server.app.registry
        with monkeypatch.context() as broken:
            broken.setattr(sys, "executable", str(tmp_path / "missing"))
            table = await bots_turn(registry, "none")
            await eventually(lambda: has_answered(table))
            with pytest.raises(JobFailed):
                await registry.workers.run(jobs.process_id, table.current)
            health = await server.http.get("/healthz")
            assert (health.status_code, health.json()["error"]["code"]) == (
                503,
                "workers_unavailable",
            )
            metrics = (await server.http.get("/metrics")).text
            assert "longtable_workers_up 0.0" in metrics
            assert 'longtable_jobs_total{outcome="failed"} 2.0' in metrics
        registry.workers._retry_start_at = time.monotonic()
        assert (await server.http.get("/healthz")).status_code == 200


async def test_a_reply_that_came_while_the_server_was_frozen_is_not_overdue(registry):
    now = (await dealt_table(registry, game="runaway")).current
    job = partial(bot_action, seat=now.table.waiting[0])
    expected = await registry.workers.run(job, now)
    answer = asyncio.create_task(registry.workers.run(job, now, seconds=0.5))
    await asyncio.sleep(0)
    time.sleep(1.1)  # noqa: ASYNC251
    assert await answer == expected
