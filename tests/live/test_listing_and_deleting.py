"""Which tables are listed, and which are deleted."""

import pytest

from longtable.clock import DAY_MS, now_ms
from longtable.engine import Refusal
from longtable.history import loading
from longtable.history.copies.forking import fork_game
from longtable.history.copies.importing import import_game
from longtable.live.retention import Retention, sweep
from tests.support.exports import whole_export
from tests.support.live import act, dealt_table, next_frame, play, watch


async def finished_table(registry):
    table = await dealt_table(registry)
    await play(table, 24)
    return table


async def kept(store):
    return {code async for code in store.tables.codes()}


async def listed(registry):
    return [versioned.code for versioned in await registry.listed()]


async def test_a_table_is_listed_only_by_its_host_and_only_until_it_ends(open_registry):
    registry = open_registry()
    table = await dealt_table(registry)
    assert (await act(table, 1, {"type": "table.list"})).code == "not_host"
    assert await listed(registry) == []
    for control, shown in (("list", 1), ("unlist", 0), ("list", 1)):
        await act(table, 0, {"type": f"table.{control}"})
        assert await listed(registry) == [table.current.code] * shown
    await play(table, 24)
    assert await listed(registry) == []
    fork = await registry.table(
        await fork_game(registry.store, registry.catalogue, table.current, 10)
    )
    assert not fork.current.table.listed


async def test_a_listed_table_drops_out_after_a_days_rest_and_returns_with_a_move(
    open_registry, clock
):
    registry = open_registry()
    table = await dealt_table(registry)
    await act(table, 0, {"type": "table.list"})
    clock.move(2 * DAY_MS / 1000)
    assert await listed(registry) == []
    await play(table, 1)
    assert await listed(registry) == [table.current.code]


async def test_only_the_host_can_delete_and_everyone_is_told(open_registry, store):
    registry = open_registry()
    table, other = await dealt_table(registry), await dealt_table(registry)
    code, guest = table.current.code, await watch(table, 1)
    with pytest.raises(Refusal, match="Only the host"):
        await registry.delete(code, "token1")
    await registry.delete(code.lower(), "token0")
    assert (await next_frame(guest))["message"] == "This table has been deleted."
    assert await kept(store) == {other.current.code}
    late = (
        registry.replays.stretch(table.current, None, 2, 1),
        loading.advance(store, table.current),
    )
    for attempt in (registry.table(code), registry.delete(code, "token0"), *late):
        with pytest.raises(Refusal, match="No table has that code"):
            await attempt


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_a_deleted_table_cannot_be_read_from_the_disk(open_registry, tmp_path):
    def on_disk():
        return b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())

    registry = open_registry()
    table = await finished_table(registry)
    assert b"Seat 1" in on_disk()
    await registry.delete(table.current.code, "token0")
    assert b"Seat 1" not in on_disk()


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_another_server_hears_of_a_deletion(open_registry, open_store, redis_server):
    table = await finished_table(open_registry())
    watcher = await watch(table)
    await (await open_store()).tables.delete(table.current.code)
    assert (await next_frame(watcher))["code"] == "unknown_table"
    assert redis_server.client().keys(f"*{table.current.code}*") == []


async def test_a_damaged_table_can_be_deleted(open_registry, store):
    versioned = (await dealt_table(open_registry())).current
    await store.log.append(versioned.code, versioned.head, b"not a record")
    await open_registry().delete(versioned.code, "token0")
    assert await kept(store) == set()


async def test_a_fork_belongs_to_its_own_host_and_an_import_to_its_importer(open_registry, store):
    registry = open_registry()
    versioned = (await finished_table(registry)).current
    fork = await fork_game(store, registry.catalogue, versioned, 10)
    await (await registry.table(fork)).sit("Heron", None, "", "mine")
    export = await whole_export(store, registry.catalogue, versioned)
    for code in (fork, await import_game(store, registry.catalogue, export, "mine")):
        with pytest.raises(Refusal, match="Only the host"):
            await registry.delete(code, "token0")
        await registry.delete(code, "mine")
    assert await kept(store) == {versioned.code}


@pytest.mark.parametrize(
    ("retention", "left"),
    [
        (Retention(), {"finished", "abandoned"}),
        (Retention(abandoned_days=9), {"finished"}),
        (Retention(finished_days=9, abandoned_days=11), {"abandoned"}),
        (Retention(finished_days=11, abandoned_days=11), {"finished", "abandoned"}),
    ],
)
async def test_after_ten_days_only_what_the_operator_chose_is_gone(
    open_registry, store, retention, left
):
    registry = open_registry()
    tables = {"finished": await finished_table(registry), "abandoned": await dealt_table(registry)}
    await sweep(registry, retention, now_ms() + 10 * DAY_MS)
    assert await kept(store) == registry.loaded.keys() == {tables[n].current.code for n in left}


async def test_an_old_game_is_kept_from_the_day_of_its_import(open_registry, store, clock):
    registry = open_registry()
    versioned = (await finished_table(registry)).current
    clock.move(10 * DAY_MS / 1000)
    export = await whole_export(store, registry.catalogue, versioned)
    code = await import_game(store, registry.catalogue, export, "mine")
    await sweep(registry, Retention(finished_days=1), now_ms())
    assert await kept(store) == {code}
