"""What a table does with no command: bots, clocks, and the consequences of absence."""

import asyncio

import pytest

from longtable.clock import now_ms
from longtable.history import loading
from longtable.live.limits import Limits
from longtable.table.clocks import next_due
from longtable.table.records import Excused, Expired, Rested, Woken
from tests.support.live import act, dealt_table, subscribed
from tests.support.table_driver import Pottering
from tests.support.waiting import eventually

FOR_EVER = 1 << 50


async def records(store, code, kind):
    return [r async for r, _ in loading.records_after(store, code) if isinstance(r, kind)]


async def test_a_deserted_table_times_each_person_out_once_rests_and_wakes(
    open_registry, store, clock
):
    table = await dealt_table(open_registry(Pottering()), 2, 1, "pottering", move_seconds=0.05)
    code = table.current.code
    await eventually(lambda: table.current.table.halted == "resting")
    assert [r.player for r in await records(store, code, Expired)] == [2, 3]
    await clock.elapse(0, table)
    assert await store.schedule.claim_due(FOR_EVER, 1, 10) == []
    with subscribed(table):
        await table.refresh()
        assert table.current.table.halted == "resting"
    with subscribed(table, 1):
        await eventually(lambda: table.current.table.seq > 16)
        assert len(await records(store, code, Rested | Woken)) == 2


async def test_a_clock_and_a_bot_fire_on_a_table_that_no_server_has_loaded(open_registry, store):
    registry = open_registry()
    clocked = await dealt_table(registry, move_seconds=0.5)
    clocked.stop()
    robotic = await dealt_table(registry, 1, 1, bot_seconds=0.5)
    restarted = open_registry()

    def moved(table):
        loaded = restarted.loaded.get(table.current.code)
        return loaded and loaded.current.table.past

    await eventually(lambda: moved(clocked) and moved(robotic))


async def test_many_moves_under_a_long_clock_share_one_entry_in_the_index(open_registry, store):
    table = await dealt_table(open_registry(Pottering()), game="pottering", move_seconds=3600)
    first = next_due(table.current.table)
    for _ in range(20):
        await act(table, 0, {"type": "walk"})
    (due,) = await store.schedule.claim_due(FOR_EVER, 1, 10)
    assert first < due.at < first + 5000


async def test_clocks_get_back_the_time_for_which_no_server_was_up(open_registry, store, clock):
    registry = open_registry()
    table = await dealt_table(registry, move_seconds=60)
    code, deadline = table.current.code, table.current.table.clock.deadline
    registry.stop()
    stopped = now_ms()
    clock.move(3600)
    down = now_ms() - stopped
    table = await open_registry().table(code)
    await eventually(lambda: table.current.table.clock.deadline > deadline)
    assert sum(r.ms for r in await records(store, code, Excused)) >= down
    assert table.current.table.clock.deadline >= deadline + down
    assert await records(store, code, Expired) == []


async def test_a_host_who_has_gone_is_replaced_by_someone_who_is_here(open_registry, clock):
    table = await dealt_table(open_registry(), people=3)
    await clock.elapse(61, table)
    with subscribed(table, 0):
        assert table.current.table.host == 2
    with subscribed(table, 2):
        await clock.elapse(30, table)
        assert table.current.table.host == 2
        await clock.elapse(31, table)
        assert table.current.table.host == 4


async def test_a_request_waits_for_whoever_is_connected_and_no_longer(open_registry, clock):
    table = await dealt_table(open_registry(), people=3)
    with subscribed(table, 0):
        with subscribed(table, 1):
            await act(table, 0, {"type": "table.pause"})
            await clock.elapse(60, table)
            assert table.current.table.halted is None
        await clock.elapse(6, table)
        assert table.current.table.halted == "paused"


async def test_the_host_seats_a_bot_only_for_someone_who_is_away(open_registry):
    table = await dealt_table(open_registry())
    stand_in = {"type": "table.stand_in", "player": 3}
    with subscribed(table, 1):
        assert (await act(table, 0, stand_in, "first")).code == "player_present"
    assert await act(table, 0, stand_in, "second") is None
    await eventually(lambda: table.current.table.waiting == [0])


async def test_bots_wait_for_the_answer_to_an_undo(open_registry, clock):
    table = await dealt_table(open_registry(Pottering()), 2, 1, "pottering", bot_seconds=5)
    await act(table, 0, {"type": "end"})
    ending, asking = act(table, 1, {"type": "end"}, "a"), act(table, 0, {"type": "table.undo"}, "b")
    await asyncio.gather(ending, asking)
    await clock.elapse(60, table)
    assert table.current.table.waiting == [2]
    await act(table, 1, {"type": "table.decline", "request": table.current.table.seq})
    await clock.elapse(60, table)
    await eventually(lambda: table.current.table.waiting == [0])


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_chat_stops_short_of_a_tables_limit_and_bots_stop_at_it(open_registry, clock, caplog):
    table = await dealt_table(
        open_registry(Pottering(), limits=Limits(records=20)), 1, 1, "pottering"
    )
    while not (refusal := await act(table, 0, {"type": "table.chat", "text": "a"})):
        pass
    assert (refusal.code, table.current.head.seq) == ("table_too_long", 18)
    assert await act(table, 0, {"type": "walk"}, "a") is None
    assert await act(table, 0, {"type": "end"}, "b") is None
    await clock.elapse(60, table)
    assert (await act(table, 0, {"type": "table.pause"}, "c")).code == "table_too_long"
    assert (table.current.head.seq, caplog.text) == (20, "")
