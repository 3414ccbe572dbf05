"""Each kind of screen, in the pseudo-language. Nothing here may find a control by its words."""

from calendar import month_name

from longtable_client import Server
from tests.browser.genesia.player import Player
from tests.browser.languages import PSEUDO, inspect_language
from tests.browser.playing import return_to_seat
from tests.games.genesia.scenario import CONTENT

LOCALE = PSEUDO
REGIONS = list(CONTENT.maps[3].regions)


class Tour:
    """Taps make each half-made choice, and the seat's own connection makes the moves."""

    def __init__(self, phone, table):
        self.phone, self.page, self.table = phone, phone.page, table
        self.player = Player(phone)

    async def see(self, scene, screen=None):
        await self.phone.reaches(scene)
        names = [seat["name"] for seat in self.table.view["table"]["seats"]]
        await inspect_language(self.page, f"genesia-{screen or scene}", names)

    async def open(self, selector, scene, screen, content=".sheet-body"):
        await self.page.locator(selector).first.tap()
        await self.page.locator(content).wait_for()
        await self.see(scene, screen)
        await self.page.keyboard.press("Escape")

    async def choose(self, region):
        await self.page.locator(".ge-region").nth(REGIONS.index(region)).dispatch_event("click")

    async def do(self, type, **fields):
        await self.table.act({"type": type, **fields})


async def test_the_screens_of_an_age_fit_and_show_no_english(arranged_site, new_phone):
    phone = await new_phone(server=arranged_site, locale=LOCALE)
    async with Server(arranged_site.url) as api:
        code = await api.create_table("genesia", {"bot_seconds": 0}, seed="arranged")
        seat = await api.sit(code, "Otter")
        async with api.connect(code, seat.token) as table:
            tour = Tour(phone, table)
            for control in ("add_bot", "add_bot", "start"):
                await tour.do(f"table.{control}")
            await return_to_seat(phone, code, seat.token)
            await expand(tour)
            await fight(tour)
            await end_the_age(tour)


async def expand(tour):
    await tour.see("expand")
    await tour.open(".ge-hand > :nth-child(3)", "expand", "card")
    await tour.open(".status-bar button >> nth=-1", "expand", "guide", ".ge-guide")
    await tour.open(".ge-tool", "expand", "objective")
    await tour.open("footer .actions > .button", "expand", "warnings")
    await tour.page.locator("footer .actions > .button").nth(1).tap()
    await tour.see("recruit")
    await tour.page.locator(".ge-back").tap()
    await tour.choose("b4")
    await tour.see("where")
    await tour.choose("b5")
    await tour.see("move")
    await tour.do("plot", **{"from": "a0"})
    await tour.do("extend", to="a2")
    await tour.see("plot")
    await tour.do("cancel")
    await tour.phone.reaches("expand")
    await tour.page.locator(".ge-hand > .playable").tap()
    await tour.phone.sheet.locator(".main").tap()
    await tour.choose("b2")
    await tour.see("aim")
    await tour.player.confirm()
    await tour.phone.reaches("expand")
    await tour.do("pass")


async def fight(tour):
    await tour.see("prepare")
    await tour.do("stand_down")
    await tour.see("war-or-peace")
    await tour.do("war")
    await tour.see("reveal")
    await tour.player.confirm()
    for scene in ("attack", "siege", "advance"):
        await tour.see(scene)
        await tour.player.confirm()
    await tour.phone.reaches("reveal")
    await tour.player.confirm()


async def end_the_age(tour):
    await tour.see("found")
    await tour.do("found", regions=["b2"])
    await tour.see("last-cards")
    await tour.open(".ge-purse", "last-cards", "ledger")
    await tour.do("pass")
    await tour.see("dawn")
    await tour.player.confirm()
    await tour.see("draft")


async def test_a_solo_games_first_and_last_screens_fit_and_show_no_english(api, new_phone):
    phone = await new_phone(locale=LOCALE)
    seat = await api.sit(await api.create_table("genesia", {"ages": 1}, seed="alone"), "Otter")
    async with api.connect(seat.code, seat.token) as table:
        tour = Tour(phone, table)
        await tour.do("table.start")
        await return_to_seat(phone, seat.code, seat.token)
        await tour.see("keep")
        async for offers in table.turns():
            offer = next((offer for offer in offers if offer["type"] == "pass"), offers[0])
            await tour.do(offer["type"], **{k: c["one"][0] for k, c in offer["choose"].items()})
        await tour.see("final")
        await phone.page.goto(f"/t/{seat.code}/summary")
        await phone.page.locator(".summary-verdict").wait_for()
        # The browser writes the date, and the pseudo-language is English to it.
        await inspect_language(phone.page, "genesia-summary", ["Otter", *month_name[1:]])
