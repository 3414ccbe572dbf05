"""Who is in a club, and who may change it."""

import asyncio
from io import BytesIO

from longtable.clubs import club as rules
from longtable.clubs import directory
from longtable.history.backup import back_up
from longtable.history.restore import restore
from longtable.store import backup_file
from longtable.store.documents import scan
from longtable.web.limits import Rate
from longtable.web.settings import Settings, password_hash
from tests.clubs.decree import Decree
from tests.clubs.members import Club
from tests.people.person import Person, on_sqlite
from tests.support.edge import edge, refusal


async def documents_of(store):
    names = sorted({name async for name in store.documents.collections()})
    return [(name, page) for name in names async for page in scan(store.documents, name)]


async def roles(club, by=None):
    return [(m["name"], m["organiser"]) for m in (await club.get(by=by))["members"]]


async def test_an_invitation_is_stable_stored_as_a_hash_and_refused_once_revoked(club, site, store):
    (otter, heron, moth), vole = club.people, await Person.new(site, "Vole")
    ours, herons = await club.invitation(), await club.invitation(heron)
    assert ours == await club.invitation() != herons
    assert ours["invitation"].partition(".")[2] not in str(await documents_of(store))
    assert (await site.http.post("/api/clubs/preview", json=herons)).json()["name"] == "Burrow"
    await moth.do("POST", "/api/clubs/join", herons)
    assert len(await roles(club)) == 3

    await heron.do("DELETE", await club.member(heron))
    assert refusal(await vole.ask("POST", "/api/clubs/join", herons)) == (401, "bad_invitation")
    await otter.do("DELETE", await club.member(moth))
    before = await documents_of(store)
    for wrong in (ours["invitation"], f"{club.id}.{'a' * 43}", f"{'0' * 16}.{'a' * 43}", "", "{ }"):
        answer = await moth.ask("POST", "/api/clubs/join", {"invitation": wrong})
        assert refusal(answer) == (401, "bad_invitation")
    assert await documents_of(store) == before
    assert await moth.do("GET", "/api/me/clubs") == {"clubs": []}
    await club.admit(await Person.new(site, "otter"))
    assert await roles(club) == [("Otter", True), ("otter (2)", False)]


async def test_wrong_invitations_and_new_tables_are_limited_but_no_guest_is_locked_out(tmp_path):
    async with edge(
        tmp_path, games=[Decree()], wrong_secrets=Rate(2, 0.01), tables=Rate(1, 0.01)
    ) as site:
        club = await Club.of(site, "Otter")
        guess = {"invitation": f"{club.id}.{'a' * 43}"}
        answers = [await site.http.post("/api/clubs/preview", json=guess) for _ in range(3)]
        assert [answer.status_code for answer in answers] == [401, 401, 429]
        await club.admit(await Person.new(site, "Heron"))
        await club.lobby()
        another = await club.people[0].ask("POST", club.route("/tables"), {"game": "decree"})
        assert refusal(another) == (429, "rate_limited")


@on_sqlite
async def test_a_stranger_can_do_nothing_and_a_member_only_play_and_invite(club, site, store):
    (otter, heron, _), vole = club.people, await Person.new(site, "Vole")
    code = (await club.lobby()).current.code
    organisers_only = [
        ("PUT", club.route(), {"name": "Mine"}),
        ("DELETE", club.route(), None),
        ("DELETE", club.route("/invitation"), None),
        ("DELETE", await club.member(otter), None),
        ("PUT", await club.member(heron), {"organiser": True}),
        ("PUT", club.route("/webhook"), {"url": "x"}),
        ("DELETE", club.route("/webhook"), None),
        ("DELETE", club.route(f"/tables/{code}"), None),
    ]
    members_only = [
        *(("GET", club.route(part), None) for part in ("", "/tables", "/archive", "/standings")),
        ("POST", club.route("/invitation"), None),
        ("POST", club.route("/tables"), {"game": "decree"}),
    ]
    before = await documents_of(store)
    for request in organisers_only:
        assert refusal(await heron.ask(*request)) == (403, "not_organiser")
    for request in (*organisers_only, *members_only):
        assert refusal(await vole.ask(*request)) == (404, "unknown_club")
    assert await documents_of(store) == before
    for request in members_only:
        assert otter.id not in str(await heron.do(*request))
    for name in (" ", "x" * 41, "a\u202eb"):
        assert refusal(await otter.ask("PUT", club.route(), {"name": name})) == (400, "bad_name")


@on_sqlite
async def test_a_club_always_has_an_organiser_and_goes_with_its_last_member(club, store):
    otter, heron, moth = club.people
    await club.play("2 1", otter, heron)
    stepping_down = await otter.ask("PUT", await club.member(otter), {"organiser": False})
    assert refusal(stepping_down) == (409, "last_organiser")
    await otter.do("DELETE", "/api/me")
    assert await roles(club, moth) == [("Heron", True), ("Moth", False)]
    await back_up(store, older := BytesIO())
    for person in (heron, moth):
        await person.do("DELETE", await club.member(person))
    assert await store.documents.page(f"club/{club.id}/tables", 1) == []
    await restore(store, club.site.app.registry.catalogue, backup_file.read(older))
    assert await heron.do("GET", "/api/me/clubs") == {"clubs": []}
    assert await store.documents.page(f"club/{club.id}/tables", 1) == []


@on_sqlite
async def test_a_member_can_take_over_when_the_organisers_have_long_been_away(club, clock):
    _, heron, moth = club.people
    taking_over = "PUT", await club.member(moth), {"organiser": True}
    clock.move(89 * 86_400)
    assert refusal(await moth.ask(*taking_over)) == (403, "not_organiser")
    clock.move(2 * 86_400)
    assert refusal(await heron.ask(*taking_over)) == (403, "not_organiser")
    assert not (await moth.do(*taking_over))["unattended"]


async def test_a_race_for_the_last_place_admits_one_and_a_profile_has_only_so_many_clubs(
    club, site, monkeypatch
):
    monkeypatch.setattr(rules, "MOST_MEMBERS", 4)
    monkeypatch.setattr(directory, "MOST_CLUBS", 1)
    invitation, racers = await club.invitation(), [await Person.new(site, n) for n in "ABCD"]
    answers = await asyncio.gather(*(r.ask("POST", "/api/clubs/join", invitation) for r in racers))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    another = await club.people[0].ask("POST", "/api/clubs", {"name": "Holt"})
    assert refusal(another) == (409, "too_many_clubs")


async def test_a_private_server_asks_its_password_for_clubs_and_tables_but_not_to_join(tmp_path):
    settings = Settings(password_hash=password_hash("sesame"))
    async with edge(tmp_path, settings, [Decree()]) as site:
        site.http.headers["x-longtable-password"] = "sesame"
        club = await Club.of(site, "Otter")
        del site.http.headers["x-longtable-password"]
        await club.admit(heron := await Person.new(site, "Heron"))
        for route in ("/api/clubs", club.route("/tables")):
            asked = {"name": "Holt", "game": "decree"}
            assert refusal(await heron.ask("POST", route, asked)) == (401, "password_needed")
