"""A profile's seats, and its list of tables."""

import asyncio
from io import BytesIO

import pytest

from longtable.clock import DAY_MS, now_ms
from longtable.history.backup import back_up
from longtable.history.restore import restore
from longtable.live import retention
from longtable.live.links import projections
from longtable.store import backup_file
from longtable.store.sqlite import SqliteStore
from longtable.table import reducer
from longtable.table.controls import claims
from longtable_client import Refused
from tests.people.person import Person, act, against_a_bot, on_sqlite
from tests.support import live
from tests.support.asking import Owls
from tests.support.edge import edge, refusal


async def dealt(site, *names):
    people = [await Person.new(site, name) for name in names]
    code = await site.api.create_table("wager")
    tokens = [await person.sit(code) for person in people]
    await act(site, code, tokens[0], "table.start")
    return code, people, tokens


async def finish(site, code):
    table = await site.app.registry.table(code)
    while table.current.table.status == "playing":
        await live.play(table, 1)


async def test_the_list_follows_moves_requests_the_end_a_rematch_and_deletion(site):
    code, (otter, heron), tokens = await dealt(site, "Otter", "Heron")
    lobby, _ = await against_a_bot(otter)
    assert await otter.lines() == [(code, "playing", "move"), (lobby, "lobby", None)]
    assert await live.act(await site.app.registry.table(code), 0) is None
    assert [t["waits_for_me"] for t in await otter.tables()] == [False, False]
    async with site.api.connect(code, tokens[0]):
        await act(site, code, tokens[1], "table.abandon")
    assert (await otter.lines())[0] == (code, "playing", "request")
    await finish(site, code)
    (past,) = await otter.tables("only=past")
    assert [seat["name"] for seat in past["seats"]] == ["Otter", "Heron"]
    assert past["standings"] == (await site.api.view(code))[1]["table"]["standings"]

    again = await site.api.rematch(code, tokens[0])
    assert await heron.lines() == [(again, "lobby", "rematch"), (code, "finished", None)]
    await act(site, again, tokens[1], "table.chat", text="Here I am")
    assert (await heron.lines())[0] == (again, "lobby", None)
    await act(site, again, await heron.seat(again), "table.leave")
    await site.app.registry.delete(code, tokens[0])
    assert await heron.lines() == []


@on_sqlite
async def test_an_ordinary_move_writes_no_list_and_seats_without_profiles_are_never_due(
    site, store, monkeypatch
):
    await finish(site, (await live.dealt_table(site.app.registry)).current.code)
    assert await store.schedule.claim_due(now_ms() + DAY_MS, 1, 9) == []
    code, (otter, _), _ = await dealt(site, "Otter", "Heron")
    await otter.tables()
    await asyncio.gather(*site.app.registry.projections._tasks)
    monkeypatch.setattr(store, "documents", None)
    monkeypatch.setattr(store, "blobs", None)
    await live.play(await site.app.registry.table(code), 3)
    assert not site.app.registry.projections._tasks


@on_sqlite
async def test_a_milestone_whose_server_died_is_projected_when_it_comes_due(
    site, store, monkeypatch
):
    code, (otter, _), _ = await dealt(site, "Otter", "Heron")
    with monkeypatch.context() as dead:
        dead.setattr(projections.Projector, "update_soon", lambda *_: None)
        await finish(site, code)
    assert await site.app.people.lists.open_codes(otter.id) == [code]
    (due,) = await store.schedule.claim_due(now_ms() + 15_000, 1, 9)
    await site.app.registry._resume(due.code)
    assert await site.app.people.lists.open_codes(otter.id) == []


@on_sqlite
async def test_a_list_is_rebuilt_from_its_tables(site, store, tmp_path):
    code, (otter, _), tokens = await dealt(site, "Otter", "Heron")
    await finish(site, code)
    before = await otter.tables()
    await site.app.people.lists.forget(otter.id)
    await back_up(store, file := BytesIO())
    copy = SqliteStore(tmp_path / "copy")
    await restore(copy, site.app.registry.catalogue, backup_file.read(file))
    async with edge(tmp_path, store=copy) as restored:
        (due,) = await copy.schedule.claim_due(now_ms() + DAY_MS, 1, 9)
        await restored.app.registry._resume(due.code)
        assert await (await otter.other_device(restored)).tables() == before != []
        assert (await restored.api.view(code, tokens[0]))[1]["you"]["seat"] == 0


async def test_swept_games_stay_in_the_list_which_is_paged_and_searched(site, monkeypatch):
    zoe = await Person.new(site, "Zoë")
    codes = [(await against_a_bot(zoe, "start", "abandon"))[0] for _ in range(3)]
    codes += [(await against_a_bot(zoe))[0] for _ in range(3)]
    route, pages = "/api/me/tables?limit=2&q=ZOE+abacus", []
    while route:
        page = await zoe.do("GET", route)
        pages.append([table["code"] for table in page["tables"]])
        route = page["next"]
    assert pages == [codes[:3:-1], codes[3:1:-1], codes[1::-1]]
    assert await zoe.lines(f"q={codes[0].lower()}") == [(codes[0], "finished", None)]
    assert await zoe.tables("q=heron") == []
    assert len(await zoe.tables("q=Zoë,+“Abacus”.")) == len(codes)
    for query in ("limit=0", "only=all", "after=x", "q=" + "x" * 201):
        assert refusal(await zoe.ask("GET", f"/api/me/tables?{query}")) == (400, "bad_request")

    monkeypatch.setattr(site.app.registry.projections, "deleted", None)
    await retention.sweep(site.app.registry, retention.Retention(1, 1), now_ms() + 2 * DAY_MS)
    left = [(t["code"], t["status"], t["kept"]) for t in await zoe.tables()]
    assert left == [(code, "finished", False) for code in reversed(codes)]


@on_sqlite
async def test_a_seat_under_the_first_table_rules_is_adopted_with_no_record(site, monkeypatch):
    monkeypatch.setattr(reducer, "TABLE_RULES", 1)
    table = await live.dealt_table(site.app.registry)
    code, head = table.current.code, table.current.head
    phone, heron = await Person.new(site, "Otter"), await Person.new(site, "Heron")
    route = f"/api/me/tables/{code}/seat"
    assert refusal(await phone.ask("POST", route)) == (403, "not_your_seat")
    for _ in range(2):
        await phone.do("PUT", route, {"token": "token0"})
    assert refusal(await heron.ask("PUT", route, {"token": "token0"})) == (409, "seat_owned")
    assert refusal(await phone.ask("PUT", route, {"token": "token1"})) == (409, "seat_owned")
    laptop = await phone.other_device()
    for token in ("token0", await laptop.seat(code)):
        assert (await site.api.view(code, token))[1]["you"]["seat"] == 0
    assert (table.current.table.table_rules, table.current.head) == (1, head)

    await finish(site, code)
    again = await site.api.rematch(code, "token1")
    assert (await laptop.lines())[0] == (again, "lobby", "rematch")
    await laptop.sign_out(phone)
    for at in (code, again):
        with pytest.raises(Refused, match="bad_token"):
            await site.api.view(at, "token0")


@on_sqlite
async def test_a_profile_sits_once_and_is_barred_under_any_name(site):
    host, guest = await Person.new(site, "Otter"), await Person.new(site, "Heron")
    code, token = await against_a_bot(host)
    await asyncio.gather(guest.sit(code), (await guest.other_device()).sit(code))
    players = site.app.registry.loaded[code].current.table.players
    assert len(players) == 3
    await act(site, code, token, "table.remove_seat", player=players[2].id)
    assert await guest.tables() == []
    seat = {"name": "Moth", "profile": guest.token}
    assert refusal(await guest.ask("POST", f"/api/tables/{code}/seats", seat)) == (409, "removed")


@on_sqlite
async def test_a_seat_that_passed_without_consent_waits_to_be_taken_back(site, monkeypatch):
    monkeypatch.setattr(claims, "LEAST_TIME_TO_OBJECT_MS", 0)
    code, (_, heron), tokens = await dealt(site, "Otter", "Heron")
    object.__setattr__(site.app.registry._services.grace, "consent", 0)
    claim = await site.api.claim(code, 1, name="Moth")
    await act(site, code, tokens[0], "table.agree", request=claim.request)
    await site.api.granted(claim)
    assert await heron.lines() == [(code, "playing", "seat")]
    route = f"/api/me/tables/{code}/seat"
    assert (await heron.do("POST", route, {"take_back": False}))["seat"] is None
    assert await heron.do("POST", route) == {"seat": 1, "token": tokens[1]}
    assert await heron.lines() == [(code, "playing", "move")]


@on_sqlite
async def test_a_secret_answer_shows_in_no_list_and_loads_its_table_only_once(store, tmp_path):
    async with edge(tmp_path, store=store, games=[Owls()]) as site:
        otter, registry = await Person.new(site, "Otter"), site.app.registry
        code = (await registry.create("owls", {}, "seed")).code
        await otter.sit(code)
        table = await registry.table(code)
        for number in range(3):
            await table.sit(f"Seat {number}", None, "", f"token{number}")
        await live.act(table, 0, {"type": "table.start"})
        before, owl = await otter.tables(), table.current.table.position.state.awake()[0]
        assert await live.act(table, owl) is None
        assert await otter.tables() == before
        table.stop()
        assert await otter.tables() == before
        assert code not in registry.loaded
