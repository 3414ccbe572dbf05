"""Chat, reactions and side channels, as each kind of viewer has them."""

import re

from playwright.async_api import expect

from tests.browser import inspection
from tests.browser.table.chat_sheet import (
    bubbles,
    field,
    has_heard,
    lines,
    open_talk,
    tab,
    talk_button,
    write,
)
from tests.support.flaky_proxy import FlakyProxy

MARKUP = "<img src=x onerror=alert(1)> <b>bold</b> &amp;"
HEBREW = "שלום לכולם!"


async def test_a_conversation_goes_on_from_the_lobby_into_the_game(gather):
    party = await gather(deal=False)
    otter, tv = await party.phone("Otter"), await party.spectator("/tv")
    await otter.reaches("lobby")
    async with party.connect("Heron") as heron:
        await heron.chat(MARKUP)
        await expect(bubbles(otter)).to_contain_text([MARKUP])
        await heron.chat(HEBREW)
    await expect(bubbles(tv)).to_contain_text([MARKUP, HEBREW])
    await inspection.save(otter.page, "phone", "chat-bubbles")
    await otter.page.reload()
    await otter.tap("Chat, 2 new")
    await has_heard(otter, MARKUP, HEBREW)
    await expect(lines(otter).last).to_have_css("direction", "rtl")
    await expect(otter.page.get_by_role("log").locator("img, b")).to_have_count(0)

    await field(otter).fill("Ready when you are")
    await field(otter).press("Enter")
    await has_heard(otter, MARKUP, HEBREW, "Ready when you are")
    await otter.tap("Applaud")
    await expect(bubbles(tv).last).to_contain_text("Otter applauds")
    await tv.inspect("tv-chat")

    await otter.tap("Chat")
    await field(otter).fill("Half a thou")
    await party.use("Otter", "start")
    await expect(tab(otter, "Events")).to_be_visible()
    await expect(field(otter)).to_have_value("Half a thou")
    await expect(field(otter)).to_be_focused()
    await otter.inspect("chat")
    await tab(otter, "Table").press("ArrowLeft")
    await expect(tab(otter, "Events")).to_be_focused()
    await expect(otter.sheet.get_by_role("listitem").first).to_be_visible()
    await expect(otter.sheet).not_to_contain_text(re.compile("Ready when|applauds"))

    await otter.page.reload()
    await expect(talk_button(otter)).to_have_accessible_name("What has happened, and chat")
    await open_talk(otter, "Table")
    await expect(field(otter)).to_have_value("Half a thou")


async def test_the_field_stays_above_a_keyboard_that_covers_the_page(gather):
    party = await gather()
    otter = await party.phone("Otter")
    await open_talk(otter, "Table")
    await write(otter, "word " * 90)
    await field(otter).fill("another " * 40)
    # As on an iPhone, the page keeps its size and only the visual viewport shrinks.
    await otter.page.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", { value: 300 });
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    await expect(otter.button("Applaud")).to_be_hidden()
    for needed in (field(otter), otter.button("Send"), tab(otter, "Table")):
        box = await needed.bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 300
    await inspection.save(otter.page, "phone", "chat-keyboard")
    await otter.tap("Send")
    await expect(lines(otter)).to_have_count(2)
    await expect(field(otter)).to_be_focused()

    await field(otter).fill("x" * 503)
    await otter.ask_why(otter.button("Send"), "3 characters too long")
    await expect(field(otter)).to_have_value("x" * 503)


async def test_each_conversation_reaches_only_its_own_people(gather):
    party = await gather("world-eater")
    mastermind, guard = await party.phone("Otter"), await party.phone("Heron")
    watcher, tv = await party.spectator("/watch"), await party.spectator("/tv")
    await open_talk(guard, "The Guard")
    await expect(guard.sheet).to_contain_text("Only Heron and Moth can read this")
    await write(guard, "Search the north")
    async with party.api.connect(party.code, party.tokens["Moth"], talk=True) as moth:
        await moth.say("guard", "Agreed")
    await has_heard(guard, "Search the north", "Agreed")

    await open_talk(watcher, "Spectators")
    await watcher.page.get_by_label("Your name").fill("Stoat")
    await watcher.tap("OK")
    await write(watcher, "It is in the south")
    await has_heard(watcher, "It is in the south")
    await watcher.inspect("chat-spectators")

    # Sent last, so whoever has this would have had the others.
    await party.use("Moth", "chat", text="Good luck")
    await expect(bubbles(tv).locator(".words")).to_have_text(["Good luck"])
    await expect(tab(guard, "Table, 1 new")).to_be_visible()
    await guard.inspect("chat-side-channel")
    await mastermind.tap("What has happened, and chat, 1 new")
    await has_heard(mastermind, "Good luck")
    await expect(mastermind.page.get_by_role("tab")).to_have_text(["Events", "Table"])
    await tab(watcher, "Table").tap()
    await has_heard(watcher, "Good luck")
    await expect(watcher.sheet).to_contain_text("Spectators can read the table’s chat, but not")
    await expect(field(watcher)).to_have_count(0)

    await party.use("Otter", "mute_spectators")
    await tab(watcher, "Spectators").tap()
    await expect(watcher.sheet).to_contain_text("The host has muted the spectators")
    await expect(field(watcher)).to_have_count(0)


async def test_a_chat_line_is_delivered_once_or_kept_when_the_connection_drops(gather, site):
    party = await gather("world-eater")
    player = (await party.table())["seats"][1]["player"]
    async with FlakyProxy(site.port) as proxy:
        heron = await party.phone("Heron", server=proxy)
        heron.tolerate("WebSocket connection")
        await open_talk(heron, "Table")
        await write(heron, "One")
        await has_heard(heron, "One")

        proxy.cut()
        await write(heron, "Two")
        await expect(heron.sheet).to_contain_text("Will be sent when you are back")
        await tab(heron, "The Guard").tap()
        await write(heron, "Psst")
        await party.use("Otter", "mute", player=player)
        proxy.restore()
        await has_heard(heron, "Psst")

        await heron.page.reload()
        await heron.tap("What has happened, and chat, 1 new")
        await expect(heron.sheet).to_contain_text("Not sent. The host has muted you")
        await expect(field(heron)).to_have_count(0)
        await heron.inspect("chat-muted")
        await party.use("Otter", "unmute", player=player)
        await heron.tap("Send again")
        await has_heard(heron, "One", "Two")
        await tab(heron, "The Guard").tap()
        await has_heard(heron, "Psst")
