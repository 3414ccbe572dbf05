"""A game's declarations and pictures, as the generic screen fetches them."""

import longtable
from tests.support.edge import serving
from tests.support.processes import ROOT

MEADOW = ROOT / "tests/browser/authors/meadow"


async def test_pictures_are_served_under_a_path_as_pictures_and_nothing_else_is(tmp_path):
    app = longtable.create_app(data=tmp_path, game=[MEADOW])
    async with serving(app, mounted=True) as site:
        screen = (await site.http.get("/api/games/meadow/screen")).json()
        assert screen["pictures"] == "/games/api/games/meadow/files/screen/"
        assert screen["drawn_as"]["à"] == {"kind": "Seat", "label": "À qui ?"}

        folder = screen["pictures"].removeprefix("/games")
        picture = await site.http.get(f"{folder}hare.svg")
        assert picture.content == (MEADOW / "screen/hare.svg").read_bytes()
        assert picture.headers["content-type"].startswith("image/svg+xml")
        assert "sandbox" in picture.headers["content-security-policy"]
        for name in ("missing.svg", "%2e%2e/game.py", "..%2fgame.py"):
            assert (await site.http.get(folder + name)).status_code == 404
