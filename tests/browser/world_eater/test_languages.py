"""One position of each kind of screen, in the pseudo-language."""

from longtable.catalogue.languages.folders import Languages
from tests.browser.languages import PSEUDO, inspect_language
from tests.browser.world_eater import moves
from tests.browser.world_eater.advice import advice, choices, offer_of
from tests.browser.world_eater.conftest import NAMES, SOUGHT
from tests.browser.world_eater.test_mastermind import retreat

# The browser itself joins a list, and knows no pseudo-language.
ALLOWED = (*NAMES, " and ")


class Visit:
    """A phone at one position. Its buttons are found by their English."""

    def __init__(self, phone, view, language):
        self.phone, self.page, self.view = phone, phone.page, view
        self.words = Languages({}).choose([language]).messages_of("world-eater.screens")

    async def look(self, screen):
        await inspect_language(self.page, f"world-eater-{screen}", ALLOWED)

    async def deed(self, english):
        await moves.deed(self.phone, self.words[english])

    async def sheet(self, opener, screen):
        await self.page.locator(opener).first.tap()
        await self.phone.sheet.wait_for()
        await self.look(screen)
        await self.page.keyboard.press("Escape")

    async def begin(self, screen):
        if await self.phone.reaches(r"\w+") in ("briefing", "boss"):
            await self.look(f"{screen}-moment")
        await moves.catch_up(self.phone, self.view)
        await self.look(screen)


async def walk(visit):
    await moves.square(visit.phone, choices(visit.view, "move", "to")[0]).tap()
    await visit.look("walk")
    await visit.deed("Cancel")
    await visit.deed("Together")
    await visit.look("together")
    await visit.sheet(".we-whereabouts", "planet")
    await visit.page.locator(".status-bar .icon-button").last.tap()
    await visit.page.locator(".we-guide summary").tap()
    await visit.look("guide")
    await visit.page.keyboard.press("Escape")
    await visit.page.locator(".we-map-button").tap()
    await visit.look("map")


async def fight(visit):
    await visit.page.locator(".we-held:not(.idle)").first.tap()
    await visit.look("aim")
    await visit.sheet(".we-note .read", "card")
    await visit.deed("Cancel")
    await visit.deed("Retreat")
    await visit.look("retreating")
    await visit.deed("Cancel")
    game = visit.view["game"]
    await moves.square(visit.phone, game["units"][game["turn"]["unit"]]["square"]).tap()
    await visit.look("unit")
    await visit.sheet(".we-note .read", "unit-card")


async def summon(visit):
    await visit.deed("Summon")
    await visit.look("reserve")
    await visit.page.locator(".we-choice:not([aria-disabled=true])").last.tap()
    await visit.look("summoning")


async def fly(visit):
    await visit.deed("Travel")
    await visit.page.locator(".we-map [role=button]").first.tap()
    await visit.look("land")


async def call_the_eater(visit):
    await visit.sheet(".we-race", "race")
    await visit.deed("Call the Eater")
    await visit.look("ritual")


STOPS = {
    "pick": None,
    "march move": walk,
    "attack retreat": fight,
    "summon": summon,
    "fly": fly,
    "go": None,
    "recruit": None,
    "blow": None,
    "boss": None,
    "begin_summoning": call_the_eater,
}
"""By the types of move on offer at a position, what to open there."""


def is_at(view, stop):
    if stop == "boss":
        return view["game"]["boss"]["began"] is not None
    return all(offer_of(view, type) for type in stop.split())


async def tour(reach, language):
    left = dict(STOPS)
    for seed in SOUGHT:
        match = await reach(lambda _: True, players=3, seeds=[seed])
        while match.asked:
            view = match.view
            for stop in [stop for stop in left if is_at(view, stop)]:
                visit = Visit(await match.phone(locale=language), view, language)
                await visit.begin(stop.split()[0])
                if more := left.pop(stop):
                    await more(visit)
                await visit.page.close()
            await match.act(("blow" in left and retreat(view)) or advice(match.asked))
        if not left:
            break
    assert not left
    visit = Visit(await match.phone(0, locale=language), match.view, language)
    await visit.phone.reaches("ending")
    await visit.look("ending")


async def test_no_screen_holds_english_or_overflows(reach):
    await tour(reach, PSEUDO)
