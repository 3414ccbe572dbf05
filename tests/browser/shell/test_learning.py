"""Guided games, played by a newcomer who knows nothing but what the screen says, and hints."""

import re

import pytest
from playwright.async_api import expect

from tests.browser import inspection
from tests.browser.playing import NEXT_STEP, new_phone

__all__ = ["new_phone"]

_PRESS = """async (button) => {
    const read = button.closest?.(".lesson, dialog")?.querySelector("p")?.textContent;
    const scene = document.querySelector(".stage").dataset.scene;
    const hint = button.dataset?.hinted && document.querySelector(".notice.hint")?.textContent;
    button.click?.();
    return { isOver: button === "over", read, scene, hint };
}"""


async def begin_guided_game(phone, title):
    async def without_pauses(route):
        asked = route.request.post_data_json
        options = asked["options"] | {"bot_seconds": 0}
        await route.continue_(post_data=asked | {"options": options, "seed": "guided"})

    await phone.page.goto("/")
    await phone.page.route("**/api/tables", without_pauses, times=1)
    await phone.tap(f"Learn to play {title}")
    await expect(phone.sheet).to_contain_text("How you win")


async def follow_the_screen(phone, name):
    """Plays to the end. Returns each press: its scene, and the lesson or hint that led to it."""
    presses = []
    while not presses or not presses[-1]["isOver"]:
        assert len(presses) < 250, presses[-5:]
        button = await phone.page.wait_for_function(NEXT_STEP, polling=30)
        await inspection.save(phone.page, "phone", f"{name}-{len(presses):03}")
        presses.append(await button.evaluate(_PRESS))
    return presses


@pytest.mark.parametrize(
    ("title", "opening"),
    [
        ("Genesia", ["homeland", "isles", "keep", "draft"]),
        ("The World Eater", ["pick", "turn"]),
        ("The Newborn World", ["agenda", "select"]),
    ],
)
async def test_a_newcomer_finishes_the_guided_game(new_phone, api, title, opening):
    phone = await new_phone()
    await begin_guided_game(phone, title)
    await phone.tap("Begin")
    presses = await follow_the_screen(phone, title.split()[-1].lower())

    lessons = [press for press in presses if press["read"] and not press["hint"]]
    assert list(dict.fromkeys(lesson["scene"] for lesson in lessons))[: len(opening)] == opening
    assert len({lesson["read"] for lesson in lessons}) >= 8
    assert len({press["hint"] for press in presses if press["hint"]}) >= 6
    table = (await api.view(phone.page.url.rsplit("/", 1)[1]))[1]["table"]
    assert table["status"] == "finished" and "abandoned" not in table["result"]
    if title == "The World Eater":
        assert [seat["level"] for seat in table["seats"]] == ["easy", None, "normal"]


async def test_the_guide_survives_a_reload_and_can_be_skipped(new_phone):
    phone = await new_phone()
    lesson = phone.page.locator(".lesson")
    await begin_guided_game(phone, "Genesia")
    await phone.tap("Begin", "Got it")
    await phone.page.reload()
    await expect(lesson).to_contain_text("Each number is what a region scores")
    await phone.inspect("lesson")
    await phone.tap("Skip the guide")
    await phone.page.reload()
    await phone.reaches("keep")
    await expect(lesson).to_have_count(0)


async def test_the_host_sets_levels_and_a_hint_lights_a_move_on_the_generic_screen(new_phone, api):
    phone = await new_phone()
    code = await phone.host("Picnic")
    await phone.tap("Add a bot", "Easy")
    await expect(phone.page.locator(".seat-list")).to_contain_text("easy bot")
    await expect(phone.button("On")).to_have_attribute("aria-pressed", "true")
    await phone.tap("Start the game")
    await phone.reaches("move")
    before = (await api.view(code))[1]["table"]["waiting"]
    await phone.tap("Hint")
    lit, hint = phone.page.locator("[data-hinted]"), phone.page.locator(".notice.hint")
    await expect(hint).to_contain_text(re.compile(r"\w\."))
    await phone.inspect("hint")
    assert 0 in before and 0 in (await api.view(code))[1]["table"]["waiting"]
    await lit.tap()
    await expect(hint).to_have_count(0)
    await expect(lit).to_have_count(0)
