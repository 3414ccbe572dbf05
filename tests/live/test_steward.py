"""What a table does unasked."""

import asyncio

import pytest

from longtable.clock import now_ms
from longtable.history import loading
from longtable.live.limits import Limits
from longtable.live.services import Patience
from longtable.table.records import Excused, Expired, Rested, Woken
from tests.support.live import act, dealt_table, visit
from tests.support.night import Pottering
from tests.support.waiting import eventually

FOR_EVER = 1 << 50


async def records(store, code, kind):
    return [r async for r, _ in loading.records_after(store, code) if isinstance(r, kind)]


async def test_a_deserted_table_times_each_person_out_once_rests_and_wakes(open_registry, store):
    table = await dealt_table(open_registry(Pottering()), 2, 1, "pottering", move_seconds=0.05)
    code = table.current.code
    await eventually(lambda: table.current.table.halted == "resting")
    assert [r.player for r in await records(store, code, Expired)] == [2, 3]
    await eventually(lambda: table.alarm_needs_tending_at(None) is None)
    assert await store.schedule.claim_due(FOR_EVER, 1, 10) == []
    with visit(table):
        await table.refresh()
        assert table.current.table.halted == "resting"
    with visit(table, 1):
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
    first = table.current.table.clock.deadline
    for _ in range(20):
        await act(table, 0, {"type": "walk"})
    (due,) = await store.schedule.claim_due(FOR_EVER, 1, 10)
    assert first < due.at < first + 5000


async def test_time_off_every_server_is_given_back(open_registry, store):
    registry = open_registry()
    table = await dealt_table(registry, move_seconds=2)
    code, deadline = table.current.code, table.current.table.clock.deadline
    registry.stop()
    stopped = now_ms()
    await asyncio.sleep(2.2)
    down = now_ms() - stopped
    table = await open_registry().table(code)
    await eventually(lambda: table.current.table.past)
    assert sum(r.ms for r in await records(store, code, Excused)) >= down
    assert (await records(store, code, Expired))[0].at >= deadline + down


async def test_a_host_who_has_gone_is_replaced_by_someone_who_is_here(open_registry):
    table = await dealt_table(open_registry(patience=Patience(host=0.05)), people=3)
    await asyncio.sleep(0.1)
    with visit(table, 0):
        assert table.current.table.host == 2
    with visit(table, 2):
        await eventually(lambda: table.current.table.host == 4)


async def test_a_request_waits_for_whoever_is_connected_and_no_longer(open_registry):
    table = await dealt_table(open_registry(patience=Patience(consent=0.02)), people=3)
    with visit(table, 0):
        with visit(table, 1):
            await act(table, 0, {"type": "table.pause"})
            await asyncio.sleep(0.1)
            assert table.current.table.halted is None
        await eventually(lambda: table.current.table.halted == "paused")


async def test_the_host_seats_a_bot_only_for_someone_who_is_away(open_registry):
    table = await dealt_table(open_registry())
    stand_in = {"type": "table.stand_in", "player": 3}
    with visit(table, 1):
        assert (await act(table, 0, stand_in, "first")).code == "player_present"
    assert await act(table, 0, stand_in, "second") is None
    await eventually(lambda: table.current.table.waiting == [0])


async def test_bots_wait_for_the_answer_to_an_undo(open_registry):
    table = await dealt_table(open_registry(Pottering()), 2, 1, "pottering", bot_seconds=0.05)
    await act(table, 0, {"type": "end"})
    ending, asking = act(table, 1, {"type": "end"}, "a"), act(table, 0, {"type": "table.undo"}, "b")
    await asyncio.gather(ending, asking)
    await asyncio.sleep(0.15)
    assert table.current.table.waiting == [2]
    await act(table, 1, {"type": "table.decline", "request": table.current.table.seq})
    await eventually(lambda: table.current.table.waiting == [0])


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_chat_stops_short_of_a_tables_limit_and_bots_stop_at_it(open_registry, caplog):
    table = await dealt_table(
        open_registry(Pottering(), limits=Limits(records=20)), 1, 1, "pottering"
    )
    while not (refusal := await act(table, 0, {"type": "table.chat", "text": "a"})):
        pass
    assert (refusal.code, table.current.head.seq) == ("table_too_long", 18)
    assert await act(table, 0, {"type": "walk"}, "a") is None
    assert await act(table, 0, {"type": "end"}, "b") is None
    await asyncio.sleep(0.05)
    assert (await act(table, 0, {"type": "table.pause"}, "c")).code == "table_too_long"
    assert (table.current.head.seq, caplog.text) == (20, "")
