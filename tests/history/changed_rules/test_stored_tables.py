"""What becomes of a stored table when its game's rules are edited, and edited back."""

import io
import json
import sys
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from longtable.cli.doctor import _examine
from longtable.clock import DAY_MS, now_ms
from longtable.engine import Refusal
from longtable.history import loading
from longtable.history.backup import back_up
from longtable.history.restore import restore
from longtable.live.registry import TableRegistry
from longtable.live.retention import Retention, sweep
from longtable.store import backup_file
from longtable.table import records
from longtable.table.records import Forked
from longtable.testing.simulation import Match
from tests.history.changed_rules import editions
from tests.history.changed_rules.editions import SLOWER, catalogue_at, edited, in_format_1, stored
from tests.support.edge import edge, refusal
from tests.support.exports import joined, lines_of
from tests.support.live import act, next_frame, play, watch
from tests.support.processes import run_longtable

MATCH = editions.played()
PARTS_AT = editions.first_late_record(MATCH)
CHANGED = (409, "rules_changed")


@pytest.fixture
def slower(tmp_path):
    return edited(tmp_path, SLOWER)


@pytest.fixture
async def store(open_store):
    """The test's own way into the store, beside those of its servers."""
    return await open_store(guest=True)


@pytest.fixture
def serve(open_store, tmp_path):
    @asynccontextmanager
    async def serving(path=editions.FILE):
        kept = await open_store(guest=True)
        async with edge(tmp_path, games=catalogue_at(path), store=kept) as site:
            yield site

    return serving


@pytest.fixture
async def registry_at(open_store):
    opened = []

    async def open_one(path=editions.FILE):
        opened.append(TableRegistry(await open_store(guest=True), catalogue_at(path)))
        return opened[-1]

    yield open_one
    for registry in opened:
        await registry.close()


async def bodies(store, code):
    return [entry.body for entry in await store.log.read(code, 1, 1000)]


async def test_a_finished_game_is_never_shown_altered_and_keeps_its_result(
    store, serve, slower, caplog, monkeypatch
):
    monkeypatch.setattr(loading, "SNAPSHOT_EVERY", 5)
    monkeypatch.setattr(loading, "SNAPSHOT_AFTER_SECONDS", 0)

    async def answers(site, *routes):
        replies = [await site.http.get(f"/api/tables/{code}/{route}") for route in routes]
        assert [reply.status_code for reply in replies] == [200] * len(routes)
        return [reply.content for reply in replies]

    code = await stored(store, MATCH.log)
    async with serve() as site:
        before = await answers(site, "summary", "log", "timeline", "view")
    assert json.loads(before[0])["result"] == json.loads(before[3])["view"]["table"]["result"]
    async with serve(slower) as site:
        for route in ("view", "view?at=5", "replay?at=5&steps=100", "moves", "review"):
            reply = await site.http.get(f"/api/tables/{code}/{route}")
            assert refusal(reply) == CHANGED
            assert "Race" in reply.text
            assert f"record {PARTS_AT}." in reply.text
        assert refusal(await site.http.post(f"/api/tables/{code}/forks", json={"at": 5})) == CHANGED
        assert (await site.greeting(code))["code"] == "rules_changed"
        assert await answers(site, "summary", "log") == before[:2]
        chart = json.loads((await answers(site, "timeline"))[0])
        assert chart["last"] == PARTS_AT - 1
        assert [series["points"] for series in chart["series"]] == [
            [point for point in series["points"] if point[0] < PARTS_AT]
            for series in json.loads(before[2])["series"]
        ]
    (line,) = (r.getMessage() for r in caplog.records if r.levelname in ("WARNING", "ERROR"))
    assert f"Table {code} parts from the installed rules of race at record {PARTS_AT}" in line
    async with serve() as site:
        assert await answers(site, "summary", "log", "timeline", "view") == before


@pytest.mark.parametrize(
    "edit",
    [
        ("[runner.score for", "[2 * runner.score for"),
        ('"deck": len(state.deck', '"deck": len(state.misspelt'),
    ],
    ids=["the view works out other scores", "a view raises"],
)
@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_an_edited_view_can_be_a_change_of_rules(store, serve, tmp_path, edit):
    code = await stored(store, MATCH.log)
    async with serve() as site:
        export = await site.api.export(code)
    async with serve(edited(tmp_path, edit)) as site:
        assert refusal(await site.http.get(f"/api/tables/{code}/view")) == CHANGED
        assert await site.api.export(code) == export


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_a_seats_view_that_raises_fails_only_for_that_seat(store, serve, tmp_path):
    code = await stored(store, MATCH.log)
    edit = ('{"hand": scene.state.runners', '{"hand": scene.state.misspelt')
    async with serve(edited(tmp_path, edit)) as site:
        assert (await site.http.get(f"/api/tables/{code}/view")).status_code == 200
        assert refusal(await site.http.get(f"/api/tables/{code}/view?seat=0"))[1] == "rules_error"


@pytest.mark.parametrize("store_kind", ["sqlite"])
async def test_a_view_may_gain_scores(store, serve, tmp_path):
    rules = editions.rules_at(edited(tmp_path, ('"scores"', '"points"')))
    code = await stored(store, Match(rules, 2, "seed").finish().log)
    async with serve() as site:
        assert (await site.http.get(f"/api/tables/{code}/view")).status_code == 200


async def test_an_import_a_fork_and_an_abandoned_game_keep_their_downloads(store, serve, slower):
    late = MATCH.log[: PARTS_AT + 1]
    async with serve() as site:
        imported, _ = await site.api.import_game(joined(lines_of(MATCH.export()), sort_keys=True))
        fork = await site.app.registry.table(await site.api.fork(imported, PARTS_AT))
        for name in ("Otter", "Heron"):
            await fork.sit(name, None, name, name)
        assert await act(fork, 0, {"type": "table.start"}) is None
        while fork.current.table.status == "playing":
            await play(fork, 1)
        abandoned = await site.app.registry.table(await stored(store, late))
        assert await act(abandoned, 0, {"type": "table.abandon"}) is None
        for request in abandoned.current.table.requests:
            assert await act(abandoned, 1, {"type": "table.agree", "request": request.id}) is None
        codes = [imported, fork.current.code, abandoned.current.code]
        before = [await site.api.export(code) for code in codes]
    async with serve(slower) as site:
        for code, export in zip(codes, before, strict=True):
            assert refusal(await site.http.get(f"/api/tables/{code}/view")) == CHANGED
            assert await site.api.export(code) == export


async def test_an_unfinished_game_gives_nothing_away_and_only_its_owner_can_delete_it(
    store, serve, slower
):
    code = await stored(store, MATCH.log[:PARTS_AT])
    async with serve() as site:
        table = await site.app.registry.table(code)
        guest = table.current.table.players[1].id
        assert await act(table, 0, {"type": "table.hand_over", "player": guest}) is None
    async with serve(slower) as site:
        for route in ("log", "summary", "timeline"):
            assert refusal(await site.http.get(f"/api/tables/{code}/{route}")) == CHANGED
        with pytest.raises(Refusal, match="Only the host"):
            await site.app.registry.delete(code, "Seat 0")
        await site.api.delete(code, "Seat 1")
        assert refusal(await site.http.get(f"/api/tables/{code}/view")) == (404, "unknown_table")


async def test_a_changed_table_is_replayed_once_and_forgotten_when_deleted_elsewhere(
    store, registry_at, slower, monkeypatch
):
    code, registry = await stored(store, MATCH.log), await registry_at(slower)
    for _ in range(2):
        with pytest.raises(Refusal, match=f"differently from record {PARTS_AT}"):
            await registry.table(code)
        monkeypatch.setattr(loading, "replay", None)
    await store.tables.delete(code)
    with pytest.raises(Refusal, match="No table has that code"):
        await registry.table(code)


async def test_a_node_with_other_code_stops_the_table_instead_of_catching_up(
    store, registry_at, slower, caplog
):
    code = await stored(store, MATCH.log[: PARTS_AT - 1])
    old, new = (
        await (await registry_at()).table(code),
        await (await registry_at(slower)).table(code),
    )
    watcher, record = await watch(new), MATCH.log[PARTS_AT - 1]
    assert await old.act(record.player, "move", record.action) is None
    new.log_grew(PARTS_AT)
    assert (await next_frame(watcher))["code"] == "rules_changed"
    assert caplog.text.count(f"Table {code} parts from") == 1
    await play(old, 1)


@pytest.mark.parametrize(
    "edit", [('offer("roll"', 'offer("throw"'), ("state.pace * 1.1", "state.pace / 0")]
)
async def test_a_move_of_format_1_that_is_now_refused_or_fails_says_rules_changed(
    store, tmp_path, edit
):
    code = await stored(store, in_format_1(MATCH.log))
    with pytest.raises(Refusal, match="rules of Race have changed"):
        await loading.load(store, catalogue_at(edited(tmp_path, edit)), code)


async def test_a_log_of_format_1_stays_so_and_its_fork_has_outcomes(store, serve):
    code = await stored(store, in_format_1(MATCH.log[:8]))
    async with serve() as site:
        table = await site.app.registry.table(code)
        while table.current.table.status == "playing":
            await play(table, 1)
        export = await site.api.export(code)
        assert await site.api.export((await site.api.import_game(export))[0])
        fork = await site.api.fork(code, 8)
    assert lines_of(export)[0]["format"] == 1
    keys = {key for body in await bodies(store, code) for key in json.loads(body)}
    assert keys.isdisjoint({"outcome", "fields", "ending", "table_rules"})
    copied = [json.loads(body) for body in await bodies(store, fork)]
    assert (copied[0]["format"], copied[-1]["table_rules"]) == (2, records.TABLE_RULES)
    assert [line.get("outcome") for line in copied[:8]] == [r.outcome for r in MATCH.log[:8]]


async def test_a_fork_of_a_fork_in_format_1_can_be_exported_and_imported(store, serve):
    async def played_on(code):
        table = await site.app.registry.table(code)
        for name in ("Otter", "Heron"):
            await table.sit(name, None, name, name)
        assert await act(table, 0, {"type": "table.start"}) is None
        while table.current.table.status == "playing":
            await play(table, 1)
        return code

    old = await stored(store, [*in_format_1(MATCH.log[:8]), Forked(9, 0, "PARENT", "seed")])
    async with serve() as site:
        fork = await played_on(await site.api.fork(await played_on(old), 13))
        reply = await site.http.post("/api/imports", content=await site.api.export(fork))
        assert reply.is_success, reply.text


async def test_a_changed_table_is_listed_again_when_its_rules_are_back(store, registry_at, slower):
    code, old = await stored(store, MATCH.log[:PARTS_AT]), await registry_at()
    assert await act(await old.table(code), 0, {"type": "table.list"}) is None
    assert await (await registry_at(slower)).listed() == []
    assert [versioned.code for versioned in await old.listed()] == [code]


async def test_a_fork_takes_its_own_version_of_the_table_rules(store, monkeypatch):
    forked = Forked(9, 0, "PARENT", "seed", table_rules=records.TABLE_RULES + 1)
    code = await stored(store, [*in_format_1(MATCH.log[:8]), forked])
    newer = await stored(store, [replace(MATCH.log[0], table_rules=forked.table_rules)])
    for each in (code, newer):
        with pytest.raises(Refusal, match="of the table's own rules needs a newer Longtable"):
            await loading.load(store, catalogue_at(), each)
    monkeypatch.setattr(records, "TABLE_RULES", forked.table_rules)
    for each, until, version in [
        (code, 8, 1),
        (code, 9, forked.table_rules),
        (newer, 1, forked.table_rules),
    ]:
        assert (await loading.load(store, catalogue_at(), each, until)).table.table_rules == version


async def test_retention_and_restore_leave_a_changed_table_as_it_is(store, registry_at, slower):
    timed = replace(MATCH.log[0], options=MATCH.log[0].options | {"move_seconds": 60})
    code = await stored(store, [timed, *MATCH.log[1:PARTS_AT]])
    log, backup = await bodies(store, code), io.BytesIO()
    await sweep(await registry_at(slower), Retention(1, 1), now_ms() + 9 * DAY_MS)
    await back_up(store, backup)
    await store.tables.delete(code)
    backup.seek(0)
    report = await restore(store, catalogue_at(slower), backup_file.read(backup))
    assert (report.changed, report.damaged) == ([code], [])
    assert await bodies(store, code) == log


async def test_doctor_names_each_table_at_fault_and_changes_nothing(
    open_store, store_url, tmp_path, slower
):
    store = await open_store()  # It holds the folder's lock, as a running server does.
    logs = [MATCH.log, MATCH.log[:8], in_format_1(MATCH.log), [replace(MATCH.log[0], game="gone")]]
    changed, early, old, gone = codes = [await stored(store, log) for log in logs]
    damaged = await stored(store, MATCH.log[:3])
    await store.log.append(damaged, (await store.log.last(damaged)).head, b"junk")
    before = [await store.tables.copy(code) for code in codes]
    where = ("--redis", store_url) if store_url else ("--data", tmp_path / "data")
    told = run_longtable("doctor", *where, "--game", slower)
    assert told.returncode == 1
    assert f"{changed} parts from the installed rules of race at record {PARTS_AT}" in told.stdout
    assert f"{gone} would not open. This table cannot be opened here: its game" in told.stdout
    assert f"{damaged} would not open. This table is damaged at record 4" in told.stdout
    assert early not in told.stdout
    assert old not in told.stdout
    assert "2 tables would open.\nOf those, 1 in log format 1" in told.stdout
    assert told.stderr == "Replaying 5 tables.\n3 tables would differ or not open.\n"
    assert [await store.tables.copy(code) for code in codes] == before
    assert [await store.snapshots.load(code) for code in codes] == [None] * 4
    for code in (gone, damaged):
        await store.tables.delete(code)
    assert run_longtable("doctor", *where, "--game", editions.FILE).returncode == 0


async def test_doctor_reports_its_progress(store, monkeypatch, capsys):
    for _ in range(2):
        await stored(store, MATCH.log[:3])
    monkeypatch.setattr(sys.modules["longtable.cli.doctor"], "_SECONDS_BETWEEN_REPORTS", 0)
    await _examine(store, catalogue_at())
    assert "Replayed 1 of 2." in capsys.readouterr().err


def test_doctor_refuses_a_folder_without_games(tmp_path):
    told = run_longtable("doctor", "--data", tmp_path / "typo")
    assert (told.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "No games can be read" in told.stderr


def test_verify_names_the_line_where_the_rules_part(tmp_path, slower):
    (file := tmp_path / "game.jsonl").write_bytes(MATCH.export())
    told = run_longtable("verify", file, "--game", slower)
    assert told.returncode == 1
    assert told.stderr.startswith(f"Line {PARTS_AT + 1}: under the installed rules of Race")
