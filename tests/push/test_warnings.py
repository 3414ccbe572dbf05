"""The push that says that a player's time is running out."""

from contextlib import AsyncExitStack

import pytest

from longtable.history import loading
from longtable.push import reminders
from longtable.table.records import Warned
from tests.support.clock import MovableClock
from tests.support.edge import edge
from tests.support.push import push_service, subscribe
from tests.support.waiting import eventually

HOUR = 3600


@pytest.fixture
def clock(monkeypatch):
    return MovableClock(monkeypatch)


@pytest.fixture(autouse=True)
def quick_polls(monkeypatch):
    monkeypatch.setattr(reminders, "POLL_SECONDS", 0.01)


async def left_at_the_deal(site, service, **options):
    """A table's code, and the phone of a player who has been told of their turn and stays away."""
    code = await site.api.create_table("wager", options=options)
    seats = [await site.api.sit(code, name) for name in ("Otter", "Heron")]
    phone = service.new_device()
    await subscribe(site.http, seats[1], phone)
    async with site.api.connect(code, seats[0].token) as otter:
        await otter.act({"type": "table.start"})
    await eventually(lambda: phone.pushes)
    return code, phone


async def finish_pushing(site):
    site.app.reminders.stop_watching()
    await site.app.reminders.close(patience=60)


async def warnings(store, code):
    return [r async for r, _ in loading.records_after(store, code) if isinstance(r, Warned)]


async def test_a_bank_warns_a_table_that_is_not_loaded_and_a_restart_does_not_repeat_it(
    tmp_path, clock
):
    async with push_service() as service:
        async with edge(tmp_path, service.settings) as site:
            code, phone = await left_at_the_deal(site, service, bank_seconds=20 * 60)
        async with edge(tmp_path, service.settings) as site:
            assert code not in site.app.registry.loaded
            await clock.run_on(15 * 60 + 15, site.app.registry.store)
            await eventually(lambda: len(phone.pushes) == 2)
        async with edge(tmp_path, service.settings) as site:
            await clock.elapse(0, await site.app.registry.table(code))
            await finish_pushing(site)
            assert len(await warnings(site.app.registry.store, code)) == 1
    assert [push.message["body"] for push in phone.pushes[1:]] == [
        f"The turn at table {code} ends in about 5 minutes."
    ]
    assert 240 < int(phone.pushes[1].headers["ttl"]) <= 300


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_of_two_nodes_with_the_table_loaded_one_warns(open_store, store, tmp_path, clock):
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        service = await enter(push_service())
        sites = [
            await enter(edge(tmp_path, service.settings, store=await open_store())) for _ in "ab"
        ]
        code, phone = await left_at_the_deal(sites[0], service, move_seconds=24 * HOUR)
        tables = [await site.app.registry.table(code) for site in sites]
        await clock.run_on(17 * HOUR, store)
        for table in tables:
            await clock.elapse(0, table)
        assert await warnings(store, code) == []

        await clock.run_on(HOUR + 5, store)
        for table in tables:
            table.scheduler.review()
        await eventually(lambda: all(table.current.table.warned for table in tables))
        for site in sites:
            await finish_pushing(site)
    assert [push.message["title"] for push in phone.pushes] == [
        "Your turn in Wager",
        "Time is running out in Wager",
    ]
    assert "about 6 hours" in phone.pushes[1].message["body"]
    assert len(await warnings(store, code)) == 1
