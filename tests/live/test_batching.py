import asyncio
from math import inf

import pytest

from longtable.clock import now_ms
from longtable.live.commands import batching
from longtable.live.commands.batching import CommandBatcher
from longtable.live.overload import OverloadMonitor
from longtable.store import StoreUnavailable
from longtable.table.records import TABLE_RULES
from tests.support.asking import Owls
from tests.support.live import Mailbox, act, dealt_table
from tests.support.table_driver import TableDriver


async def test_an_idle_server_starts_every_command_at_once():
    batcher, started = CommandBatcher(OverloadMonitor()), []
    for _ in range(3):
        batcher.start_soon(lambda: started.append("one"))
    assert len(started) == 3


async def test_on_a_busy_server_the_commands_close_behind_the_first_start_together():
    load = OverloadMonitor()
    load.busy = 1
    batcher, started = CommandBatcher(load), []
    second = asyncio.Event()
    batcher.start_soon(lambda: started.append("first"))
    batcher.start_soon(second.set)
    batcher.start_soon(lambda: started.append("third"))
    assert (started, second.is_set()) == (["first"], False)
    await second.wait()
    assert started == ["first", "third"]


@pytest.mark.parametrize(("busy", "gap"), [(0.25, 0.02), (0.5, 0.04), (1, 0.08)])
async def test_the_gap_between_batches_follows_the_load(monkeypatch, busy, gap):
    load, loop, due = OverloadMonitor(), asyncio.get_running_loop(), []
    load.busy = busy
    batcher = CommandBatcher(load)
    with monkeypatch.context() as patch:
        patch.setattr(loop, "time", lambda: 0)
        patch.setattr(loop, "call_at", lambda when, _: due.append(when))
        for _ in range(2):
            batcher.start_soon(lambda: None)
    assert due == [gap]


async def test_a_table_that_plays_at_full_speed_never_waits_for_a_batch(open_registry, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_SECONDS", 3600)
    monkeypatch.setattr(batching, "_RACING_SECONDS", 60)
    registry = open_registry()
    first, slow, racing = [await dealt_table(registry) for _ in range(3)]
    first._shown_at = slow._shown_at = -3600
    registry.overload.busy = 1
    assert await act(first, first.current.table.waiting[0]) is None
    held = act(slow, slow.current.table.waiting[0])
    assert await act(racing, racing.current.table.waiting[0]) is None
    assert not held.done()


async def test_a_secret_answer_does_not_show_in_how_long_others_wait(open_registry, monkeypatch):
    monkeypatch.setattr(batching, "_RACING_SECONDS", 60)
    table = await dealt_table(open_registry(Owls()), people=4, game="owls")
    owls = table.current.table.position.state.awake()
    lark, hoot = min({0, 1, 2, 3}.difference(owls)), {"type": "hoot", "times": 1}
    table._shown_at = -3600
    assert await act(table, owls[0], hoot) is None
    batched = []
    monkeypatch.setattr(CommandBatcher, "start_soon", lambda _, start: batched.append(start()))
    assert await act(table, lark, hoot)
    assert batched


async def table_with_a_held_move(registry, monkeypatch):
    table, batched = await dealt_table(registry), []
    monkeypatch.setattr(CommandBatcher, "start_soon", lambda _, start: batched.append(start))
    table._shown_at = -3600
    return table, act(table, table.current.table.waiting[0]), batched.pop()


async def test_other_work_neither_waits_for_a_held_command_nor_starts_it(
    open_registry, monkeypatch
):
    """Either would let an onlooker time a secret answer."""
    table, held, start_batch = await table_with_a_held_move(open_registry(), monkeypatch)
    table.log_grew(None)
    await table.refresh()
    await table.commit(lambda _: None)
    assert (held.done(), table.queued_for(None)) == (False, 1)
    start_batch()
    assert await held is None


async def test_a_held_command_counts_only_against_its_own_socket(open_registry, monkeypatch):
    """A socket is paused at a known count, so its owner could otherwise detect a secret answer."""
    table, _, _ = await table_with_a_held_move(open_registry(), monkeypatch)
    sender, onlooker = Mailbox(), Mailbox()
    act(table, table.current.table.waiting[0], id="again", sender=sender)
    assert (table.queued_for(sender), table.queued_for(onlooker)) == (1, 0)


async def test_a_command_that_cannot_wait_does_not_overtake_one_that_is_held(
    open_registry, monkeypatch
):
    table, held, _ = await table_with_a_held_move(open_registry(), monkeypatch)
    monkeypatch.setattr(batching, "_RACING_SECONDS", inf)
    assert await act(table, table.current.table.waiting[0], id="again") is not None
    assert held.result() is None


async def test_a_drain_stores_a_held_command(open_registry, monkeypatch):
    registry = open_registry()
    _, held, _ = await table_with_a_held_move(registry, monkeypatch)
    await registry.drain()
    assert held.result() is None


async def test_a_table_that_stops_fails_a_held_command(open_registry, monkeypatch):
    table, held, start_batch = await table_with_a_held_move(open_registry(), monkeypatch)
    table.stop()
    assert isinstance(held.exception(), StoreUnavailable)
    start_batch()
    assert table.queued_for(None) == 0


@pytest.mark.parametrize(
    ("options", "ms_left", "waits"),
    [
        ({}, None, True),
        ({"move_seconds": 60}, 30_000, True),
        ({"move_seconds": 60}, 50, False),
        ({"bank_seconds": 600}, None, False),
    ],
)
async def test_a_batch_never_costs_a_player_time_or_a_turn(
    open_registry, monkeypatch, options, ms_left, waits
):
    table = (await dealt_table(open_registry(), **options)).current.table
    now = table.clock.deadline - ms_left if ms_left else now_ms()
    monkeypatch.setattr(batching, "now_ms", lambda: now)
    assert batching.can_wait(table, quiet_seconds=5) == waits


@pytest.mark.parametrize("table_rules", [1, TABLE_RULES])
@pytest.mark.parametrize(("ms_left", "waits"), [(30_000, True), (50, False)])
def test_a_batch_never_makes_an_objection_to_a_claim_late(monkeypatch, table_rules, ms_left, waits):
    driver = TableDriver(table_rules=table_rules)
    driver.claim(1)
    driver.agree(0, 2)
    deadline = driver.table.requests[0].wait.deadline
    monkeypatch.setattr(batching, "now_ms", lambda: deadline - ms_left)
    assert batching.can_wait(driver.table, quiet_seconds=5) == waits


def test_a_claim_that_nobody_agreed_to_does_not_stop_batching(monkeypatch):
    driver = TableDriver()
    driver.claim(1)
    deadline = driver.table.requests[0].wait.deadline
    monkeypatch.setattr(batching, "now_ms", lambda: deadline + 3_600_000)
    assert batching.can_wait(driver.table, quiet_seconds=5)
