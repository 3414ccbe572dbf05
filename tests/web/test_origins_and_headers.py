import pytest
from starlette.datastructures import Headers

from longtable.engine import Refusal
from longtable.web.guards.origins import check_origin, origin_of
from longtable.web.guards.proxies import is_trusted
from longtable.web.settings import Settings
from tests.support.edge import LOOPBACK, edge, refusal

CLUB, STRANGER = "https://club.example.org", "https://stranger.example.org"


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Club.Example.org:443/", CLUB),
        ("http://club.example.org:8000", "http://club.example.org:8000"),
        ("http://[::1]:80", "http://[::1]"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        *((bad, None) for bad in ("club.example.org", f"{CLUB}/play", f"{CLUB}:x", "null", "")),
    ],
)
def test_an_origin_is_spelt_as_browsers_spell_it(url, origin):
    assert origin_of(url) == origin


@pytest.mark.parametrize(
    ("origin", "host", "allowed"),
    [
        ("http://192.168.1.20:8000", "192.168.1.20:8000", True),
        ("https://games.example.org", "games.example.org", True),
        ("https://games.example.org", "games.example.org:443", True),
        (CLUB, "games.example.org", True),
        ("http://club.example.org", "games.example.org", False),
        ("http://localhost:9000", "localhost:8000", False),
        ("https://games.example.org.example.net", "games.example.org", False),
        ("null", "games.example.org", False),
    ],
)
def test_only_the_servers_own_and_listed_origins_are_allowed(origin, host, allowed):
    headers = Headers({"origin": origin, "host": host})
    check_origin(headers, ["*"])
    if allowed:
        check_origin(headers, [CLUB])
    else:
        with pytest.raises(Refusal):
            check_origin(headers, [CLUB])


def test_a_proxy_is_known_on_a_dual_stack_listener():
    assert is_trusted("::ffff:127.0.0.1", LOOPBACK)
    assert not is_trusted("::ffff:127.0.0.2", LOOPBACK)


async def test_only_allowed_sites_may_open_sockets_or_change_anything(tmp_path):
    async with edge(tmp_path, Settings(origins=(CLUB,))) as site:
        code = await site.api.create_table("wager")
        for origin in (CLUB, f"http://127.0.0.1:{site.port}"):
            assert (await site.greeting(code, {"origin": origin}))["t"] == "state"
        error = await site.greeting(code, {"origin": STRANGER})
        assert (error["code"], error["final"]) == ("bad_origin", True)

        async def sit(origin):
            path = f"/api/tables/{code}/seats"
            return await site.http.post(path, json={"name": "Otter"}, headers={"origin": origin})

        refused, seated = await sit(STRANGER), await sit(CLUB)
        assert refusal(refused) == (403, "bad_origin")
        assert "access-control-allow-origin" not in refused.headers
        assert (seated.json()["seat"], seated.headers["access-control-allow-origin"]) == (0, CLUB)
        asking = {
            "origin": CLUB,
            "access-control-request-method": "DELETE",
            "access-control-request-headers": "authorization",
        }
        assert (await site.http.options(f"/api/tables/{code}", headers=asking)).status_code == 200


async def test_every_reply_has_the_security_headers(tmp_path, monkeypatch):
    async with edge(tmp_path) as site:
        monkeypatch.setattr(site.app.registry, "listed", lambda: 1 / 0)
        paths = ("/", "/healthz", "/api/games", "/nothing", "/assets/nothing.js", "/api/tables")
        for path in paths:
            response = await site.http.get(path)
            policy = response.headers["content-security-policy"]
            assert policy.startswith("default-src 'none';")
            assert "frame-ancestors 'none'" in policy
            assert "unsafe" not in policy
            assert response.headers["x-content-type-options"] == "nosniff"
        assert refusal(response) == (500, "server_fault")


@pytest.mark.parametrize(
    ("origins", "framers"), [((), "'none'"), (("*",), "'none'"), (("*", CLUB), CLUB)]
)
async def test_only_a_site_that_is_named_may_frame_the_pages(tmp_path, origins, framers):
    async with edge(tmp_path, Settings(origins=origins)) as site:
        headers = (await site.http.get("/")).headers
    assert headers["content-security-policy"].endswith(f"; frame-ancestors {framers}")
    assert headers.get("x-frame-options") == (None if framers == CLUB else "DENY")


@pytest.mark.parametrize(("proxies", "scheme"), [(LOOPBACK, "https"), ((), "http")])
async def test_only_a_proxy_can_say_that_it_is_https(tmp_path, proxies, scheme):
    async with edge(tmp_path, Settings(proxies=proxies)) as site:
        path = f"/api/tables/{await site.api.create_table('wager')}/invite"
        response = await site.http.get(path, headers={"x-forwarded-proto": "https"})
        assert response.json()["url"].startswith(f"{scheme}://")
        assert ("strict-transport-security" in response.headers) == (scheme == "https")
