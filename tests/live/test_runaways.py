"""A game whose rules do not return, or try to end the process."""

import asyncio
import sys
import time
from dataclasses import replace
from functools import partial
from io import BytesIO

import pytest

from longtable import table_log, watchdog
from longtable.catalogue import runaways
from longtable.catalogue.catalogue import Catalogue, rules_named
from longtable.catalogue.plugins import BadGame
from longtable.cli.doctor import _examine
from longtable.cli.failure import Failure
from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.history.backup import back_up
from longtable.history.copies.forking import fork_game
from longtable.history.restore import Outcome, restore
from longtable.store.backup_file import read
from longtable.table.reducer import creation, new_table
from longtable.watchdog import Overdue, TimeLimit
from tests.support import runaway
from tests.support.edge import edge, refusal
from tests.support.live import act, dealt_table, next_frame, play, watch
from tests.support.processes import ROOT
from tests.support.runaway import FAULTS, Go, loop
from tests.support.wager import Bid, Wager
from tests.support.waiting import eventually

STEP, TRIP = {"type": "step"}, {"type": "trip"}
on_sqlite = pytest.mark.parametrize("store_kind", ["sqlite"])


@pytest.fixture(autouse=True)
def _short_limits(monkeypatch):
    monkeypatch.setattr(runaways, "SECONDS", 0.1)
    monkeypatch.setattr(runaways, "SECONDS_WHEN_SUSPENDED", 0.1)
    monkeypatch.setattr(runaways, "_tallies", {})


async def code_of_refusal(work):
    with pytest.raises(Refusal) as refused:
        await work
    return refused.value.code


def looping_table(registry, fault="loop", **options):
    return dealt_table(registry, game="runaway", fault=fault, **options)


@on_sqlite
@pytest.mark.parametrize("fault", sorted(FAULTS.keys() - {"none", "stuck_in_c", "die"}))
async def test_a_runaway_move_is_refused_and_its_line_is_logged(open_registry, fault, caplog):
    table, tracing = await looping_table(open_registry(runaway.Runaway()), fault), sys.gettrace()
    assert (await act(table, 0, TRIP, "trip")).code == "rules_error"
    assert await act(table, 0, STEP) is None
    (line,) = caplog.records
    assert line.table == table.current.code
    assert 'support/runaway.py", line' in caplog.text
    assert sys.gettrace() in (tracing, None)


@on_sqlite
@pytest.mark.parametrize(
    ("owner", "method", "action"),
    [
        (Go, "offers", STEP),
        (Go, "why_not", {"type": "jump"}),
        (runaway.Runaway, "public_view", STEP),
        (runaway.Runaway, "seat_view", STEP),
        (runaway.Runaway, "channels", {"type": "table.pause"}),
    ],
)
async def test_every_call_in_a_move_has_the_limit(
    open_registry, monkeypatch, owner, method, action
):
    table = await looping_table(open_registry(runaway.Runaway()))
    monkeypatch.setattr(owner, method, lambda *_: loop())
    assert (await act(table, 0, action)).code == "rules_error"


@on_sqlite
async def test_a_view_that_runs_away_as_its_seat_connects_keeps_nobody_else_out(
    open_registry, monkeypatch
):
    table, seat_view = await dealt_table(open_registry()), Wager.seat_view
    monkeypatch.setattr(
        Wager, "seat_view", lambda *given: loop() if given[2] == 1 else seat_view(*given)
    )
    assert await code_of_refusal(watch(table, 1)) == "table_set_aside"
    for seat in (0, None):
        assert (await next_frame(await watch(table, seat, take_state=False)))["t"] == "state"


@on_sqlite
async def test_details_that_run_away_are_set_aside_for_that_seat_alone(open_registry, monkeypatch):
    table = await dealt_table(open_registry())
    first, second = (player.id for player in table.current.table.players[:2])
    monkeypatch.setattr(Wager, "seat_details", lambda *given: loop() if given[2] else {"why": 1})
    with pytest.raises(Refusal, match="This seat's view is set aside"):
        table.details_for(second)
    assert b'"why":1' in table.details_for(first)


@on_sqlite
async def test_details_that_run_away_for_every_seat_count_as_one_stall(open_registry, monkeypatch):
    monkeypatch.setattr(runaways, "STALLS_TO_SUSPEND", 2)
    registry, asked = open_registry(), []
    table = await dealt_table(registry)
    monkeypatch.setattr(Wager, "seat_details", lambda *given: asked.append(given[2]) or loop())
    for player in table.current.table.players * 2:
        with pytest.raises(runaways.SetAside):
            table.details_for(player.id)
    assert asked == [0, 1]
    assert runaways.tables_set_aside() == 1
    other = await dealt_table(registry)
    with pytest.raises(runaways.SetAside):
        other.details_for(other.current.table.players[0].id)
    assert await code_of_refusal(dealt_table(registry)) == "game_suspended"


async def test_a_table_that_keeps_running_away_is_set_aside(open_registry, caplog, monkeypatch):
    registry = open_registry(runaway.Runaway())
    table, other = await looping_table(registry), await looping_table(registry)
    code, watcher = table.current.code, await watch(table)
    for id in ("first", "second"):
        assert (await act(table, 0, TRIP, id)).code == "rules_error"
    assert await code_of_refusal(act(table, 0, TRIP, "third")) == "table_set_aside"
    assert (await next_frame(watcher))["code"] == "table_set_aside"
    assert await code_of_refusal(registry.table(code)) == "table_set_aside"
    assert await act(other, 0, STEP) is None
    assert runaways.tables_set_aside() == 1
    assert caplog.text.count(f"Table {code} is set aside") == 1
    for tally in runaways._tallies.values():
        tally.until = time.monotonic()
    assert await act(await registry.table(code), 0, STEP) is None


@pytest.mark.parametrize("broken", [(Go, "answer"), (runaway.Runaway, "public_view")])
async def test_a_table_that_loops_on_loading_stalls_once_and_can_be_deleted(
    open_registry, store, monkeypatch, broken
):
    table = await looping_table(open_registry(runaway.Runaway()), move_seconds=600)
    await act(table, 0, STEP)
    code, calls = table.current.code, []
    registry = open_registry(runaway.Runaway())
    monkeypatch.setattr(*broken, lambda *_: calls.append(1) or loop())
    for _ in range(3):
        assert await code_of_refusal(registry.table(code)) == "table_set_aside"
    await registry.delete(code, "token0")
    assert calls == [1]
    assert await store.log.last(code) is None


@on_sqlite
async def test_a_table_that_is_set_aside_belongs_to_its_latest_host(open_registry, monkeypatch):
    table = await looping_table(open_registry(runaway.Runaway()))
    code, guest = table.current.code, table.current.table.players[1].id
    await act(table, 0, STEP)
    assert await act(table, 0, {"type": "table.hand_over", "player": guest}) is None
    registry = open_registry(runaway.Runaway())
    monkeypatch.setattr(Go, "answer", lambda *_: loop())
    assert await code_of_refusal(registry.delete(code, "token0")) == "not_host"
    await registry.delete(code, "token1")


async def test_a_due_table_that_loops_loses_its_due_time(open_registry, store, monkeypatch, clock):
    await looping_table(open_registry(runaway.Runaway()), move_seconds=600)
    open_registry(runaway.Runaway())
    monkeypatch.setattr(runaway.Runaway, "start", lambda *_: loop())
    removed, remove = [], store.schedule.remove_due

    async def remove_due(due):
        removed.append(await remove(due))

    monkeypatch.setattr(store.schedule, "remove_due", remove_due)
    clock.move(700)
    await eventually(lambda: removed)
    assert runaways.tables_set_aside() == 1
    assert await store.schedule.claim_due(now_ms() + 10**9, 1, 10) == []


async def test_a_table_that_loops_on_catching_up_is_set_aside(open_registry, monkeypatch):
    registry = open_registry(runaway.Runaway())
    table = await looping_table(registry)
    behind = table._processor.state
    await act(table, 0, STEP)
    table._processor.state = behind
    monkeypatch.setattr(Go, "answer", lambda *_: loop())
    assert await code_of_refusal(table.refresh()) == "table_set_aside"


@on_sqlite
async def test_a_game_that_stalls_many_tables_gets_no_new_ones(open_registry, monkeypatch):
    monkeypatch.setattr(runaways, "STALLS_TO_SUSPEND", 2)
    registry = open_registry(runaway.Runaway())
    registry.catalogue.add(Wager())
    *first, third, sound = [await looping_table(registry) for _ in range(4)]
    for table in first:
        assert (await act(table, 0, TRIP)).code == "rules_error"
    assert await code_of_refusal(registry.create("runaway", {}, None)) == "game_suspended"
    assert await code_of_refusal(act(third, 0, TRIP)) == "table_set_aside"
    assert await act(sound, 0, STEP) is None
    await play(await dealt_table(registry), 1)


@on_sqlite
async def test_stalls_at_forks_do_not_suspend_a_games_ordinary_tables(open_registry, monkeypatch):
    monkeypatch.setattr(runaways, "STALLS_TO_SUSPEND", 1)
    registry = open_registry()
    played = await dealt_table(registry)
    await play(played, 24)
    fork = partial(fork_game, registry.store, registry.catalogue, played.current, 10)
    forked = await registry.table(await fork())
    with monkeypatch.context() as slow:
        slow.setattr(Wager, "public_view", lambda *_: loop())
        assert await code_of_refusal(forked.sit("Heron", None, "", "mine")) == "rules_error"
    assert await code_of_refusal(fork()) == "game_suspended"
    await play(await dealt_table(registry), 1)


@on_sqlite
async def test_a_timeline_that_loops_does_not_stop_play(open_registry, monkeypatch):
    registry = open_registry(runaway.Runaway())
    table, calls = await looping_table(registry), []
    monkeypatch.setattr(runaway.Runaway, "progress", lambda *_: calls.append(1) or loop())
    for _ in range(2):
        timeline = registry.replays.timeline(table.current.code)
        assert await code_of_refusal(timeline) == "table_set_aside"
    assert calls == [1]
    assert await act(table, 0, STEP) is None


@pytest.mark.parametrize("mounted", [False, True])
async def test_replays_cards_and_imports_have_the_limit(tmp_path, monkeypatch, mounted, caplog):
    async with edge(tmp_path, mounted=mounted) as site:
        table = await dealt_table(site.app.registry)
        await play(table, 24)
        address = f"/api/tables/{table.current.code}"
        export = (await site.http.get(f"{address}/log")).content
        with monkeypatch.context() as broken:
            broken.setattr(Wager, "faces", lambda *_: sys.exit())
            assert refusal(await site.http.get(f"{address}/faces")) == (409, "table_set_aside")
            broken.setattr(Wager, "public_view", lambda *_: 1 / 0)
            for _ in range(3):
                assert refusal(await site.http.get(f"{address}/view"))[1] == "rules_error"
            assert caplog.text.count("hit a fault in its replay") == 1
            broken.setattr(Wager, "public_view", lambda *_: loop())
            assert refusal(await site.http.get(f"{address}/replay")) == (409, "table_set_aside")
        monkeypatch.setattr(Bid, "resolve", lambda *_: loop())
        assert refusal(await site.http.post("/api/imports", content=export))[1] == "rules_error"
        fork = await site.http.post(f"{address}/forks", json={"at": 9})
        assert refusal(fork) == (409, "table_set_aside")
        assert "longtable_set_aside 3.0" in (await site.http.get("/metrics")).text
        assert (await site.http.get("/healthz")).status_code == 200


@pytest.mark.parametrize("broken", ["read", "write", "seen_in"])
async def test_a_rematch_and_a_pasted_list_have_the_limit(tmp_path, monkeypatch, broken):
    game = rules_named("newborn-world")[0].game
    async with edge(tmp_path, games=[game]) as site:
        code = (await site.app.registry.create(game.id, {}, None)).code
        table, host = await site.app.registry.table(code), {"authorization": "Bearer host"}
        await table.sit("Otter", None, "", "host")
        await site.api.choose_pack(code, "host", paste="kazoo")
        for control in ("add_bot", "add_bot", "start", "abandon"):
            assert await act(table, 0, {"type": f"table.{control}"}) is None
        if broken == "seen_in":
            monkeypatch.setattr(type(game), broken, lambda *_: loop())
        else:
            box = replace(game.paste_box, adapt=None, **{broken: lambda *_: loop()})
            monkeypatch.setattr(type(game), "paste_box", box)
        pasted = await site.http.get(f"/api/tables/{code}/pasted")
        assert pasted.is_success == (broken != "write")
        rematch = await site.http.post(f"/api/tables/{code}/rematch", headers=host)
        assert refusal(rematch) == (409, "table_set_aside")


@on_sqlite
async def test_a_pinned_pack_that_cannot_be_read_in_time(open_registry, monkeypatch):
    code = (await dealt_table(open_registry())).current.code
    registry = open_registry()
    registry.catalogue._pinned.clear()
    monkeypatch.setattr(Wager, "read_pack", lambda *_: loop())
    assert await code_of_refusal(registry.table(code)) == "table_set_aside"
    monkeypatch.setattr("longtable.catalogue.catalogue._SECONDS_FOR_OWN_PACK", 0.1)
    with pytest.raises(BadGame, match="read_pack of Wager does not return"):
        Catalogue([Wager()])


async def test_a_restore_leaves_out_a_table_that_loops(open_registry, store, monkeypatch):
    registry = open_registry(runaway.Runaway())
    table, sound = await looping_table(registry), await looping_table(registry)
    await act(table, 0, STEP)
    await back_up(store, file := BytesIO())
    monkeypatch.setattr(Go, "answer", lambda *_: loop())
    report = await restore(store, registry.catalogue, list(read(file)))
    assert report.left_out == {runaways.SetAside().message: [table.current.code]}
    assert report.codes[Outcome.PRESENT] == [sound.current.code]


async def test_doctor_names_a_table_that_loops(open_registry, store, monkeypatch, capsys):
    registry = open_registry(runaway.Runaway())
    table, _ = await looping_table(registry), await looping_table(registry)
    await act(table, 0, STEP)
    monkeypatch.setattr(Go, "answer", lambda *_: loop())
    with pytest.raises(Failure, match="1 table would differ or not open"):
        await _examine(store, registry.catalogue)
    assert f"{table.current.code} would not open." in capsys.readouterr().out


async def test_a_loop_is_interrupted_off_the_main_thread():
    def run():
        with pytest.raises(Overdue), TimeLimit(0.1):
            runaway.stubborn()

    await asyncio.to_thread(run)


def test_code_that_swallows_the_interruption_still_fails():
    with pytest.raises(Overdue), TimeLimit(0.05):
        try:  # noqa: SIM105
            loop()
        except BaseException:
            pass


def test_entering_a_limit_reads_no_clock_and_sets_no_timer():
    game, called = Wager(), []
    table = new_table(creation(Catalogue().add(game), "CODE", {}, "seed", seeded=True, at=0))
    with TimeLimit(1):
        pass
    sys.setprofile(lambda _, event, function: event == "c_call" and called.append(function))
    with runaways.GameCode(game, table):
        pass
    sys.setprofile(None)
    assert set(called) == {watchdog.get_ident, sys.setprofile}


def test_a_line_about_a_table_is_logged_once_and_later_counted(caplog, monkeypatch):
    logger = table_log.table_logger("longtable.test")
    for code in ("ONE", "ONE", "TWO", "ONE"):
        logger.error("Table %s is unwell.", code)
    monkeypatch.setattr(table_log, "QUIET_SECONDS", 0)
    logger.error("Table %s is unwell.", "ONE")
    assert [record.table for record in caplog.records] == ["ONE", "TWO", "ONE"]
    assert "And 2 more like it" in caplog.messages[-1]


def test_every_module_that_logs_about_a_table_uses_the_table_logger():
    sources = {path: path.read_text() for path in (ROOT / "server").rglob("*.py")}
    about_tables = [path for path, text in sources.items() if '"Table %s' in text]
    assert len(about_tables) > 5
    assert [path for path in about_tables if "table_logger(" not in sources[path]] == []
