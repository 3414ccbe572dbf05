"""A private server: who may make tables, and what a wrong password does."""

import unicodedata
from urllib.parse import quote

import httpx
import pytest

from longtable import create_app
from longtable.web.settings import BadSetting
from longtable_client import Refused, Server
from tests.support import processes
from tests.support.edge import coming_from, refusal, serving
from tests.support.nodes import WAGER
from tests.support.processes import LongtableServer

PASSWORD = "café 100%41"
HEADER = "x-longtable-password"
TABLE = {"game": "wager"}
NEEDED = (401, "password_needed")


def private(folder, password=PASSWORD, mounted=False, **settings):
    app = create_app(folder, game=WAGER, password=password, trusted_proxy="127.0.0.1", **settings)
    return serving(app, mounted)


@pytest.fixture
async def site(tmp_path):
    async with private(tmp_path) as site:
        yield site


async def stored(site):
    return [code async for code in site.app.registry.store.tables.codes()]


@pytest.mark.parametrize("headers", [{}, {HEADER: "cafe"}, {"cookie": "longtable_password=00"}])
async def test_a_stranger_can_make_no_table(site, headers):
    for path in ("/api/tables", "/api/imports", "/api/tables/KFM4TX/forks"):
        assert refusal(await site.http.post(path, json=TABLE, headers=headers)) == NEEDED
    assert await stored(site) == []


async def test_the_header_may_be_spelled_as_any_client_would(site):
    decomposed = unicodedata.normalize("NFD", PASSWORD).encode()
    for sent in (PASSWORD.encode(), PASSWORD.encode("latin-1"), quote(PASSWORD), decomposed):
        made = await site.http.post("/api/tables", json=TABLE, headers={HEADER: sent})
        assert made.status_code == 200


async def test_a_guest_needs_no_password_and_a_stranger_finds_no_table(site):
    async with Server(site.api.url, password=PASSWORD) as owner:
        code = await owner.create_table("wager", {"bot_seconds": 0})
    guest = await site.api.sit(code, "Otter")
    async with site.api.connect(code, guest.token) as table:
        await table.act({"type": "table.list"})
        listed = await site.http.get("/api/tables", headers={HEADER: quote(PASSWORD)})
        assert [each["code"] for each in listed.json()["tables"]] == [code]
        assert (await site.http.get("/api/tables")).json() == {"tables": []}
        for control in ("add_bot", "start", "abandon"):
            await table.act({"type": f"table.{control}"})
    assert await site.api.rematch(code, guest.token) != code
    assert await site.api.fork(code, 2, guest.token) != code
    with pytest.raises(Refused, match="password_needed"):
        await site.api.fork(code, 2, "no seat's token")


async def test_guessing_is_limited_but_locks_out_no_browser_or_other_address(site):
    async def make(address, password):
        headers = coming_from(address) | ({HEADER: quote(password)} if password else {})
        return await site.http.post("/api/tables", json=TABLE, headers=headers)

    await site.http.post("/api/password", json={"password": PASSWORD})
    answers = [refusal(await make("203.0.113.1", f"guess {n}")) for n in range(31)]
    assert answers == [NEEDED] * 30 + [(429, "rate_limited")]
    assert refusal(await make("203.0.113.1", PASSWORD)) == (429, "rate_limited")
    assert (await make("203.0.113.1", None)).status_code == 200
    assert (await make("203.0.113.2", PASSWORD)).status_code == 200
    assert site.app.admission.rejections["wrong_passwords"] == 2


async def test_a_cookie_outlives_a_restart_but_not_a_change_of_password(tmp_path):
    async with private(tmp_path, mounted=True, allow_origin="*") as site:
        wrong = await site.http.post("/api/password", json={"password": "cafe"})
        assert refusal(wrong) == NEEDED and "set-cookie" not in wrong.headers
        given = await site.http.post("/api/password", json={"password": f"{PASSWORD} "})
        cookie, *attributes = given.headers["set-cookie"].split("; ")
        assert {"HttpOnly", "SameSite=strict", "Path=/games/api"} <= set(attributes)
        other_site = {"origin": "http://127.0.0.1:1"}
        borrowed = await site.http.post("/api/tables", json=TABLE, headers=other_site)
        assert refusal(borrowed) == (403, "bad_origin")
    for password, status in ((PASSWORD, 200), ("another", 401)):
        async with private(tmp_path, password) as site:
            made = await site.http.post("/api/tables", json=TABLE, headers={"cookie": cookie})
            assert made.status_code == status


@pytest.mark.parametrize("password", ["", "  ", "x" * 257])
def test_a_blank_or_endless_password_is_refused_at_the_start(password):
    with pytest.raises(BadSetting, match="--password"):
        create_app(password=password)


async def test_serve_reads_it_from_the_environment_and_writes_it_nowhere(tmp_path, monkeypatch):
    secret = "пароль-合言葉"
    environment = processes.clean_environment(LONGTABLE_PASSWORD=secret)
    monkeypatch.setattr(processes, "clean_environment", lambda: environment)
    with LongtableServer(tmp_path, "--game", WAGER, "--log-level", "info") as node:
        async with httpx.AsyncClient(base_url=node.url) as browser:
            assert refusal(await browser.post("/api/tables", json=TABLE)) == NEEDED
            await browser.post("/api/password", json={"password": secret})
            assert (await browser.post("/api/tables", json=TABLE)).status_code == 200
        async with Server(node.url, password=secret) as program:
            await program.create_table("wager")
    written = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"wager" in written
    for spelling in (secret, quote(secret)):
        assert spelling.encode() not in written + node.output.encode()


async def test_the_cookie_is_secure_when_a_proxy_has_ended_https(site):
    page = {"origin": f"https://127.0.0.1:{site.port}"}
    reply = await site.http.post("/api/password", json={"password": PASSWORD}, headers=page)
    assert "; Secure" in reply.headers["set-cookie"]
