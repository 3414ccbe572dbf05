"""Whole games, played only through the screens, on an old phone and under translators too."""

from collections import Counter

from playwright.async_api import expect

from tests.browser.compatibility import handicaps
from tests.browser.flaky_network import flaky_network
from tests.browser.newborn_world import moves
from tests.browser.newborn_world.moves import together

EVENTS = 7


async def test_three_phones_play_two_eras_over_a_flaky_network_and_a_crash(own_site, new_phone):
    async with flaky_network(own_site, new_phone) as network:
        phones = otter, heron, moth = [await network.phone(name) for name in moves.NAMES]
        await handicaps.make_old(otter)
        await handicaps.translate(otter, "replacing")
        await handicaps.translate(heron, "merging")
        code = await otter.host(moves.TITLE)
        await heron.join(code)
        await moth.join(code)
        await moves.begin(phones)
        network.proxy.misbehave("newborn-world", every=10)
        for event in range(1, EVENTS + 1):
            if event == 6:
                await give_across_a_crash(own_site, phones)
            else:
                await together(phones, moves.give)
            await moves.finish_event(moves.in_turn(phones, event))
            if event == 4:
                await together(phones, lambda phone: phone.tap("Next era"))
        await together(phones, lambda phone: phone.tap("End here", "End the tale"))

        teller = await moves.ending_teller(phones)
        await teller.tap("Tell the ending")
        await teller.page.get_by_role("textbox").fill("And the City slept.")
        await teller.tap("End the tale")
        for phone in phones:
            await phone.is_told("The tale is told")
            await phone.tap("Read the myth")
            await expect(phone.sheet.get_by_text(moves.STORIES[0])).to_have_count(EVENTS)
            await expect(phone.sheet).to_contain_text("And the City slept.")
        await handicaps.assert_handicapped(otter, old=True)
        await handicaps.assert_handicapped(heron)
        for logged in (await network.moves_applied_once(code)).values():
            made = Counter(move["type"] for move in logged)
            assert [made[type] for type in ("give", "tell", "vote")] == [EVENTS] * 3


async def give_across_a_crash(server, phones):
    """One choice is stored, one is sent while the server is dead, and one is half made."""
    otter, heron, moth = phones
    given = await moves.give(otter)
    given += await moves.choose_words(heron)
    given += await moves.choose_words(moth)
    await moth.page.get_by_role("img", name="still to act").nth(2).wait_for(state="hidden")
    server.kill()
    await together(phones, lambda phone: expect(phone.banner).to_be_visible())
    await heron.tap("Give words")
    await expect(heron.button("Sending…")).to_be_visible()
    server.start()
    await together(phones, lambda phone: expect(phone.banner).to_be_hidden())
    await otter.is_told("Waiting for words from Moth")
    await moth.tap("Give words")
    await otter.reaches("tell-read")
    assert sorted(await moves.labels(moves.cards(otter, "The pool"))) == sorted(given)


async def test_a_spoken_era_with_four_bots_and_a_spectator(api, new_phone):
    code = await api.create_table("newborn-world", {"bot_seconds": 0, "eras": 1}, seed="spoken")
    otter = await new_phone("Otter", reduced_motion="no-preference")
    watcher = await new_phone()
    await otter.join(code)
    await otter.tap("Spoken")
    for _ in range(4):
        await otter.tap("Add a bot")
    await moves.begin([otter])
    await watcher.page.goto(f"/t/{code}/watch")
    await watcher.is_told("Waiting for words from Otter")
    await expect(watcher.page.get_by_role("button", name="Agenda")).to_have_count(0)
    await expect(watcher.page.get_by_role("group", name="Your hand")).to_have_count(0)

    await moves.give(otter)
    words = await moves.place(otter)
    await otter.inspect("place-five-players")
    await otter.tap("Use these words")
    await watcher.is_told("Listen to Otter")
    for word in words:
        await expect(watcher.page.locator(".nw-passage")).to_contain_text(word.split(",")[0])
    await otter.inspect("speak")
    await watcher.inspect("watching")

    while await take_turn(otter):
        pass
    await watcher.is_told("The tale is told")
    await watcher.tap("Read the myth")
    await expect(watcher.sheet.get_by_role("article")).to_have_count(5)


async def take_turn(phone):
    """Do whatever the screen asks. False once the game is over."""
    due = ".status.mine, [data-scene=ascent], [data-scene=outcome], [data-scene=over]"
    await phone.page.locator(due).first.wait_for()
    scene = await phone.reaches(".*")
    match scene:
        case "over":
            return False
        case "select":
            await moves.choose_words(phone)
        case "tell-place":
            await moves.place(phone)
        case "vote" | "tie" | "back" | "pick":
            await phone.page.locator(".nw-pick:not([aria-disabled])").first.tap()
        case "ending":
            await phone.tap("Tell the ending")
    await phone.page.locator(".actions .main").tap()
    await expect(phone.page.locator(f"[data-scene={scene}]")).to_be_hidden()
    return True
