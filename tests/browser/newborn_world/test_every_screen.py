"""A seeded game, steered through every phase, with each screen inspected on the way.

The steering relies on this seed's deal, so a change to the pack may need another seed.
"""

import pytest
from playwright.async_api import expect

from tests.browser.newborn_world import moves
from tests.browser.newborn_world.moves import STORIES, together
from tests.browser.playing import tap_for_reasons


@pytest.fixture
async def phones(api, new_phone):
    code = await api.create_table("newborn-world", seed="every screen")
    phones = [await new_phone(name) for name in moves.NAMES]
    for phone in phones:
        await phone.join(code)
    await phones[0].tap("Start the game")
    await together(phones[1:], lambda phone: phone.tap("Begin the tale"))
    return phones


async def look_in(phone, button, screen, words):
    await phone.page.get_by_role("button", name=button).tap()
    await expect(phone.sheet).to_contain_text(words)
    await phone.inspect(screen)
    await phone.close_sheet()


async def test_an_event_with_corruption_a_tie_and_an_apex(phones):
    otter, heron, moth = phones
    await otter.is_told("Read your agenda")
    await otter.inspect("agenda")
    await otter.tap("Begin the tale")
    await otter.inspect("hand")
    await otter.ask_why(otter.button("Give words"), "Tap two words")

    await otter.tap("Redraw")
    thrown = (await moves.labels(moves.cards(otter, "Your hand")))[:3]
    for word in thrown:
        await otter.tap(word)
    await expect(otter.page.get_by_text("1 Corruption and draw 2 new words")).to_be_visible()
    await otter.inspect("throw")
    await otter.tap("Throw 3 away")
    await otter.inspect("throw-confirm")
    await otter.tap("Take Corruption")
    await otter.ask_why(otter.button("Corruption"), "leaves when the era ends")
    await otter.ask_why(otter.button("Redraw"), "only once")
    hand = await moves.labels(moves.cards(otter, "Your hand"))
    assert len(hand) == 5
    assert not set(hand) & set(thrown)

    await moves.give(otter)
    await otter.is_told("Waiting for words from Heron and Moth")
    await otter.inspect("given")
    assert "You have given your words for this event." in await tap_for_reasons(otter)
    await together([heron, moth], moves.give)

    first, second = await moves.place(otter)
    await expect(otter.page.locator(".nw-passage b")).to_have_text(
        [word.split(",")[0] for word in (first, second)]
    )
    await otter.inspect("place")
    await moves.write(otter, STORIES[0])
    await otter.inspect("write")
    await otter.tap("Tell it")
    await expect(moth.page.get_by_text(STORIES[0])).to_be_visible()
    await moth.is_told("Waiting for Heron")
    await moth.inspect("reading")

    await heron.tap(second)
    await heron.ask_why(heron.button(first), "An earlier story used those two words")
    await heron.tap(second)
    await moves.tell(heron, STORIES[1], apex=True)
    await moves.tell(moth, STORIES[2])

    await otter.ask_why(moves.story_by(otter, otter), "your own story")
    await moves.story_by(otter, heron).tap()
    await otter.inspect("vote")
    await otter.tap("Vote for Heron")
    await moves.vote(heron, moth)
    await moves.vote(moth, otter)
    await moth.is_told("The vote is tied. Waiting for Otter")
    assert await tap_for_reasons(moth) == {"Only the first player breaks a tie."}
    await otter.is_told("you choose the true story")
    await otter.inspect("tie")
    await moves.story_by(otter, heron).tap()
    await otter.tap("Make it true")

    await otter.is_told("The story by Heron comes true")
    await otter.inspect("apex")
    await together(phones, lambda phone: moves.move_on(phone, "ascent"))
    await moves.back(heron, 1)
    await moves.back(moth, 2)
    await expect(otter.page.get_by_text("Backed by")).to_have_count(2)
    await expect(otter.page.get_by_text("its Apex rises instead of a god")).to_be_visible()
    await otter.inspect("back")
    assert await tap_for_reasons(heron) == {"You have backed your changes."}
    await moves.back(otter, 0)

    await otter.is_told("No majority")
    changes = moves.changes(otter)
    await otter.ask_why(changes.nth(3), "one of the best backed")
    picked = await changes.nth(2).get_attribute("aria-label")
    await otter.tap(picked)
    await otter.inspect("pick")
    await otter.tap("Make it so")
    await otter.page.get_by_role("textbox").fill("The geese were not surprised.")
    await otter.inspect("embellish")
    await otter.tap("Add it")

    await moth.reaches("outcome")
    await expect(moth.page.get_by_role("main")).to_contain_text(picked)
    await expect(moth.page.get_by_role("main")).to_contain_text("The geese were not surprised.")
    await moth.inspect("outcome")


async def test_an_era_of_gods_that_ends_the_tale_early(phones):
    otter, heron, moth = phones
    await otter.tap("Begin the tale")
    await together(phones, moves.give)
    for phone, story in zip(phones, STORIES, strict=True):
        await moves.tell(phone, story)
    await together(phones, lambda phone: moves.vote(phone, otter if phone is heron else heron))
    await expect(otter.page.get_by_role("heading", name="Aurelo")).to_be_visible()
    await otter.inspect("ascent")
    await together(phones, lambda phone: moves.move_on(phone, "ascent"))

    ban = "No story may use a word of Disorder."
    await expect(otter.button(f"Aurelo decrees: {ban}")).to_be_visible()
    await otter.inspect("select")
    banned, _ = await moves.give_one_of_each(otter, "Disorder", "Order")
    await together([heron, moth], moves.give)
    await heron.is_told("Your turn")
    await heron.ask_why(heron.button(banned), ban)
    await heron.inspect("forbidden-word")
    await moth.tap("Prepare your story")
    await moth.ask_why(moth.button(banned), ban)
    await moves.finish_event(moves.in_turn(phones, 2))

    await expect(
        otter.button("Ennu decrees: Every story must use a word of Order.")
    ).to_be_visible()
    await together(phones, lambda phone: moves.give_none_of(phone, "Order"))
    await expect(moth.page.get_by_role("button", name="is lifted")).to_be_visible()
    await moth.inspect("lifted")
    await moves.finish_event(moves.in_turn(phones, 3))
    await together(phones, moves.give)
    await moves.finish_event(moves.in_turn(phones, 4))

    await otter.is_told("Go on to the next era")
    await otter.inspect("era")
    await look_in(otter, "Agenda", "agenda-sheet", "Your secret agenda")
    await look_in(otter, "The gods", "gods", "Risen")
    await look_in(otter, "The chronicle", "chronicle", STORIES[1])
    await look_in(otter, "What has happened", "feed", "The first era ends.")
    await look_in(otter, "Table menu", "menu", "Copy link")
    for phone in phones:
        await phone.tap("End here")
        await phone.tap("End the tale")

    teller = await moves.ending_teller(phones)
    await expect(otter.page.get_by_role("heading", name="Moth wins")).to_be_visible()
    await expect(otter.page.get_by_text("Ennu settles it against Heron")).to_be_visible()
    await teller.inspect("agendas")
    await teller.tap("Tell the ending")
    await teller.page.get_by_role("textbox").fill("The City is still there, behind the shelf.")
    await teller.inspect("ending")
    await teller.tap("End the tale")
    await moth.is_told("The tale is told")
    await moth.inspect("over")
