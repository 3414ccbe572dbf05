"""Optional moves and windows at a table that two servers have loaded, on one Redis."""

import asyncio

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.history import loading
from longtable.live.registry import TableRegistry
from longtable.table.records import Acted, Closed
from tests.asking.test_optional_moves import Eager, Racing
from tests.asking.test_secret_answers import HOOT, TwoOwls, frames_of
from tests.support.live import act, dealt_table, watch
from tests.support.waiting import eventually

pytestmark = pytest.mark.parametrize("store_kind", ["redis"])


@pytest.fixture
async def on_both(open_store):
    """Deals a table, and gives it as each of two servers has it."""
    registries = []

    async def deal(game, **seats):
        for _ in range(2):
            registries.append(TableRegistry(await open_store(), Catalogue([game])))
        here = await dealt_table(registries[0], game=game.id, **seats)
        return here, await registries[1].table(here.current.code)

    yield deal
    for registry in registries:
        await registry.close()


async def settled(clock, *tables):
    await asyncio.gather(*(clock.elapse(0, table) for table in tables))
    await asyncio.gather(*(table.refresh() for table in tables))


async def records(store, table, after):
    return [r async for r, _ in loading.records_after(store, table.current.code) if r.seq > after]


async def test_a_night_shows_nothing_on_the_other_server_and_closes_once(on_both, clock, store):
    here, there = await on_both(TwoOwls(), people=4, bank_seconds=60)
    dealt = here.current.head.seq
    lark, spectator, owls_tablet = [await watch(there, seat) for seat in (0, None, 1)]
    assert await asyncio.gather(act(here, 1, HOOT), act(there, 2, HOOT)) == [None, None]
    await eventually(lambda: there.current.head.seq == dealt + 2)
    assert (frames_of(lark), frames_of(spectator)) == ([], [])
    assert [frame["seq"] for frame in frames_of(owls_tablet)] == [dealt]

    await clock.run_on(30, store)
    await settled(clock, here, there)
    assert [type(record) for record in await records(store, here, dealt)] == [Acted, Acted, Closed]
    assert [frame["seq"] for frame in frames_of(lark)] == [dealt + 1]
    assert there.current.table.bank.left == (60_000,) * 4


async def test_a_race_has_one_winner(on_both):
    tables = await on_both(Racing(), people=2)
    buzzes = (act(table, seat, {"type": "buzz", "prompt": 1}) for seat, table in enumerate(tables))
    refusals = await asyncio.gather(*buzzes)
    assert refusals.count(None) == 1
    for table in tables:
        assert table.current.table.result.winners == (refusals.index(None),)


async def test_two_servers_make_no_more_of_a_bots_optional_moves_than_one(on_both, clock, store):
    here, there = await on_both(Eager(), people=1, bots=1)
    for _ in range(3):
        await settled(clock, here, there)
    made = [r.action["type"] for r in await records(store, here, 0) if isinstance(r, Acted)]
    assert made == ["table.add_bot", "table.start", "bid", "bid"]
