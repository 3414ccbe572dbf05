"""The system clock is wrong by a year for a while, and is then put right."""

import pytest

from longtable.clock import now_ms
from longtable.live.scheduling import due_index, outages
from tests.support.live import dealt_table, subscribed
from tests.support.waiting import eventually

YEAR = 365 * 24 * 3600


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(outages, "_PULSE_MS", 20)
    monkeypatch.setattr(due_index, "_POLL_SECONDS", 0.02)


def seconds_left(table):
    return (table.current.table.clock.deadline - now_ms()) / 1000


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_turn_keeps_its_time_and_later_outages_are_given_back(
    open_registry, clock, restarted
):
    registry = open_registry()
    table = await dealt_table(registry, move_seconds=600)
    code = table.current.code
    await registry._services.outages.confirm()
    clock.move(YEAR)
    await eventually(lambda: seconds_left(table) > 0)
    await table.update_due_entry()
    if restarted:
        registry = open_registry()
    clock.move(-YEAR)
    await eventually(lambda: code in registry.loaded and seconds_left(registry.loaded[code]) <= 601)
    table = registry.loaded[code]
    clock.move(300)
    await eventually(lambda: seconds_left(table) > 500)
    assert seconds_left(table) < 610


async def test_a_bot_that_was_asked_in_the_future_plays(open_registry, clock):
    clock.move(YEAR)
    registry = open_registry()
    table = await dealt_table(registry, people=1, bots=1, bot_seconds=10)
    with subscribed(table, 0):
        await registry._services.outages.confirm()
        assert 1 in table.current.table.waiting
        clock.move(-YEAR)
        await eventually(lambda: 1 not in table.current.table.waiting)


async def test_a_clock_is_left_alone_while_another_server_is_still_ahead(store, clock):
    tracker = outages.OutageTracker(store)
    await tracker.confirm()
    ahead = now_ms() + 1000 * YEAR
    clock.move(YEAR)
    await tracker.confirm()
    clock.move(-YEAR)
    assert not tracker.clock_went_back_since(ahead)
    await tracker.confirm()
    assert tracker.clock_went_back_since(ahead)
