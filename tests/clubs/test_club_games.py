"""A club's tables, and which of their results are rated."""

from io import BytesIO

from openskill.models import PlackettLuce

from longtable.clock import DAY_MS, now_ms
from longtable.history.backup import back_up
from longtable.history.restore import restore
from longtable.live import retention, seating
from longtable.live.links import projections
from longtable.store import backup_file
from longtable.store.sqlite import SqliteStore
from longtable.table.records import Acted
from longtable.web.routes.people import club_games
from tests.clubs.decree import Decree
from tests.clubs.members import Club, send
from tests.people.person import Person, on_sqlite
from tests.support import live
from tests.support.edge import edge


async def reasons(club):
    return [game["unrated"] for game in reversed((await club.get("/archive"))["games"])]


async def rematch(club, table):
    registry, host = club.site.app.registry, table.current.table.host
    return await registry.table(await seating.rematch(registry, table, host, None))


async def test_three_games_give_openskills_ratings_and_the_head_to_head_records(club, monkeypatch):
    otter, heron, moth = club.people
    lobby = await club.lobby(otter)
    (mine,) = (await heron.do("GET", "/api/me/clubs"))["clubs"]
    assert [(t["code"], t["free"], t["mine"]) for t in mine["tables"]] == [
        (lobby.current.code, 3, False)
    ]
    again = await rematch(club, await club.play("3 2 1", otter, heron, moth))
    await send(again, 0, "table.start")
    await send(again, 0, "declare", scores="1 5 5")
    await club.play("4 2", heron, otter)

    model = PlackettLuce()
    o, h, m = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 3])
    o, h, m = model.rate([o, h, m], ranks=[3, 1, 1])
    h, o = model.rate([h, o], ranks=[1, 2])
    (game,) = (await club.get("/standings"))["games"]
    assert {p["name"]: p["rating"] for p in game["players"]} == {
        name: round(1000 + 40 * team[0].ordinal())
        for name, team in (("Otter", o), ("Heron", h), ("Moth", m))
    }
    assert await club.standings() == [("Heron", 3, 2), ("Otter", 3, 1), ("Moth", 2, 1)]
    (game,) = (await club.get(f"/standings?member={game['players'][0]['id']}"))["games"]
    assert [tuple(p["versus"].values()) for p in game["players"][1:]] == [(2, 0, 1), (1, 1, 0)]

    monkeypatch.setattr(club_games, "PAGE", 2)
    first = await club.get("/archive")
    rest = await otter.do("GET", first["next"])
    assert [len(g["seats"]) for g in first["games"] + rest["games"]] == [2, 3, 3]
    assert rest["next"] is None


@on_sqlite
async def test_bots_seeds_hints_and_abandoning_are_not_rated_and_copies_are_not_in_the_club(
    club, site
):
    otter, heron, _ = club.people
    await club.play("2 1", otter, heron, seed="known")
    hinted = await club.play("2 1", otter, heron, options={"hints": True})
    with_a_bot = await club.lobby(otter, heron)
    for control in ("add_bot", "start"):
        await send(with_a_bot, 0, f"table.{control}")
    await send(with_a_bot, 0, "declare", scores="3 2 1")
    abandoned = await club.lobby(otter, heron)
    for seat, control in ((0, "start"), (1, "leave"), (0, "leave")):
        await send(abandoned, seat, f"table.{control}")
    nameless = await club.lobby(otter)
    await site.api.sit(nameless.current.code, "No profile")
    await send(nameless, 0, "table.start")
    await send(nameless, 0, "declare", scores="2 1")
    route = f"/api/tables/{hinted.current.code}"
    fork = await otter.do("POST", f"{route}/forks", {"at": 4})
    await otter.sit(fork["code"])
    exported = (await site.http.get(f"{route}/log")).content
    assert club.id.encode() not in exported
    assert (await site.http.post("/api/imports", content=exported)).is_success

    assert await reasons(club) == ["seeded", "hints", "bots", "abandoned", "no_rivals"]
    assert await club.standings() == (await club.get("/tables"))["tables"] == []


@on_sqlite
async def test_a_leaver_comes_last_and_an_expelled_player_is_left_out(club, site):
    table = await club.lobby(*club.people, vole := await Person.new(site, "Vole"))
    await club.admit(vole)
    await send(table, 0, "table.start")
    await send(table, 1, "table.leave")
    async with site.api.connect(table.current.code, await club.people[2].seat(table.current.code)):
        await send(table, 0, "table.expel", player=table.current.table.players[2].id)
    await send(table, 3, "table.agree", request=table.current.table.requests[0].id)
    await send(table, 0, "declare", scores="2 9 8 1")
    assert await club.standings() == [("Otter", 1, 0), ("Vole", 1, 0), ("Heron", 1, 0)]


@on_sqlite
async def test_a_seat_that_a_stand_in_mostly_played_counts_for_nobody(club):
    table = await club.lobby(*club.people, options={"bot_seconds": 60})
    await send(table, 0, "table.start")
    first = table.current.table.players[0].id
    await send(table, 0, "table.stand_in", player=first)
    move = {"type": "declare", "scores": "3 2 1"}
    await table.commit(lambda now: Acted(now.seq + 1, now_ms(), first, "bot", move, True))
    await table.project()
    assert await club.standings() == [("Heron", 1, 0), ("Moth", 1, 0)]


@on_sqlite
async def test_a_guest_is_rated_unseen_and_only_members_keep_a_rematch_in_the_club(club, site):
    otter, heron, _ = club.people
    vole = await Person.new(site, "Vole")
    table = await club.play("1 2", heron, vole)
    assert await club.standings() == [("Heron", 1, 0)]
    await otter.do("DELETE", await club.member(heron))
    codes = table.current.code, (await rematch(club, table)).current.code
    told = [(await site.http.get(f"/api/tables/{code}/club")).json()["club"] for code in codes]
    assert told == ["Burrow", None]
    assert (await club.get("/tables"))["tables"] == []
    await club.admit(vole)
    assert await club.standings() == [("Vole", 1, 1)]


async def test_deleting_and_sweeping_keep_a_rated_result_and_striking_removes_it_for_good(club):
    (otter, heron, _), registry = club.people, club.site.app.registry
    lost, struck = await club.play("1 2", otter, heron), await club.play("2 1", otter, heron)
    await club.play("1 2", otter, heron)
    for table in (lost, await club.play("2 1", otter, heron, seed="x"), await club.lobby(otter)):
        await registry.delete(table.current.code, await otter.seat(table.current.code))
    await otter.do("DELETE", club.route(f"/tables/{struck.current.code.lower()}"))
    await struck.project()
    assert [game["kept"] for game in (await club.get("/archive"))["games"]] == [True, False]
    await club.lobby(otter)
    await retention.sweep(registry, retention.Retention(1, 1), now_ms() + 2 * DAY_MS)
    assert [game["kept"] for game in (await club.get("/archive"))["games"]] == [False, False]
    assert (await club.get("/tables"))["tables"] == []
    assert await club.standings() == [("Heron", 2, 2), ("Otter", 2, 0)]


@on_sqlite
async def test_a_result_counts_once_after_a_crash_and_the_same_when_rebuilt_from_a_backup(
    club, store, tmp_path, monkeypatch, clock
):
    (otter, heron, moth), registry = club.people, club.site.app.registry
    table = await club.lobby(otter, heron)
    await send(table, 0, "table.start")
    stale = table.current
    with monkeypatch.context() as dead:
        dead.setattr(projections.Projector, "update_soon", lambda *_: None)
        assert await live.act(table, 0, {"type": "declare", "scores": "2 1"}) is None
    clock.move(0.01)
    await club.play("1 2 3", otter, heron, moth)
    assert await club.standings() == [("Moth", 1, 1), ("Heron", 1, 0), ("Otter", 1, 0)]
    for due in await store.schedule.claim_due(now_ms() + DAY_MS, 1, 9):
        await registry._resume(due.code)
    await send(table, 0, "table.chat", text="Well played")
    await club.site.app.clubs.update(stale, await table.notes.read())
    assert sorted(await club.standings()) == [("Heron", 2, 0), ("Moth", 1, 1), ("Otter", 2, 1)]

    before = [await club.get(part) for part in ("", "/standings", "/archive")]
    await club.site.app.clubs.archive.delete(club.id)
    await back_up(store, file := BytesIO())
    copy = SqliteStore(tmp_path / "copy")
    await restore(copy, registry.catalogue, backup_file.read(file))
    async with edge(tmp_path, club.site.app.settings, [Decree()], store=copy) as restored:
        for due in await copy.schedule.claim_due(now_ms() + DAY_MS, 1, 9):
            await restored.app.registry._resume(due.code)
        there = Club(restored, club.id, [await otter.other_device(restored)])
        assert [await there.get(part) for part in ("", "/standings", "/archive")] == before


@on_sqlite
async def test_a_seat_is_rated_only_if_it_was_adopted_before_the_deal(club, site, clock):
    otter, heron, moth = club.people
    table = await club.lobby(otter)
    code = table.current.code
    early, late = [(await site.api.sit(code, each.name)).token for each in (heron, moth)]
    await heron.do("PUT", f"/api/me/tables/{code}/seat", {"token": early})
    await send(table, 0, "table.start")
    clock.move(1)
    await moth.do("PUT", f"/api/me/tables/{code}/seat", {"token": late})
    await send(table, 0, "declare", scores="1 2 3")
    assert await club.standings() == [("Heron", 1, 0), ("Otter", 1, 0)]
