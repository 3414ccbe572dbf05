"""Time banks at a loaded table: outages, running out, and what is stored."""

import pytest

from longtable.clock import now_ms
from longtable.history import loading
from longtable.table.records import Excused, Expired
from longtable.table.timing.deadlines import deadlines
from tests.support.live import act, dealt_table, subscribed
from tests.support.table_driver import Pottering
from tests.support.waiting import eventually


class SuddenDeath(Pottering):
    def out_of_time(self, state, seat, flow):
        flow.finish([1 - seat])


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_a_bank_outlasts_an_outage_and_loses_when_it_really_is_empty(
    open_registry, store, clock
):
    table = await dealt_table(open_registry(SuddenDeath()), game="pottering", bank_seconds=60)
    code, registry = table.current.code, open_registry(SuddenDeath())
    clock.move(3600)
    table = await registry.table(code)
    await eventually(lambda: deadlines(table.current.table).get(0, 0) > now_ms() + 30_000)

    with subscribed(table, 1):
        await clock.run_on(65, store)
        await clock.elapse(0, table)
    assert table.current.table.result.winners == (1,)
    log = [record async for record, _ in loading.records_after(store, code)]
    assert [type(record) for record in log if type(record) in (Excused, Expired)][-2:] == [
        Excused,
        Expired,
    ]
    reloaded = await open_registry(SuddenDeath()).table(code)
    assert reloaded.current.table.bank.left == (0, 60_000)


async def test_a_move_that_is_the_first_thing_after_an_outage_pays_nothing_for_it(
    open_registry, clock
):
    registry = open_registry(SuddenDeath())
    table = await dealt_table(registry, game="pottering", bank_seconds=600)
    await registry._services.outages.confirm()
    table.scheduler.stop()
    clock.move(3600)
    assert await act(table, 0, {"type": "end"}) is None
    assert table.current.table.bank.left[0] > 540_000
