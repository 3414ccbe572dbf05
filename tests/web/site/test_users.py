"""The users of a site that mounts Longtable."""

import asyncio
from contextlib import asynccontextmanager

import httpx
import pytest
from starlette.applications import Starlette
from starlette.authentication import AuthCredentials, AuthenticationBackend, SimpleUser
from starlette.middleware import Middleware
from starlette.middleware.authentication import AuthenticationMiddleware
from starlette.routing import Mount
from websockets.asyncio.client import connect

from longtable import User, create_app
from longtable.table.identity import fitted_name, tidy_name
from longtable.web.site import users
from longtable_client import Server
from tests.conftest import WAGER
from tests.support.edge import refusal
from tests.support.host_site import hosting, recipes_site
from tests.support.play import RawSocket
from tests.support.waiting import eventually

FRIEND = "https://friend.example.org"


class Browser:
    """Makes the requests that Longtable's pages do."""

    def __init__(self, site, **cookies):
        self.http = httpx.AsyncClient(
            base_url=f"{site.url}/games",
            cookies=cookies,
            headers={"x-longtable-profile": "any", "origin": site.url, "connection": "close"},
            verify=False,
        )

    async def open(self):
        found = (await self.http.get("/api/profiles")).json()["profiles"]
        if found:
            self.http.headers["x-longtable-profile"] = found[0]["id"]
        return found

    async def sit(self, code):
        return (await self.http.post(f"/api/tables/{code}/seats", json={"name": "Al"})).json()

    async def codes(self):
        return [table["code"] for table in (await self.http.get("/api/me/tables")).json()["tables"]]

    async def view(self, code, token):
        headers = {"authorization": f"Bearer {token}"}
        return await self.http.get(f"/api/tables/{code}/view", headers=headers)


class ByCookie(AuthenticationBackend):
    async def authenticate(self, connection):
        name = connection.cookies.get("who")
        return (AuthCredentials(), SimpleUser(name)) if name else None


async def by_authentication(request):
    user = request.user
    return User(f"id-{user.username}", user.username) if user.is_authenticated else None


@asynccontextmanager
async def club(folder, function=by_authentication):
    games = create_app(folder, game=WAGER, signed_in_user=function, allow_origin=FRIEND)
    app = Starlette(
        routes=[Mount("/games", games)],
        middleware=[Middleware(AuthenticationMiddleware, ByCookie())],
        lifespan=games.router.lifespan_context,
    )
    async with hosting(app) as site, Server(f"{site.url}/games") as site.api:
        site.code = await site.api.create_table("wager")
        yield site


@pytest.fixture
async def site(tmp_path):
    async with club(tmp_path) as running:
        yield running


async def seated(site, who="Otter"):
    browser = Browser(site, who=who)
    await browser.open()
    return browser, (await browser.sit(site.code))["token"]


async def test_a_users_seat_follows_them_to_another_device_and_to_nobody_else(site):
    phone, _ = await seated(site)
    laptop, other = Browser(site, who="Otter"), Browser(site, who="Heron")
    (profile,) = await laptop.open()
    assert (profile["name"], profile["site"]) == ("Otter", True)
    assert await phone.open() == [profile] != await other.open()
    assert (await laptop.codes(), await other.codes()) == ([site.code], [])
    seat = (await laptop.http.post(f"/api/me/tables/{site.code}/seat")).json()
    view = await laptop.view(site.code, seat["token"])
    assert view.json()["view"]["you"]["seat"] == 0
    assert "id-Otter" not in view.text
    assert len((await phone.http.get("/api/me")).json()["devices"]) == 2


@pytest.mark.parametrize("next_user", ["", "Heron"], ids=["signing out", "switching user"])
async def test_leaving_the_site_takes_the_seats_out_of_that_browser_only(site, next_user):
    (phone, token), (laptop, kept) = await seated(site), await seated(site)
    async with site_socket(site, token) as socket:
        phone.http.cookies.set("who", next_user)
        asked = await phone.http.post(f"/api/me/tables/{site.code}/seat")
        assert refusal(asked) == (401, "bad_token")
        assert [each["name"] for each in await phone.open()] == [next_user] * bool(next_user)
        while (frame := await socket.receive())["t"] != "error":
            pass
        assert frame["code"] == "bad_token"
    assert refusal(await phone.view(site.code, token)) == (401, "bad_token")
    assert (await laptop.view(site.code, kept)).is_success
    phone.http.cookies.set("who", "Otter")
    await phone.open()
    assert await phone.codes() == [site.code]


@asynccontextmanager
async def site_socket(site, token):
    async with connect(f"ws://127.0.0.1:{site.port}/games/ws/{site.code}") as opened:
        socket = RawSocket(opened)
        assert (await socket.ask({"t": "hello", "token": token}))["t"] == "state"
        yield socket


async def test_a_guest_keeps_a_profile_of_their_own_beside_a_users(site):
    browser = Browser(site)
    assert await browser.open() == []
    await browser.http.post("/api/profiles", json={"name": "Guest"})
    (guest,) = await browser.open()
    await browser.sit(site.code)
    browser.http.cookies.set("who", "Otter")
    assert [each["name"] for each in await browser.open()] == ["Otter", "Guest"]
    assert await browser.codes() == []
    browser.http.cookies.set("who", "")
    assert await browser.open() == [guest]
    assert await browser.codes() == [site.code]


async def test_only_our_own_pages_can_use_the_sites_cookie(site):
    browser, _ = await seated(site)
    for route in ("/api/profiles", "/api/me/tables"):
        for headers in ({"origin": FRIEND}, {"sec-fetch-site": "same-site"}):
            assert refusal(await browser.http.get(route, headers=headers)) == (403, "bad_origin")
    del browser.http.headers["x-longtable-profile"]
    assert await browser.open() == []
    (token,) = (c.value for c in browser.http.cookies.jar if c.name != "who")
    asked = await browser.http.get("/api/me", headers={"authorization": f"Bearer {token}"})
    assert refusal(asked) == (401, "bad_token")


async def test_a_users_profile_has_no_way_in_but_the_site(site):
    browser, _ = await seated(site)
    for route in ("POST /link", "POST /recovery", "PUT ", "DELETE ", "DELETE /devices/any"):
        method, path = route.split(" ")
        answer = await browser.http.request(method, f"/api/me{path}", json={"name": "New"})
        assert refusal(answer) == (403, "site_profile")
    recovered = await browser.http.post("/api/profiles/recover", json={"recovery": ""})
    assert refusal(recovered) == (401, "bad_phrase")


@pytest.mark.parametrize(
    "fault",
    [lambda: 1 / 0, lambda: "Otter", lambda: User(None), lambda: asyncio.Event().wait()],
    ids=["raises", "wrong type", "no id", "hangs"],
)
async def test_a_function_that_fails_is_logged_and_signs_nobody_in_or_out(
    tmp_path, caplog, monkeypatch, fault
):
    faults = []
    async with club(tmp_path, lambda r: faults[0]() if faults else by_authentication(r)) as site:
        browser, token = await seated(site)
        with monkeypatch.context() as patch:
            patch.setattr(users, "TIMEOUT_SECONDS", 0.1)
            faults.append(fault)
            for route in ("/api/profiles", "/api/me/tables"):
                assert refusal(await browser.http.get(route)) == (503, "site_unavailable")
            assert (await browser.view(site.code, token)).is_success
            assert await Browser(site).open() == []
        assert "The signed_in_user function failed." in caplog.text
        faults.clear()
        assert await browser.codes() == [site.code]


async def test_a_profile_takes_the_name_that_the_site_now_gives(tmp_path):
    names = ["Otter"]
    async with club(tmp_path, lambda _: User("7", names[-1])) as site:
        browser = Browser(site)
        (before,) = await browser.open()
        names.append("Sea Otter")
        assert await browser.open() == [{**before, "name": "Sea Otter"}]


@pytest.mark.parametrize(
    ("given", "fitted"),
    [
        (" Zoe\u0308\n\tOtter ", "Zoë Otter"),
        ("a \u202e \x00b\ud800", "a b"),
        ("x" * 23 + " yz", "x" * 23),
        ("\u200b", ""),
    ],
)
def test_any_name_from_a_site_is_one_that_can_sit_or_else_blank(given, fitted):
    assert fitted_name(given) == fitted
    assert not fitted or tidy_name(fitted) == fitted


async def test_the_recipes_site_counts_a_members_game(tmp_path, monkeypatch):
    recipe = recipes_site(tmp_path, monkeypatch)
    async with hosting(recipe.app) as site, Server(f"{site.url}/games") as api:
        browser, code = Browser(site), await api.create_table("genesia")
        await browser.http.post(f"{site.url}/session?member=2")
        await browser.open()
        async with api.connect(code, (await browser.sit(code))["token"]) as player:
            for control in ("add_bot", "add_bot", "start", "abandon"):
                await player.act({"type": f"table.{control}"})
        await eventually(lambda: recipe.results)
        assert "Heron</button> Games played: 1" in (await browser.http.get(site.url)).text
    (ended,) = recipe.results.values()
    assert (ended["ending"], ended["standings"]["teams"]) == ("abandoned", [])
    assert [(s["bot"], s["user"]) for s in ended["seats"] if s["name"] == "Al"] == [(False, "2")]
    assert [s["user"] for s in ended["seats"] if s["bot"]] == [None, None]
