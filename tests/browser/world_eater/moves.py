"""The moves of The World Eater, made by tapping."""

import re

from playwright.async_api import expect

from tests.browser.phone import PATIENCE_MS
from tests.browser.world_eater.advice import name_of

# Poll in the page: Playwright's own retries back off, which costs minutes over a whole game.
_UNTIL = """([selector, patience]) => new Promise((found, failed) => {
    const deadline = performance.now() + patience;
    const look = () => {
        if (document.querySelector(selector)) found();
        else if (performance.now() > deadline) failed(new Error(`Never saw ${selector}`));
        else setTimeout(look, 10);
    };
    look();
})"""
MAIN = "footer .button.main:enabled"
UNLIT = "[data-square]:not([aria-label*=','])"
"""The squares that have nothing on them, and cannot be chosen."""
MOMENT = ".stage:is([data-scene=briefing], [data-scene=boss])"


async def until(phone, selector):
    await phone.page.evaluate(_UNTIL, [selector, PATIENCE_MS])


async def catch_up(phone, view):
    """Wait until the screen asks what `view` does, tapping through any moment in the way."""
    asked = f".we-field[data-prompt='{view['you']['offers'][0]['prompt']}']"
    if view["game"]["phase"] == "pick":
        asked = ".we-pick [role=group]"
    await until(phone, f"{asked}, {MOMENT}")
    if await phone.page.locator(MOMENT).count():
        await main(phone)
        await until(phone, asked)


async def main(phone):
    await until(phone, MAIN)
    await phone.page.locator(MAIN).tap()


async def deed(phone, name):
    """Tap an action of the bottom bar, be it the main one or not."""
    await until(phone, "footer .actions:not(:has(:disabled))")
    await phone.page.locator("footer").get_by_role("button", name=name, exact=True).tap()


def square(phone, number):
    return phone.page.locator(f"[data-square='{number}']")


def named(phone, group, card):
    start = re.compile(rf"^{re.escape(name_of(card))}\b")
    return phone.page.get_by_role("group", name=group).get_by_role("button", name=start)


def held(phone, card):
    return named(phone, "Your hand", card)


def planet(phone, id):
    return named(phone, "Star map", id)


async def choose(target):
    """Tap something unless it is suggested already, when a tap might confirm it."""
    if await target.get_attribute("aria-pressed") != "true":
        await target.tap()


async def pick(phone, cards):
    for card in cards:
        await named(phone, "Protagonists", card).tap()
    await main(phone)


async def walk(phone, to, *, and_end):
    await square(phone, to).tap()
    ends_by_default = await phone.page.locator("footer .main").text_content() != "Move here"
    if and_end == ends_by_default:
        await square(phone, to).tap()
    else:
        name = re.compile("^Move and (end|open)$") if and_end else "Move only"
        await phone.page.locator("footer").get_by_role("button", name=name).tap()


async def aim(phone, view, card, target):
    await held(phone, card).tap()
    if unit := view["game"]["units"].get(target):
        await choose(square(phone, unit["square"]))
    elif target and await phone.page.get_by_role("group", name="Who returns").count():
        await named(phone, "Who returns", target).tap()


async def swap(phone, card):
    await held(phone, card).tap()
    await until(phone, MAIN)
    await phone.page.locator("footer").get_by_role("button", name="Swap").tap()


async def end_all(phone):
    if not await phone.button("End all").count():
        return await deed(phone, "End turn")
    await phone.tap("End all")
    if await phone.sheet.count():
        await phone.tap("End for all")
    return None


async def place(phone, to):
    await choose(square(phone, to))
    await square(phone, to).tap()


async def make(phone, view, action):
    """Make any action by tapping. Returns the forecast that was shown for it, if one was."""
    type, card, to = action["type"], action.get("card"), action.get("to")
    match type:
        case "pick":
            await pick(phone, action["cards"])
        case "move" | "move_and_end":
            await walk(phone, to, and_end=type == "move_and_end")
        case "attack" | "cast":
            await aim(phone, view, card, action.get("target"))
            return await _confirm_forecast(phone)
        case "blow":
            await choose(square(phone, view["game"]["units"][action["unit"]]["square"]))
            return await _confirm_forecast(phone)
        case "discard":
            await swap(phone, card)
        case "retreat":
            await deed(phone, "Retreat")
            await place(phone, to)
        case "march":
            await deed(phone, "Together")
            await place(phone, to)
        case "travel":
            await deed(phone, "Travel")
            await choose(planet(phone, action["planet"]))
            await main(phone)
        case "fly":
            await deed(phone, "Travel")
            await planet(phone, action["planet"]).tap()
            await place(phone, to)
        case "summon":
            await deed(phone, "Summon")
            await named(phone, "In reserve", card).tap()
            await place(phone, to)
        case "dismiss":
            await deed(phone, "Summon")
            for unit in action["cards"]:
                await named(phone, "In play", unit).tap()
            await phone.tap(f"Dismiss {len(action['cards'])}")
        case "begin_summoning":
            await deed(phone, "Call the Eater")
            await expect(phone.page.locator(MAIN)).to_have_text("Begin the summoning")
            await main(phone)
        case "end_all":
            await end_all(phone)
        case "go" | "recruit":
            await main(phone)
        case _:
            await deed(phone, _BUTTONS[type])
    return None


_BUTTONS = {
    "end": "End turn",
    "open": "Open chest",
    "stay": "Stay here",
    "decline": "Decline",
    "spare": "Let them go",
}


async def _confirm_forecast(phone):
    forecast = await phone.page.locator(".we-forecast li").all_text_contents()
    await main(phone)
    return forecast


def assert_forecast_came_true(forecast, impacts):
    """Each unit's damage was foretold to the point, and the first sum adds up to it."""
    dealt = {name_of(i["unit"]): i["amount"] for i in impacts if i["kind"] == "damage"}
    foretold = [re.match(r"(.+?) takes (\d+)", line) for line in forecast]
    assert {told[1]: int(told[2]) for told in foretold if told} == dealt
    if foretold and foretold[0]:
        terms = re.findall("(\N{MINUS SIGN} )?(\\d+) [A-Z]", forecast[0][foretold[0].end() :])
        assert sum(-int(n) if minus else int(n) for minus, n in terms) == int(foretold[0][2])
