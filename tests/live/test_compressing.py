"""Which tables a sweep compresses, and that they go on as before."""

import io

import pytest

from longtable.clock import DAY_MS, now_ms
from longtable.history import loading
from longtable.history.backup import back_up
from longtable.live import retention
from longtable.live.compressing import Compressor
from longtable.store import backup_file
from tests.support.live import act, dealt_table, play
from tests.support.stores import retried

pytestmark = pytest.mark.parametrize("store_kind", ["redis"])


@pytest.fixture
async def left(open_registry, store):
    """A finished table and an abandoned one, which no server has loaded."""
    registry = open_registry()
    finished, abandoned = await dealt_table(registry), await dealt_table(registry)
    while finished.current.table.status != "finished":
        await play(finished, 1)
    registry.stop()

    async def are_unfollowed():
        return len({code async for code in store.tables.compressible()}) == 2

    await retried(are_unfollowed)
    return finished.current, abandoned.current


async def backed_up_tables(store):
    await back_up(store, file := io.BytesIO())
    file.seek(0)
    return list(backup_file.read(file))


async def test_only_a_game_that_ended_a_while_ago_is_compressed(left, open_registry, store):
    (finished, abandoned), registry = left, open_registry()
    compressor, backup = Compressor(registry), await backed_up_tables(store)
    await compressor.sweep(now_ms())
    assert not await store.tables.is_compressed(finished.code)
    await compressor.sweep(now_ms() + DAY_MS)
    assert await store.tables.is_compressed(finished.code)
    assert not await store.tables.is_compressed(abandoned.code)
    assert await backed_up_tables(store) == backup

    table = await registry.table(finished.code)
    assert table.current.head == finished.head
    assert await act(table, 0, {"type": "table.start"}, "lobby0") is None
    assert await act(table, 0, {"type": "table.chat", "text": "Good game"}) is None
    assert (await store.log.last(finished.code)).head.seq == finished.head.seq + 1


async def test_later_sweeps_load_nothing_until_it_is_to_be_deleted(
    left, open_registry, store, monkeypatch
):
    (finished, abandoned), registry, later = left, open_registry(), now_ms() + 2 * DAY_MS
    compressor, load, loaded = Compressor(registry), loading.load, []
    await compressor.sweep(later)
    monkeypatch.setattr(loading, "load", lambda *asked: loaded.append(asked[2]) or load(*asked))
    await compressor.sweep(later)
    await retention.sweep(registry, retention.Retention(abandoned_days=1), later)
    assert loaded == [abandoned.code]
    assert [code async for code in store.tables.codes()] == [finished.code]
    await retention.sweep(registry, retention.Retention(finished_days=1), later)
    assert await store.log.last(finished.code) is None
