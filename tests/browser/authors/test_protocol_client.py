"""The manual's two programs, run as they are printed against a real server."""

import asyncio
import json
import re
import sys

import httpx
from playwright.async_api import expect

from longtable.web.settings import Settings
from tests.browser.chromium import HOST
from tests.browser.picnic import Picnic
from tests.support.edge import edge
from tests.support.processes import ROOT

MANUAL = (ROOT / "docs/browser-client.md").read_text()
WS = (ROOT / "clients/web/node_modules/ws/wrapper.mjs").as_uri()


def example(heading, url):
    section = MANUAL.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    (program,) = re.findall(r"```(?:html|js)\n(.*?)```", section, re.S)
    return program.replace("http://127.0.0.1:8000", url)


async def test_node_plays_a_whole_game(site, tmp_path):
    async with httpx.AsyncClient(verify=False) as http:
        (tmp_path / "longtable.mjs").write_text((await http.get(f"{site.url}/longtable.js")).text)
    program = example("In Node", site.url).replace(
        f'"{site.url}"', f'"{site.url}", {{ WebSocket }}'
    )
    (tmp_path / "play.mjs").write_text(f'import WebSocket from "{WS}";\n{program}')
    node = [sys.executable, ROOT / "scripts/web.py", "exec", "node", "play.mjs"]
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.PIPE}
    playing = await asyncio.create_subprocess_exec(*node, cwd=tmp_path, **pipes)
    printed, complaints = await playing.communicate()
    assert (playing.returncode, complaints) == (0, b"")
    winners = json.loads(printed.splitlines()[-1])
    assert winners and set(winners) <= {0, 1, 2}


async def test_another_sites_page_follows_a_table_if_it_is_allowed(browser, tmp_path):
    club = await asyncio.start_server(lambda *ends: serve_page(*ends), "127.0.0.1", 0)
    port = club.sockets[0].getsockname()[1]

    async def serve_page(reader, writer):
        if await reader.read(1 << 16):
            writer.write(f"HTTP/1.0 200 OK\r\ncontent-type: text/html\r\n\r\n{board}".encode())
        writer.close()

    allowed, stranger = f"http://{HOST}:{port}", f"http://localhost:{port}"
    async with club, edge(tmp_path, Settings(origins=(allowed,)), [Picnic()]) as server:
        url = f"http://{HOST}:{server.port}"
        board = example("In a page", url)
        code = await server.api.create_table("picnic")
        page = await browser.new_page()
        await page.goto(f"{allowed}/?{code}")
        token = await page.evaluate(
            """async ([url, code]) => {
                const { Server } = await import(`${url}/longtable.js`);
                return (await new Server(url).sit(code, { name: "Otter" })).token;
            }""",
            [url, code],
        )
        async with server.api.connect(code, token) as otter:
            await otter.act({"type": "table.add_bot"})
            await otter.act({"type": "table.start"})
        await expect(page.locator("#waiting")).to_have_text("Waiting for Otter")

        await page.goto(f"{stranger}/?{code}")
        why = await page.evaluate(
            """async ([url, code]) => {
                const { Server } = await import(`${url}/longtable.js`);
                return new Server(url).connect(code).until().catch((error) => error.code);
            }""",
            [url, code],
        )
        assert why == "bad_origin"
        await page.context.close()
