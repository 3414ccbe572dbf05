"""Reloads, unusual text, play by keyboard, and an on-screen keyboard that covers the page."""

import json

import pytest
from playwright.async_api import expect

from tests.browser.inspection import layout_faults, save
from tests.browser.newborn_world import moves
from tests.browser.newborn_world.moves import together


@pytest.fixture
async def otter(api, new_phone):
    """A phone that plays first, against two bots."""
    otter = await new_phone("Otter")
    await otter.join(await api.create_table("newborn-world", {"bot_seconds": 0}, seed="awkward"))
    await otter.tap("Add a bot")
    await otter.tap("Add a bot")
    await otter.tap("Start the game")
    return otter


async def test_a_reload_keeps_the_seat_each_draft_and_an_unseen_ascent(otter):
    await otter.tap("Begin the tale")
    chosen = await moves.choose_words(otter)
    await otter.page.reload()
    for word in chosen:
        await expect(otter.button(word)).to_have_attribute("aria-pressed", "true")
    await otter.tap("Give words")

    await moves.place(otter)
    await moves.write(otter, "Half a sto")
    passage = await otter.page.locator(".nw-passage").inner_text()
    await otter.page.reload()
    await expect(otter.page.get_by_role("textbox")).to_have_value("Half a sto")
    await expect(otter.page.locator(".nw-passage")).to_have_text(passage)
    await otter.tap("Tell it")

    await otter.tap("Story by Abacus")
    await otter.tap("Vote for Abacus")
    if await otter.reaches("tie", "ascent") == "tie":
        await otter.tap("Story by Abacus")
        await otter.tap("Make it true")
    await otter.reaches("ascent")
    await otter.page.reload()
    await moves.move_on(otter, "ascent")
    await otter.page.reload()
    await otter.reaches("select", "back")


async def test_a_double_tap_sends_one_move_which_cites_its_prompt(otter):
    frames = []
    otter.page.on("websocket", lambda socket: socket.on("framesent", lambda f: frames.append(f)))
    await otter.reaches("agenda")
    await otter.page.reload()
    await otter.tap("Begin the tale")
    await moves.choose_words(otter)
    await expect(otter.button("Give words")).to_be_enabled()
    await otter.button("Give words").evaluate("(button) => { button.click(); button.click() }")
    await otter.is_told("Your turn")
    (give,) = [json.loads(frame)["action"] for frame in frames if '"give"' in frame]
    assert give["prompt"] == 1


async def test_an_event_is_played_by_keyboard_alone(otter):
    press = otter.press_by_keyboard
    await press(otter.button("Begin the tale"))
    await press(otter.page.get_by_role("button", name="Agenda"))
    await expect(otter.sheet).to_contain_text("Your secret agenda")
    await otter.page.keyboard.press("Escape")
    await expect(otter.page.get_by_role("button", name="Agenda")).to_be_focused()
    for group, action in (("Your hand", "Give words"), ("The pool", "Write the story")):
        for word in (await moves.labels(moves.cards(otter, group)))[:2]:
            await press(otter.button(word))
        await press(otter.button(action))
    await expect(otter.page.get_by_role("textbox")).to_be_focused()
    await otter.page.keyboard.type("Typed with no thumbs.")
    await press(otter.button("Tell it"))
    await expect(otter.page.get_by_text("Typed with no thumbs.")).to_be_visible()
    await press(otter.button("Story by Bellows"))
    await press(otter.button("Vote for Bellows"))
    await otter.reaches("tie", "ascent")


async def test_the_keyboard_hides_neither_the_field_nor_the_words(otter):
    await otter.tap("Begin the tale")
    await moves.give(otter)
    await moves.place(otter)
    await moves.write(otter, "x" * 1001)
    await otter.ask_why(otter.button("Tell it"), "too long")
    await otter.page.get_by_role("textbox").fill("It began, as these things do, with a smell.")
    await otter.page.set_viewport_size({"width": 360, "height": 340})
    words = await otter.page.locator(".nw-passage b").all()
    assert len(words) == 2
    for needed in (*words, otter.page.get_by_role("textbox"), otter.button("Tell it")):
        await expect(needed).to_be_in_viewport(ratio=0.95)
    await save(otter.page, "phone", "keyboard")


async def test_names_and_stories_stay_text_and_a_prepared_story_waits(api, new_phone):
    names = ("<img src=x onerror=f()>", "ثعلب الماء", "W" * 24)
    stories = ("<script>alert(1)</script><b>bold</b>", "كان يا ما كان!", "m" * 1000)
    phones = first, second, third = [await new_phone(name) for name in names]
    code = await api.create_table("newborn-world", seed="odd text")
    for phone in phones:
        await phone.join(code)
    assert await layout_faults(first.page) == []
    await moves.begin(phones)
    await together(phones, moves.give)

    await third.tap("Prepare your story")
    for word in (await moves.labels(moves.cards(third, "The pool")))[-2:]:
        await third.tap(word)
    await moves.write(third, stories[2])
    await third.ask_why(third.button("Not your turn yet"), "is saved")
    await third.page.get_by_role("textbox").focus()
    await moves.tell(first, stories[0])
    await moves.tell(second, stories[1])
    await third.is_told("Your turn")
    await expect(third.page.get_by_role("textbox")).to_be_focused()
    await third.tap("Tell it")

    await first.reaches("vote")
    for words in (*names, *stories):
        await expect(first.page.get_by_text(words, exact=True).first).to_be_visible()
    await expect(first.page.locator("main img, main script")).to_have_count(0)
    await expect(first.page.get_by_text(stories[1])).to_have_css("direction", "rtl")
    await moves.story_by(first, third).tap()
    await first.inspect("odd-text")
