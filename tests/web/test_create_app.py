"""`longtable.create_app`: its settings, and serving under a path."""

import inspect
import subprocess
import sys

import httpx
import pytest
from starlette.applications import Starlette
from starlette.routing import Mount

import longtable
from longtable.cli.serve import serve
from longtable_client import Server, join
from tests.conftest import WAGER
from tests.support.edge import edge, refusal, serving
from tests.support.play import party

OF_THE_PROCESS = {"host", "port", "drain_seconds", "log_format", "log_level"}


def test_every_flag_of_serve_that_is_not_about_the_process_is_a_keyword():
    flags = inspect.signature(serve).parameters.keys()
    assert flags - inspect.signature(longtable.create_app).parameters.keys() == OF_THE_PROCESS


def test_importing_the_engine_loads_no_server():
    program = "import sys, longtable.engine; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "longtable.engine" in loaded
    assert not {"starlette", "uvicorn", "longtable.web", "longtable.store"} & set(loaded)


@pytest.mark.parametrize(
    ("keyword", "value", "words"),
    [
        ("public_url", "example.org/games", "must look like"),
        ("public_url", "https://example.org/games?x=1", "must look like"),
        ("public_url", "https://example.org/a/../b", "must look like"),
        ("public_url", 'https://example.org/"games', "must look like"),
        ("public_url", "https://example.org/api/games", "Longtable uses itself"),
        ("allow_origin", "https://example.org/club", "with no path"),
        ("trusted_proxy", ["10.0.0.1", "proxy.example.org"], "not proxy.example.org"),
        ("keep_finished", 0, "above 0"),
        ("max_tables", 0, "above 0"),
        ("rate_limits", "no", "on or off"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_stored(tmp_path, keyword, value, words):
    with pytest.raises(ValueError, match=words):
        longtable.create_app(data=tmp_path, **{keyword: value})
    assert not list(tmp_path.iterdir())


async def test_a_mounted_app_plays_a_game_and_keeps_it_across_a_restart(tmp_path):
    app = longtable.create_app(data=str(tmp_path), game=str(WAGER))
    async with serving(app, mounted=True) as site, party(site.api) as group:
        await group.finish()
        link = (await site.http.get(f"/api/tables/{group.code}/invite")).json()["url"]
        assert link == f"http://127.0.0.1:{site.port}/games/t/{group.code}"
        async with join(f"{link}/watch") as spectator:
            assert spectator.view["table"]["status"] == "finished"
        assert (await site.http.get("/api/openapi.json")).json()["servers"] == [{"url": "/games"}]
    async with serving(app, mounted=True) as site:
        assert (await site.api.view(group.code))[0] == group.players[0].seq


async def test_the_guards_hold_under_a_mount(tmp_path):
    stranger = {"origin": "https://stranger.example.org"}
    async with edge(tmp_path, mounted=True) as site:
        code = await site.api.create_table("wager")
        assert refusal(await site.http.post("/api/tables", headers=stranger)) == (403, "bad_origin")
        assert (await site.greeting(code, stranger))["code"] == "bad_origin"
        assert (await site.http.get("/", headers={"x-long": "a" * 33_000})).status_code == 400
        assert 'replies_total{status="403"} 1' in (await site.http.get("/metrics")).text


@pytest.mark.parametrize("mounted", [False, True])
async def test_a_public_path_works_whether_or_not_the_proxy_strips_it(tmp_path, mounted):
    public = "https://example.org/club/games"
    app = longtable.create_app(data=tmp_path, game=[WAGER], public_url=f"{public}/")
    async with serving(app, mounted) as site:
        for path in ("", "/club/games"):
            async with Server(site.api.url + path) as api, party(api, start=False) as group:
                invite = await site.http.get(f"{path}/api/tables/{group.code}/invite")
                assert invite.json() == {"url": f"{public}/t/{group.code}"}
            greeting = await site.greeting(group.code, {"origin": "https://example.org"})
            assert greeting["t"] == "state"
            described = await site.http.get(f"{path}/api/openapi.json")
            assert described.json()["servers"] == [{"url": "/club/games"}]
        assert (await site.http.get("/club/games")).headers["location"].endswith("/club/games/")


async def test_mounting_without_the_lifespan_says_what_is_missing(tmp_path):
    outer = Starlette(routes=[Mount("/games", longtable.create_app(data=tmp_path))])
    async with httpx.AsyncClient(transport=httpx.ASGITransport(outer)) as http:
        with pytest.raises(RuntimeError, match="must run its lifespan"):
            await http.get("http://in-process/games/api/games")
