"""Codes and links as people pass them on, and what a chat app draws for one."""

import platform
import re
import secrets
from html import unescape

import pytest

from longtable import create_app
from longtable.cli.banner import print_banner
from longtable.tokens import new_code, tidy_code
from longtable_client import Link
from tests.support.edge import coming_from, serving
from tests.support.nodes import WAGER
from tests.support.processes import ROOT


@pytest.fixture
async def site(tmp_path):
    async with serving(create_app(tmp_path, game=WAGER, trusted_proxy="127.0.0.1")) as site:
        yield site


async def preview(site, path, **details):
    page = await site.http.get(path, **details)
    assert page.status_code == 200
    tags = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page.text)
    return {name: unescape(content) for name, content in tags}, page.text


@pytest.mark.parametrize(
    "typed",
    [
        *(" kfm 4tx\n", "KFM-4TX.", "(KFM4TX)", "\u200eKFM\u200b4TX\ufeff", "KFM4TX\u2122"),
        *("\uff2b\uff26\uff2d\uff14\uff34\uff38", "\u043aF\u043c4\u0442\u0445"),
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert tidy_code(typed) == "KFM4TX"


@pytest.mark.parametrize("typed", ["", "KFM4T", "KFM4TXX", "KFM4T\u00c9", "......"])
def test_other_text_is_no_code(typed):
    assert tidy_code(typed) is None


@pytest.mark.parametrize("offensive", ["3KKK74", "BFCK33", "77FVCK", "NGR777", "CNT333", "RX666R"])
def test_an_offensive_code_is_drawn_again_but_an_old_one_still_opens(offensive, monkeypatch):
    draws = iter(f"{offensive}KFM4TX")
    monkeypatch.setattr(secrets, "choice", lambda _: next(draws))
    assert new_code() == "KFM4TX"
    assert tidy_code(offensive) == offensive


@pytest.mark.parametrize(
    "pasted",
    [
        "Come! (https://example.org/games/t/KFM4TX).",
        "<https://example.org/games/t/KFM4TX/tv>",
        "\u200ehttps://example.org/games/t/KFM\u200b4TX?utm_source=chat see you",
        "[our table](https://example.org/games/t/KFM4TX%3E)",
    ],
)
def test_the_python_client_reads_a_link_from_a_chat(pasted):
    assert Link.parse(pasted) == Link("https://example.org/games", "KFM4TX")


async def test_a_preview_shows_the_game_and_nothing_of_the_table(site):
    for game in await site.api.games():
        code = await site.api.create_table(game["id"])
        await site.api.sit(code, "Otter")
        for added in ("", ").", "/", "&utm_source=chat", "?fbclid=1"):
            tags, page = await preview(site, f"/t/{code.lower()}{added}", follow_redirects=True)
            assert tags["title"] == f"Come and play {game['title']}"
            assert code not in page.upper() and "Otter" not in page
        picture = await site.http.get(tags["image"])
        assert picture.headers["content-type"] == "image/jpeg"
        assert (game["id"] in tags["image"]) == (game["id"] != "wager")
    tags, _ = await preview(site, f"/t/{await site.api.watch_id(code)}/tv.")
    assert tags["title"] == f"Watch {game['title']}"
    assert (await site.http.get(f"/t/{code}/radio")).status_code == 404


async def test_previews_are_no_way_to_guess_codes(site):
    code, guesser = await site.api.create_table("wager"), coming_from("203.0.113.9")
    for n in range(64):
        _, wrong = await preview(site, f"/t/A{n:05}", headers=guesser)
    assert (await preview(site, f"/t/{code}", headers=guesser))[1] == wrong


@pytest.mark.parametrize(
    ("kernel", "is_wsl"), [("5.15.167.4-microsoft-standard-WSL2", True), ("6.8.0-generic", False)]
)
def test_serve_points_to_the_manual_under_wsl(kernel, is_wsl, monkeypatch, capsys):
    monkeypatch.setattr(platform, "release", lambda: kernel)
    print_banner(["http://172.30.98.229:8000"], "here")
    assert ('"Under WSL" in docs/hosting.md' in capsys.readouterr().out) == is_wsl
    assert "\n## Under WSL\n" in (ROOT / "docs/hosting.md").read_text()
