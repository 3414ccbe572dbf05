"""What a player has opened or typed outlasts the change of the screen beneath it."""

import asyncio

from playwright.async_api import expect

from tests.browser.table.chat_sheet import field, open_talk


async def test_sheets_and_typing_outlast_the_deal_and_the_screens_arrival(gather):
    party = await gather(deal=False)
    otter, heron, moth = phones = [await party.phone(name) for name in party.tokens]
    may_arrive = asyncio.Event()

    async def delay(route):
        await may_arrive.wait()
        await route.continue_()

    for phone in phones:
        await phone.reaches("lobby")
        await phone.page.route("**/assets/screen-*.js", delay)
    await moth.page.locator("header").get_by_role("button", name="How to play").tap()
    await party.use("Otter", "start")
    for phone in phones:
        await expect(phone.page.locator("main .loading")).to_be_visible()
    await expect(moth.sheet).to_be_visible()
    await otter.tap("Table menu", "Your seat")
    await open_talk(heron, "Table")
    await field(heron).fill("Half a li")
    await heron.page.keyboard.press("Home")

    may_arrive.set()
    for phone in phones:
        await phone.reaches("agenda")
    await expect(moth.sheet).to_have_accessible_name("How to play")
    await expect(otter.button("Open on another device")).to_be_visible()
    await heron.page.keyboard.type("Only ")
    await expect(field(heron)).to_have_value("Only Half a li")
