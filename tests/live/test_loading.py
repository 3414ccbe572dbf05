"""A table comes back from its log, whatever has happened to snapshots, packs and code."""

import asyncio
import gc
import shutil
import weakref
from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import pytest

from longtable.catalogue import catalogue
from longtable.catalogue.packs.reading import read_own
from longtable.engine import Refusal
from longtable.games.newborn_world import NewbornWorld
from longtable.history import loading
from longtable.store import EMPTY, Head, StoreUnavailable
from longtable.store.redis import table_key
from longtable.table.views.builder import view
from tests.support.live import act, dealt_table, next_frame, play, subscribed, watch
from tests.support.processes import ROOT
from tests.support.wager import Wager
from tests.support.waiting import eventually


@pytest.fixture
async def snapshotted(open_registry, monkeypatch):
    """A table at record 13, with a snapshot of record 10."""
    monkeypatch.setattr(loading, "SNAPSHOT_EVERY", 10)
    monkeypatch.setattr(loading, "SNAPSHOT_AFTER_SECONDS", 0)
    table = await dealt_table(open_registry())
    await play(table, 9)
    return table.current


@pytest.fixture
def replayed(monkeypatch):
    numbers, replay = [], loading.replay

    def counting(rules, table, record):
        numbers.append(record.seq)
        return replay(rules, table, record)

    monkeypatch.setattr(loading, "replay", counting)
    return numbers


async def test_loading_replays_only_what_follows_the_snapshot(snapshotted, open_registry, replayed):
    assert (await open_registry().table(snapshotted.code)).current.table == snapshotted.table
    assert replayed == [11, 12, 13]


@pytest.mark.parametrize(
    "change",
    [{"body": b"junk"}, {"tag": "other code"}, {"head": Head(10, "x")}, {"head": Head(99, "x")}],
    ids=str,
)
async def test_a_bad_snapshot_loses_nothing(snapshotted, open_registry, store, replayed, change):
    snapshot = await store.snapshots.load(snapshotted.code)
    await store.snapshots.save(snapshotted.code, replace(snapshot, **change))
    assert (await open_registry().table(snapshotted.code)).current.table == snapshotted.table
    assert replayed == list(range(2, 14))


async def test_a_log_longer_than_a_page_is_read_whole(snapshotted, open_registry, monkeypatch):
    monkeypatch.setattr(loading, "_PAGE", 2)
    registry = open_registry()
    for seq in (1, 2, 9, 10, 13):
        versioned = await loading.load(
            registry.store, registry.catalogue, snapshotted.code, until=seq
        )
        assert versioned.table.seq == seq


async def test_everyone_who_asks_at_once_gets_the_same_table(snapshotted, open_registry):
    registry = open_registry()
    tables = await asyncio.gather(*(registry.table(snapshotted.code.lower()) for _ in range(10)))
    assert len(set(tables)) == 1


async def test_a_damaged_log_stops_only_its_own_table(open_registry, store):
    registry = open_registry()
    damaged, healthy = await dealt_table(registry), await dealt_table(registry)
    watcher = await watch(damaged)
    await store.log.append(damaged.current.code, damaged.current.head, b"not a record")
    with pytest.raises(Refusal, match="damaged at record 5"):
        await act(damaged, 0)
    assert (await next_frame(watcher))["code"] == "table_damaged"
    with pytest.raises(Refusal, match="damaged at record 5"):
        await registry.table(damaged.current.code)
    await play(healthy, 3)


async def test_an_edited_record_breaks_the_chain(open_registry, store, monkeypatch):
    code, read = (await dealt_table(open_registry())).current.code, store.log.read

    async def edited(*arguments):
        entries = await read(*arguments)
        return [replace(e, body=e.body.replace(b"Seat 1", b"Seat 9")) for e in entries]

    monkeypatch.setattr(store.log, "read", edited)
    with pytest.raises(Refusal, match="damaged at record 3"):
        await open_registry().table(code)


async def test_a_newer_log_format_is_refused_in_words(open_registry, store):
    await store.log.append("KFM4TX", EMPTY, b'{"kind":"created","format":3}')
    with pytest.raises(Refusal, match="format 3 needs a newer Longtable"):
        await open_registry().table("KFM4TX")


async def test_a_table_keeps_the_rules_version_that_it_was_made_with(open_registry):
    class Forgetful(Wager):
        rules_version = 2

    class Faithful(Forgetful):
        def under_rules(self, version):
            return Wager() if version == 1 else super().under_rules(version)

    code = (await dealt_table(open_registry())).current.code
    with pytest.raises(Refusal, match="needs version 1 of the rules"):
        await open_registry(Forgetful()).table(code)
    registry = open_registry(Faithful())
    assert type((await registry.table(code)).current.rules.game) is Wager
    assert (await registry.create("wager", {}, None)).rules == 2


async def test_editing_a_pack_never_alters_an_old_game(open_registry, tmp_path, monkeypatch):
    old = await dealt_table(open_registry(NewbornWorld()), people=3, game="newborn-world")
    await play(old, 12)
    words = shutil.copytree(ROOT / "seeds" / "newborn-world", tmp_path / "pack") / "words.toml"
    words.write_text(words.read_text().replace('"word.', '"other.'))
    monkeypatch.setattr(catalogue, "own_pack", lambda game: read_own(words.parent, game))
    registry = open_registry(NewbornWorld())
    again = (await registry.table(old.current.code)).current
    assert view(again.rules, again.table, 0) == view(old.current.rules, old.current.table, 0)
    new = (await dealt_table(registry, people=3, game="newborn-world")).current
    assert view(new.rules, new.table, 0)["you"]["game"]["hand"][0].startswith("other.")


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_lost_history_sends_everyone_a_fresh_state(open_registry, store, redis_server):
    table = await dealt_table(open_registry())
    code, kept = table.current.code, await store.log.read(table.current.code, 1, 100)
    await act(table, 0)
    watchers = [await watch(table), await watch(table, 0)]
    # What a failover to a lagging replica leaves behind.
    with redis_server.client().pipeline() as rewind:
        rewind.delete(table_key(code, "log"), table_key(code, "keys"))
        for entry in kept:
            fields = {"hash": entry.head.hash, "body": entry.body}
            rewind.xadd(table_key(code, "log"), fields, id=f"{entry.head.seq}-0")
        rewind.execute()
    assert await act(table, 1) is None
    for watcher in watchers:
        state = await next_frame(watcher)
        assert (state["t"], state["seq"]) == ("state", len(kept))
        assert state["view"]["table"]["waiting"] == [0, 1]
    assert table.current.table.waiting == [0]


async def test_an_idle_table_leaves_memory_and_a_watched_one_stays(open_registry):
    registry = open_registry(idle_seconds=3600)
    watched, idle = await dealt_table(registry), await dealt_table(registry)
    await watch(watched)
    code, before, gone = idle.current.code, idle.current.table, weakref.ref(idle)
    registry.unload_idle()
    assert len(registry.loaded) == 2
    watched.last_used = idle.last_used = idle.last_used - 3601
    del idle
    registry.unload_idle()
    await asyncio.sleep(0.01)
    gc.collect()
    assert list(registry.loaded.values()) == [watched]
    assert gone() is None
    assert (await registry.table(code)).current.table == before


@pytest.mark.parametrize(("seconds_a_record", "kept"), [(1, [10, 20]), (0.002, [20]), (0, [])])
async def test_slow_rules_get_more_snapshots(
    open_registry, store, monkeypatch, seconds_a_record, kept
):
    monkeypatch.setattr(loading, "SNAPSHOT_EVERY", 10)
    ticks = (n * seconds_a_record for n in count())
    clock = SimpleNamespace(perf_counter=ticks.__next__)
    monkeypatch.setattr(loading, "time", clock)
    table = await dealt_table(open_registry())
    await play(table, 20)
    found = [await store.snapshots.load(table.current.code, until) for until in (10, 20)]
    assert sorted({snapshot.head.seq for snapshot in found if snapshot}) == kept


async def test_an_unloaded_table_is_freed_without_a_collection(open_registry):
    table = await dealt_table(open_registry(), move_seconds=100)
    gc.disable()
    try:
        with subscribed(table, 0, presence=True):
            await play(table, 3)
            assert await act(table, 0, {"type": "no such move"})
        parts = [
            weakref.ref(part) for part in (table, table._processor, table.presence, table.chat)
        ]
        table.stop()
        del table
        await eventually(lambda: not any(part() for part in parts))
    finally:
        gc.enable()


@pytest.mark.parametrize("wanted", ["table", "timeline"])
async def test_a_load_that_fails_after_its_caller_has_left_logs_nothing(
    open_registry, monkeypatch, caplog, wanted
):
    registry = open_registry()
    created = await registry.create("wager", {}, None)
    began, failing = asyncio.Event(), asyncio.Event()

    async def fail(*_, **__):
        began.set()
        await failing.wait()
        raise StoreUnavailable("it closed the connection")

    monkeypatch.setattr(loading, "load", fail)
    ask = registry.table if wanted == "table" else registry.replays.timeline
    caller = asyncio.create_task(ask(created.code))
    await began.wait()
    caller.cancel()
    await asyncio.wait([caller])
    del caller
    failing.set()
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    gc.collect()
    assert "never retrieved" not in caplog.text


@pytest.mark.parametrize(("seconds_a_move", "is_saved"), [(0, False), (5, True)])
async def test_a_slow_game_gets_a_snapshot_that_a_racing_one_goes_without(
    open_registry, store, monkeypatch, seconds_a_move, is_saved
):
    monkeypatch.setattr(loading, "SNAPSHOT_EVERY", 10)
    monkeypatch.setattr(loading, "SNAPSHOT_AFTER_SECONDS", 3600)
    table = await dealt_table(open_registry())
    times = count(table.current.table.at, 1000 * seconds_a_move)
    monkeypatch.setattr("longtable.live.commands.validation.now_ms", lambda: next(times))
    await play(table, 9)
    assert (await store.snapshots.load(table.current.code) is not None) == is_saved


async def test_spectators_wait_only_while_tables_are_queued_to_load(open_registry, monkeypatch):
    monkeypatch.setattr("longtable.live.registry._LOADS_AT_ONCE", 1)
    monkeypatch.setattr("longtable.live.registry.SPECTATORS_WAIT_SECONDS", 3600)
    before = open_registry()
    codes = [(await dealt_table(before)).current.code for _ in range(3)]
    registry = open_registry()
    await registry.let_players_go_first()
    players = asyncio.gather(*map(registry.table, codes))
    for _ in range(2):
        await asyncio.sleep(0)
    assert not registry.loaded
    await registry.let_players_go_first()
    assert set(registry.loaded) == set(codes)
    await players
