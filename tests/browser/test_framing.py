"""Longtable in a frame on another site."""

from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.async_api import expect

from tests.browser.chromium import HOST
from tests.browser.phone import PATIENCE_MS
from tests.support.processes import LongtableServer
from tests.support.tutorial import new_game_in


def serve_folder(stack, folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
    Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
    stack.callback(server.shutdown)
    return f"http://localhost:{server.server_port}"


async def test_a_named_site_frames_a_playable_game_and_no_other_does(browser, tmp_path):
    with ExitStack() as stack:
        club, stranger = serve_folder(stack, tmp_path), serve_folder(stack, tmp_path)
        flags = ("--game", new_game_in(tmp_path, "high-card"), "--allow-origin", club)
        site = stack.enter_context(LongtableServer(tmp_path / "site", *flags))
        (tmp_path / "index.html").write_text(
            f'<iframe src="http://{HOST}:{site.port}/" width="360" height="640"></iframe>'
        )
        context = await browser.new_context(reduced_motion="reduce")
        context.set_default_timeout(PATIENCE_MS)
        page, errors = await context.new_page(), []
        page.on("pageerror", errors.append)
        frame = page.frame_locator("iframe")

        await page.goto(club)
        await frame.get_by_role("button", name="Set a table for High Card").click()
        await frame.get_by_label("Your name").fill("Otter")
        for name in ("Sit down", "Add a bot", "Start"):
            await frame.get_by_role("button", name=name).first.click()
        hand = frame.get_by_role("region", name="Your hand").get_by_role("button")
        await hand.first.click()
        await frame.get_by_role("button", name="Bid a card").click()
        await expect(hand).to_have_count(4)
        assert errors == []

        async with page.expect_console_message(lambda said: "frame-ancestors" in said.text):
            await page.goto(stranger)
        await expect(frame.get_by_role("button", name="Set a table")).to_have_count(0)
