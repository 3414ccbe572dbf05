"""A server that says "not now" is waited out, and the page says why."""

from playwright.async_api import expect

from tests.browser.picnic import Picnic
from tests.support.edge import edge

TOO_BUSY = {"code": "overloaded", "message": "The server is too busy just now."}


async def test_a_page_that_is_turned_away_gets_in_by_itself(new_phone, tmp_path):
    async with edge(tmp_path, games=[Picnic()], sockets=1) as server:
        code = await server.api.create_table("picnic")
        otter = await new_phone(server=server)
        otter.tolerate("status of 503", "status of 429", "WebSocket")
        await otter.page.route(
            "**/api/games", lambda route: route.fulfill(status=503, json={"error": TOO_BUSY})
        )
        await otter.page.goto("/")
        await expect(otter.page.get_by_text("too busy just now. Still trying")).to_be_visible()
        await otter.page.unroute_all()
        await expect(otter.button("Set a table for Picnic")).to_be_visible()

        async with server.api.connect(code):
            await otter.page.goto(f"/t/{code}")
            await expect(otter.page.get_by_text("Too many devices on your network")).to_be_visible()
            await otter.inspect("turned-away")
        await otter.sit()

        too_fast = {"error": {"code": "rate_limited", "message": "That is too fast."}}
        await otter.page.route(
            "**/faces", lambda route: route.fulfill(status=429, json=too_fast), times=1
        )
        await otter.tap("Add a bot", "Start the game")
        await otter.is_told("Your move")
        await otter.page.close()
