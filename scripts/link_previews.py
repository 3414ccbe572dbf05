"""Draw the pictures that chat apps show for a link, from the covers on the built home page."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from longtable_client import Server
from tests.browser.chromium import HOST, chromium
from tests.support.processes import ROOT, LongtableServer

FOLDER = ROOT / "clients/web/public/icons/previews"

# Styles are set as properties, which the page's Content-Security-Policy allows.
_COMPOSE = """([places, title]) => {
    const covers = [...document.querySelectorAll(".cover")];
    const [row, name] = [document.createElement("div"), document.createElement("h1")];
    row.append(...places.map((place) => covers[place]));
    row.style.cssText = "display: flex";
    for (const cover of row.children) cover.style.cssText = "flex: 1; height: 490px; margin: 0";
    name.textContent = title;
    name.style.cssText = "font-size: 84px; line-height: 140px; text-align: center";
    document.body.replaceChildren(row, name);
}"""


async def draw(site: LongtableServer) -> None:
    async with Server(site.url) as server:
        games = await server.games()
    pictures = {game["id"]: ([place], game["title"]) for place, game in enumerate(games)}
    pictures["longtable"] = ([*range(len(games))], "Longtable")
    async with chromium() as browser:
        page = await browser.new_page(viewport={"width": 1200, "height": 630})
        for name, parts in pictures.items():
            await page.goto(f"http://{HOST}:{site.port}", wait_until="networkidle")
            await page.evaluate(_COMPOSE, parts)
            await page.screenshot(path=FOLDER / f"{name}.jpg", quality=80, animations="disabled")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, LongtableServer(Path(folder)) as running:
        asyncio.run(draw(running))
