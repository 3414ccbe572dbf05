"""How long `longtable dev` takes from a save to the last seat's screen."""

import argparse
import asyncio
import statistics
import time
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from longtable.cli.new_game import new_game
from tests.browser.chromium import chromium
from tests.support.dev import DevServer, edit

_SCREEN = "export default () => ({ Board: ({ view }) => `${view.game.edition}, save 0` });"
_SHOWS = """(words) => Array.from(frames).every(
    (frame) => frame.document.body?.textContent.toLowerCase().includes(words))"""


async def measure(scratch: Path, seats: int, saves: int) -> None:
    with redirect_stdout(None):
        new_game(str(folder := scratch / "bids"))
    game = folder / "game.py"
    edit(game, "2, 5", "2, 12")
    edit(game, "range(1, 10)", "range(1, 16)")
    edit(game, '"scores": state.scores', '"edition": "save 0", "scores": state.scores')
    (script := folder / "screen.js").write_text(_SCREEN)
    with DevServer(scratch, folder) as server:
        async with chromium() as browser, httpx.AsyncClient(base_url=server.url) as http:
            await http.post("/dev/api/deal", json={"seats": seats, "seed": "1"})
            for _ in range(4 * seats):
                await http.post("/dev/api/bot", json={})
            page = await browser.new_page(viewport={"width": 1280, "height": 720})
            await page.goto(f"http://localhost:{server.port}/dev")
            for file, first in ((game, 1), (script, 101)):
                seconds, words = [], "save 0"
                for number in range(first, first + saves):
                    await asyncio.sleep(1)
                    began = time.perf_counter()
                    edit(file, words, words := f"save {number}")
                    await page.wait_for_function(_SHOWS, arg=words, polling=10)
                    seconds.append(time.perf_counter() - began)
                middle, worst = statistics.median(seconds), max(seconds)
                print(f"{seats} seats, {file.name}: median {middle:.2f} s, slowest {worst:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saves", type=int, default=10, help="of each file, up to 100")
    arguments = parser.parse_args()
    for count in (2, 12):
        with TemporaryDirectory() as temporary:
            asyncio.run(measure(Path(temporary), count, arguments.saves))
