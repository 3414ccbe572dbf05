"""Profiles, their devices and their secrets."""

import gzip
from io import BytesIO

import pytest

from longtable.history.backup import back_up
from longtable.history.restore import restore
from longtable.people import profiles
from longtable.people.phrases import hash_phrase, wrong_phrase
from longtable.push import reminders
from longtable.store import backup_file
from longtable.web.limits import Rate
from longtable.web.routes.people import profiles as profile_routes
from longtable.web.settings import Settings
from longtable_client import Refused
from tests.people.person import Person, act, against_a_bot, on_sqlite
from tests.support.edge import edge, refusal
from tests.support.push import push_service
from tests.support.waiting import eventually

PHRASE = "cable fiscal rival zoo actor naive final wheel"


@pytest.mark.parametrize(
    "typed",
    [
        f"  {PHRASE.upper()}.\r\n",
        PHRASE.replace(" ", "-"),
        PHRASE.replace(" ", ",\u00a0"),
        PHRASE.replace(" ", ""),
        "\n".join(f"{n}. {word.title()}" for n, word in enumerate(PHRASE.split(), 1)),
        f"\ufeff“{PHRASE}”".replace("naive", "naïve").replace("fi", "\ufb01"),
        "".join(chr(ord(c) + 0xFEE0) if c != " " else "\u3000" for c in PHRASE),
    ],
)
def test_a_phrase_is_the_same_however_it_is_typed(typed):
    assert hash_phrase(typed) == hash_phrase(PHRASE) != hash_phrase(PHRASE.replace("zoo", "zone"))


def test_a_wrong_phrase_is_told_its_fault():
    assert "this has 7" in wrong_phrase(PHRASE.removeprefix("cable")).message
    assert "Word 4 " in wrong_phrase(PHRASE.replace("zoo", "zooo")).message
    assert "their order" in wrong_phrase(PHRASE).message


async def test_a_second_device_gets_the_seat_at_a_locked_table_and_signs_the_first_out(site):
    phone = await Person.new(site, "Otter")
    code, old = await against_a_bot(phone, "start", "lock")
    laptop = await phone.other_device()
    new = await laptop.seat(code)
    assert new != old
    async with site.api.connect(code, old) as lost, site.api.connect(code, new) as found:
        assert found.view["you"]["game"]["hand"] == lost.view["you"]["game"]["hand"]
        await laptop.sign_out(phone)
        with pytest.raises(Refused, match="bad_token"):
            await lost.until(lambda _: False)
        await found.act({"type": "table.chat", "text": "Still here"})
    with pytest.raises(Refused, match="bad_token"):
        await site.api.view(code, old)
    assert refusal(await phone.ask("POST", f"/api/me/tables/{code}/seat")) == (401, "bad_token")


@pytest.mark.parametrize("store_kind", ["redis"])
async def test_signing_out_closes_a_socket_on_another_server(site, open_store, tmp_path):
    phone = await Person.new(site, "Otter")
    code, token = await against_a_bot(phone, "start")
    async with (
        edge(tmp_path, store=await open_store()) as other,
        site.api.connect(code, token) as lost,
    ):
        laptop = await phone.other_device(other)
        await act(site, code, await laptop.seat(code), "table.lock")
        await laptop.sign_out(phone)
        with pytest.raises(Refused, match="bad_token"):
            await lost.until(lambda _: False)


@on_sqlite
async def test_a_link_adds_one_device_within_its_time(site, monkeypatch):
    otter = await Person.new(site, "Otter")

    async def join(link):
        return await site.http.post("/api/profiles/join", json={"link": link["link"]})

    first, second = [await otter.do("POST", "/api/me/link") for _ in range(2)]
    assert second["url"].endswith(f"/profile#link={second['link']}")
    assert refusal(await join(first)) == (401, "bad_link")
    assert (await join(second)).json()["id"] == otter.id
    assert refusal(await join(second)) == (401, "bad_link")
    monkeypatch.setattr(profiles, "LINK_MS", 0)
    assert refusal(await join(await otter.do("POST", "/api/me/link"))) == (401, "bad_link")
    assert len((await otter.do("GET", "/api/me"))["devices"]) == 2


@on_sqlite
async def test_a_new_phrase_ends_the_old_and_deleting_ends_everything(site, store):
    otter = await Person.new(site, "Otter")
    code, token = await against_a_bot(otter, "start")
    phrases = [otter.recovery, (await otter.do("POST", "/api/me/recovery"))["recovery"]]

    async def recovered():
        route = "/api/profiles/recover"
        return [(await site.http.post(route, json={"recovery": p})).status_code for p in phrases]

    assert await recovered() == [401, 200]
    await back_up(store, older := BytesIO())
    await otter.do("DELETE", "/api/me")
    assert await recovered() == [401, 401]
    assert refusal(await otter.ask("GET", "/api/me/tables")) == (401, "bad_token")
    with pytest.raises(Refused, match="bad_token"):
        await site.api.view(code, token)
    await (await site.app.registry.table(code)).project()
    (left,) = [name async for name in store.documents.collections()]
    assert [each.body for each in await store.documents.page(left, 9)] == [b""]

    await restore(store, site.app.registry.catalogue, backup_file.read(older))
    assert await recovered() == [401, 401]
    assert await store.documents.page(f"{left}/tables", 9) == []


@on_sqlite
async def test_a_device_that_is_pushed_out_loses_its_socket_even_at_a_finished_game(
    site, monkeypatch
):
    for module in (profiles, profile_routes):
        monkeypatch.setattr(module, "MOST_DEVICES", 1)
    otter = await Person.new(site, "Otter")
    code, token = await against_a_bot(otter, "start", "abandon")
    assert await otter.lines() == [(code, "finished", None)]
    async with site.api.connect(code, token) as lost:
        await otter.other_device()
        with pytest.raises(Refused, match="bad_token"):
            await lost.until(lambda _: False)


@on_sqlite
async def test_no_secret_is_stored_logged_exported_or_shown(site, store, caplog):
    otter = await Person.new(site, "Otter")
    code, token = await against_a_bot(otter, "start", "abandon")
    link = (await otter.do("POST", "/api/me/link"))["link"]
    await back_up(store, file := BytesIO())
    stored = gzip.decompress(file.getvalue()).decode() + caplog.text
    assert otter.id in stored
    for secret in (otter.token[21:], link[21:], token, otter.recovery):
        assert secret not in stored
    for part in ("log", "view", "summary"):
        shown = await site.http.get(f"/api/tables/{code}/{part}")
        assert "Otter" in shown.text
        assert otter.id not in shown.text


async def test_guesses_are_limited_change_nothing_and_lock_no_device_out(tmp_path):
    async with edge(tmp_path, wrong_secrets=Rate(3, 0.01)) as site:
        otter, code = await Person.new(site, "Otter"), await site.api.create_table("wager")
        await otter.other_device()
        guesses = [
            (f"/api/tables/{code}/seats", {"name": "Heron", "profile": otter.token[:-1]}),
            ("/api/profiles/recover", {"recovery": PHRASE}),
            ("/api/profiles/join", {"link": "{ }"}),
        ]
        for status in (401, 429):
            for route, body in guesses:
                assert refusal(await site.http.post(route, json=body))[0] == status
        assert (await site.api.view(code))[1]["table"]["seats"] == []
        assert len((await otter.do("GET", "/api/me"))["devices"]) == 2


async def test_a_cookie_works_under_a_path_and_only_for_our_own_pages(tmp_path):
    friend = "https://friend.example"
    async with edge(tmp_path, Settings(origins=(friend,)), mounted=True) as site:
        http, own = site.http, {"x-longtable-profile": "new"}
        assert "set-cookie" not in (await http.post("/api/profiles", json={"name": "A"})).headers
        made = await http.post("/api/profiles", json={"name": "Otter"}, headers=own)
        flags = set(made.headers["set-cookie"].split("; ")[1:])
        assert flags == {"HttpOnly", "Max-Age=34560000", "Path=/games/api", "SameSite=strict"}
        own = {"x-longtable-profile": (id := made.json()["id"])}
        listed = await http.get("/api/profiles", headers=own)
        assert listed.json() == {"profiles": [{"id": id, "name": "Otter"}]}
        assert refusal(await http.delete("/api/me")) == (401, "bad_token")
        for other in ({"origin": friend}, {"sec-fetch-site": "same-site"}):
            assert refusal(await http.delete("/api/me", headers=own | other)) == (403, "bad_origin")
        asked = {"access-control-request-method": "GET", "origin": friend}
        asked["access-control-request-headers"] = "x-longtable-profile"
        assert (await http.options("/api/me", headers=asked)).status_code == 400
        assert (await http.delete("/api/me", headers=own)).is_success
        assert not http.cookies


async def test_a_signed_out_device_gets_no_more_pushes(tmp_path, monkeypatch):
    monkeypatch.setattr(reminders, "POLL_SECONDS", 0.01)
    async with push_service() as service, edge(tmp_path, service.settings) as site:
        phone = await Person.new(site, "Otter")
        code, token = await against_a_bot(phone)
        laptop, devices = await phone.other_device(), [service.new_device() for _ in range(2)]
        for device, own in zip(devices, (token, await laptop.seat(code)), strict=True):
            headers = {"authorization": f"Bearer {own}"}
            route = f"/api/tables/{code}/push"
            assert (
                await site.http.put(route, json=device.subscription, headers=headers)
            ).is_success
        await phone.sign_out(laptop)
        await act(site, code, token, "table.start")
        await eventually(lambda: site.app.reminders.deliveries)
        await site.app.reminders.close(5)
        assert site.app.reminders.deliveries.total() == 1


async def test_the_python_client_finds_a_profiles_seats_on_another_device(api):
    first = await api.create_profile("Otter")
    codes = [await api.create_table("wager") for _ in range(2)]
    for code in codes:
        await api.sit(code, "Otter", profile=first.token)
    second = (await api.recover_profile(first.recovery)).token
    assert [table["code"] async for table in api.my_tables(second, "otter")] == codes[::-1]
    seat = await api.my_seat(codes[0], second)
    assert (await api.view(seat.code, seat.token))[1]["you"]["seat"] == seat.number == 0
