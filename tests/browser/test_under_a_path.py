"""A game played in a browser when Longtable is not at the root of its site."""

import json
import re
import shutil
from contextlib import contextmanager

import httpx
import pytest
from playwright.async_api import expect

import longtable
from tests.browser.chromium import HOST
from tests.support.caddy import CADDYFILE, Caddy
from tests.support.edge import serving
from tests.support.processes import ROOT, LongtableServer, free_port

OWN_SCREEN = "export default () => ({ Board: () => 'A board of my own' });"


def caddy_at_games(folder, port, node, strip):
    """With `strip`, it removes /games before passing a request on."""
    rewrite = "uri strip_prefix /games\n" if strip else ""
    caddy = Caddy(folder, [node], CADDYFILE.replace("reverse_proxy", f"{rewrite}reverse_proxy"))
    caddy.port, caddy.url = port, f"http://127.0.0.1:{port}/games"
    return caddy


@pytest.fixture
def game(tmp_path):
    """Picnic, with a screen of its own."""
    folder = tmp_path / "picnic"
    folder.mkdir()
    shutil.copy(ROOT / "tests/browser/picnic.py", folder / "game.py")
    (folder / "screen.js").write_text(OWN_SCREEN)
    return folder / "game.py"


@contextmanager
def only_requests_under_the_path(*phones):
    asked = []
    for phone in phones:
        phone.page.on("request", lambda request: asked.append(request.url))
        phone.page.on("websocket", lambda socket: asked.append(socket.url))
    yield
    assert any("/games/ws/" in url for url in asked)
    assert [url for url in asked if not re.match(r"\w+://[^/]+/games(/|$)|data:", url)] == []


async def play_under_the_path(new_phone, server):
    site = f"http://{HOST}:{server.port}/games"
    otter, heron = await new_phone("Otter", server), await new_phone("Heron", server)
    with only_requests_under_the_path(otter, heron):
        await otter.page.goto(site)
        await otter.tap("Set a table for Picnic")
        await otter.sit()
        code = otter.page.url.removeprefix(f"{site}/t/")
        qr_code = otter.page.locator("img[src$='invite.svg']")
        await expect(qr_code).not_to_have_js_property("naturalWidth", 0)
        invite = await otter.page.evaluate(
            "async (src) => (await fetch(src.replace('.svg', ''))).json()",
            await qr_code.get_attribute("src"),
        )
        assert invite == {"url": f"{site}/t/{code}"}
        await heron.page.goto(invite["url"])
        await heron.sit()
        await otter.tap("Start the game")
        await expect(heron.page.get_by_text("A board of my own")).to_be_visible()

        # Heron's seat is now stored as a server at the root of this site would have left it.
        await heron.page.evaluate(
            """() => {
                localStorage["longtable.seats"] = localStorage["longtable/games:seats"];
                delete localStorage["longtable/games:seats"];
            }"""
        )
        sent = []
        heron.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
        await heron.page.reload()
        await heron.is_told("Waiting for Otter")
        assert json.loads(sent[0])["token"]
        await otter.tap("Old oak", "High", "River", "Raise Boats", "Pie", "Pear", "Cheese")
        await otter.page.get_by_label("Toast").fill("Hello")
        await otter.page.locator("footer").get_by_role("button", name="Plan the picnic").tap()
        await heron.is_told("Otter wins")

        link = await otter.page.locator("link[rel=manifest]").get_attribute("href")
        manifest = await otter.page.evaluate("async (url) => (await fetch(url)).text()", link)
        paths = [
            json.loads(manifest)["start_url"],
            *(i["src"] for i in json.loads(manifest)["icons"]),
        ]
        found = await otter.page.evaluate(
            """([link, paths]) => Promise.all(paths.map(async (path) =>
                (await fetch(new URL(path, new URL(link, location)))).ok))""",
            [link, paths],
        )
        assert all(found)
        await heron.page.get_by_role("link", name="Replay").tap()
        await expect(heron.page).to_have_url(re.compile(f"^{site}/t/{code}/replay"))
        await heron.page.reload()
        await expect(heron.page.get_by_role("slider")).to_be_visible()
    for phone in (otter, heron):
        await phone.page.close()


async def test_mounted_in_another_app_under_stock_uvicorn(new_phone, game, tmp_path):
    app = longtable.create_app(data=tmp_path / "data", game=game)
    async with serving(app, mounted=True) as server:
        await play_under_the_path(new_phone, server)


@pytest.mark.parametrize("strip", [False, True], ids=["path kept", "path stripped"])
async def test_behind_caddy(new_phone, game, tmp_path, strip):
    port = free_port()
    flags = ["--public-url", f"http://{HOST}:{port}/games", "--trusted-proxy", "127.0.0.1"]
    with (
        LongtableServer(tmp_path / "node", "--game", game, *flags) as node,
        caddy_at_games(tmp_path / "caddy", port, node, strip) as caddy,
    ):
        await play_under_the_path(new_phone, caddy)
        async with httpx.AsyncClient(verify=False) as http:
            assert (await http.get(f"{caddy.url}/metrics")).status_code == 404
            assert (await http.get(f"{node.url}/games/metrics")).status_code == 200
