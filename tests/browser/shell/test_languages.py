"""The shell's screens in a longer language, and one table that reads three."""

import asyncio
import calendar
import json
import os
from contextlib import suppress
from random import Random

import pytest
from playwright.async_api import expect

from longtable_client import Refused, random_action
from tests.browser.languages import PSEUDO, inspect_language
from tests.browser.playing import NEXT_STEP, new_phone
from tests.browser.table.party import MYTH, NAMES, Party
from tests.support.processes import ROOT, LongtableServer

__all__ = ["new_phone"]

TOURED = os.environ.get("TOUR_LANGUAGE", PSEUDO)
# The browser writes dates and lists itself, and it knows no pseudo-language.
FROM_BROWSER = (*calendar.month_name[1:], *calendar.month_abbr[1:], "Sept", " and ")
ALLOWED = (*NAMES, *FROM_BROWSER, "Spice Quay", "Burrow", "Linux", "Chrome")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Spice Quay is short, is translated, and is played on the generic screen."""
    game = ROOT / "examples" / "spice-quay"
    with LongtableServer(tmp_path_factory.mktemp("site"), "--game", game) as server:
        yield server


class Tour:
    """Finds controls by their English, in the catalogue that came with the page."""

    def __init__(self, phone):
        self.page, self.sheet, self.words = phone.page, phone.sheet, {}

    async def open(self, path):
        await self.page.goto(path)
        self.words = json.loads(await self.page.locator("#words").text_content())["messages"]

    def find(self, role, english, **gaps):
        name = self.words[english].format(**gaps)
        return self.page.get_by_role(role, name=name, exact=True).last

    async def tap(self, english, **gaps):
        await self.find("button", english, **gaps).tap()

    async def fill(self, label, words):
        await self.find("textbox", label).fill(words)

    async def look(self, screen, shows):
        await self.page.locator(shows).first.wait_for()
        await inspect_language(self.page, f"shell-{screen}", ALLOWED)

    async def peek(self, screen, button, shows="h2"):
        """Open a sheet, look at it, and close it."""
        await self.tap(button)
        await self.look(screen, f"dialog[open] {shows}")
        await self.page.keyboard.press("Escape")
        await expect(self.page.locator("dialog[open]")).to_have_count(0)


async def test_no_screen_of_the_shell_has_english_or_overflows(api, new_phone):
    tour = Tour(await new_phone(locale=TOURED))
    page = tour.page
    await tour.open("/")
    await tour.look("home", ".game-tile")
    await tour.tap("Set a table for {title}", title="Spice Quay")
    await tour.fill("Your name", "Otter")
    await tour.look("join", "form")
    await tour.tap("Sit down")
    await tour.look("lobby", ".seat-list")
    await tour.peek("add-player", "Add a player on this device")
    await tour.tap("Clock: none")
    await tour.look("clock", ".clock-choices")
    await tour.tap("For the whole game")
    await tour.look("banks", ".bank-choices")
    await tour.tap("Close")

    code = page.url.rsplit("/", 1)[1]
    mine = await page.evaluate("JSON.parse(localStorage['longtable.seats'])[0].token")
    party = Party(api, None, code, {"Otter": mine, "Heron": (await api.sit(code, "Heron")).token})
    await tour.tap("Start the game")
    await tour.look("game", ".plain-screen")
    await tour.peek("menu", "Table menu")
    await tour.peek("chat", "What has happened, and chat", ".talk")
    async with party.connect("Heron") as heron:
        await heron.act({"type": "table.abandon"})
        await tour.find("button", "Decline").wait_for()
        await tour.look("request", ".notice")
        await tour.tap("Decline")
    await tour.open(f"/t/{code}#seat={party.tokens['Heron']}")
    await tour.look("shared-device", ".pass")
    await asyncio.gather(*(play_on(party, name) for name in party.tokens))
    await page.locator(".pass-others button").nth(1).tap()  # Both are listed once nobody must move.
    await tour.look("ending", ".afterword")

    await tour.open(f"/t/{code}/summary")
    await page.locator(".proof summary").tap()
    await tour.look("summary", ".summary-chances")
    await tour.open(f"/t/{code}/replay")
    await tour.look("replay", ".plain-screen")
    await tour.peek("moment", "Share, play on and more")
    await tour.peek("turning-points", "Turning points")

    await tour.open("/")
    await page.get_by_text(code).wait_for()
    await tour.look("home-again", ".game-tile")
    await tour.find("link", "Start a club").tap()
    await tour.fill("The club\u2019s name", "Burrow")
    await tour.look("new-club", "form")
    await tour.tap("Start the club")
    for tab in ("Standings", "Members"):
        await tour.tap(tab)
        await tour.look(f"club-{tab.lower()}", "main")
    await tour.open("/profile")
    await tour.find("button", "Add a device").wait_for()
    await tour.look("profile", "main")
    await tour.open("/t/BCDFGH")
    await tour.find("heading", "No such table").wait_for()
    await tour.look("no-table", "main")

    await page.set_viewport_size({"width": 1920, "height": 1080})
    await tour.open(f"/t/{code}/tv")
    await tour.look("tv", ".ticker")
    await tour.open(f"/t/{await api.create_table('spice-quay')}/tv")
    await tour.look("tv-lobby", ".tv-lobby")


async def play_on(party, name):
    """Never bids, so that the game ends, and sells at once, so that no ship waits."""

    def due(view):
        return [offer for offer in view["you"]["offers"] if offer["type"] in ("unload", "sell")]

    async with party.connect(name) as seat:
        while True:
            await seat.until(lambda view: view["table"]["result"] or due(view))
            if seat.view["table"]["result"]:
                return
            with suppress(Refused):  # The other may have sold first.
                await seat.act(random_action(due(seat.view), Random(1)))


async def test_an_english_a_spanish_and_a_french_phone_finish_one_game(api, new_phone):
    reads = {"en": "Play again", "es": "Jugar otra vez", "fr": "Rejouer"}
    code = await api.create_table(MYTH, {"eras": 1, "hints": True}, seed="languages")
    party = Party(api, new_phone, code, {name: (await api.sit(code, name)).token for name in NAMES})
    phones = [await party.phone(name, locale=tag) for name, tag in zip(NAMES, reads, strict=True)]
    await phones[0].tap("Start the game")

    async def follow_hints(phone):
        for _ in range(150):
            step = await phone.page.wait_for_function(NEXT_STEP, polling=100)
            if await step.evaluate("(step) => step === 'over' || step.click()"):
                return
        pytest.fail(f"{phone.name} never reaches the end.")

    await asyncio.gather(*map(follow_hints, phones))
    assert (await party.table())["result"]["winners"]
    news = []
    for phone, again in zip(phones, reads.values(), strict=True):
        await expect(phone.button(again)).to_be_visible()
        await inspect_language(phone.page, "three-languages")
        news.append(await phone.status.inner_text())
    assert len(set(news)) == len(phones), news
