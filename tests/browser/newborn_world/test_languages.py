"""A whole game in the pseudo-language, where buttons are found by layout and not by name.

This seed raises both a god and an Apex, so a change to the pack or the bots may need another.
"""

import re

from playwright.async_api import expect

from longtable.catalogue.languages.messages import in_pseudo
from longtable.games.newborn_world.content.blanks import fill_blanks, gaps
from longtable.games.newborn_world.content.cards import Word
from longtable.games.newborn_world.content.grammar import Grammar
from tests.browser.languages import PSEUDO, inspect_language

STORY = "Nadie lo vio venir."
MAIN, OTHER = ".actions .main", ".actions button:not(.main)"


async def test_a_french_table_shows_no_english_and_nothing_overflows(api, new_phone):
    options = {"eras": 2, "bot_seconds": 0}
    code = await api.create_table("newborn-world", options, seed="tongues")
    phone = await new_phone(locale=PSEUDO)
    page = phone.page
    await page.goto(f"/t/{code}")
    await page.get_by_role("textbox").fill(phone.name)
    await page.get_by_role("textbox").press("Enter")
    await phone.tap("Français")
    await expect(phone.button("Français")).to_have_attribute("aria-pressed", "true")
    for _ in range(2):
        await phone.tap(in_pseudo("Add a bot"))
    await page.locator(MAIN).tap()
    await phone.reaches("agenda")
    pack, (_, view) = await api.table_pack(code), await api.view(code)
    names = [each["name"] for each in (*pack["gods"], *view["table"]["seats"])]
    names += [word["text"] for word in pack["words"]]
    names += [event[part] for event in pack["events"] for part in ("title", "question")]
    names.append(", and ")  # The browser joins a list of names, and has no pseudo-language.
    seen = set()

    async def look(screen):
        if screen not in seen:
            seen.add(screen)
            french = await page.locator("[lang=fr]").evaluate_all(
                "(all) => all.flatMap((e) => [...e.childNodes].map((node) => node.textContent))"
            )
            told = [part for part in french if re.search(r"\w\w", part)]
            await inspect_language(page, f"newborn-{screen}", [STORY, *names, *told])

    await page.locator(MAIN).tap()
    await page.locator(OTHER).last.tap()
    await page.locator(".nw-card").first.tap()
    await look("throw")
    await page.locator(MAIN).tap()
    await look("throw-confirm")
    await phone.sheet.locator(".main").tap()
    await page.locator(".nw-corruption").wait_for()
    while await take_turn(phone, look):
        pass
    assert seen >= {"select", "decree", "tell-write", "vote", "ascent", "back", "era"}

    for place, sheet in enumerate(["gods", "chronicle", "feed"]):
        await page.locator(".stage-slot > .icon-button, h1 ~ button").nth(place).tap()
        await expect(phone.sheet).to_be_visible()
        await look(sheet)
        await page.keyboard.press("Escape")
    await page.goto(f"/t/{code}/storybook")
    await expect(page.locator(".nw-opening")).to_have_count(4)
    await look("storybook")

    grammar = Grammar(**pack["grammar"])
    words = {word["id"]: Word(**word) for word in pack["words"]}
    await expect(page.locator(".nw-opening")).to_have_text(
        [
            fill_blanks(chapter["passage"], gaps(words, chapter["story"]["words"]), grammar)
            for chapter in (await api.view(code))[1]["game"]["chronicle"]
        ]
    )


async def take_turn(phone, look):
    """Do whatever the screen asks, and stop after one era. False once the game is over."""
    page = phone.page
    due = ".status.mine, [data-scene=ascent], [data-scene=outcome], [data-scene=over]"
    await page.locator(due).first.wait_for()
    scene = await phone.reaches(".*")
    if scene in ("select", "tell-place"):
        free = ".nw-card[aria-pressed=false]:not([aria-disabled=true])"
        element = (await page.locator(free).first.get_attribute("class")).split()[-1]
        await page.locator(free).first.tap()
        await page.locator(".nw-card[aria-pressed=true]").wait_for()
        # Two words of one element, where there are any, so that an Apex can rise.
        alike = page.locator(f"{free}.{element}")
        await (alike if await alike.count() else page.locator(free)).first.tap()
    elif scene in ("vote", "tie", "back", "pick"):
        await page.locator(".nw-pick:not([aria-disabled])").first.tap()
    elif scene == "ending":
        await page.locator(MAIN).tap()
    if scene in ("tell-write", "embellish", "ending"):
        await page.get_by_role("textbox").fill(STORY)
    await look(
        "decree" if scene == "select" and await page.locator(".nw-decree").count() else scene
    )
    if scene == "over":
        return False
    if scene == "era":
        await page.locator(OTHER).last.tap()
        await look("stop-confirm")
        await phone.sheet.locator(".main").tap()
    else:
        await page.locator(MAIN).tap()
    await expect(page.locator(f"[data-scene={scene}] {MAIN}")).to_have_count(0)
    return True
