"""The end of an age from a set position, for the choices that a whole game may never offer."""

import pytest
from playwright.async_api import expect

from longtable_client import Server
from tests.browser.genesia.player import Player, number
from tests.browser.inspection import SIZES
from tests.games.genesia.scenario import CONTENT

NAME = CONTENT.maps[3].name


@pytest.fixture
def begin(arranged_site, new_phone):
    """Gives the player at their expansion turn, and the name of the rival next to them."""

    async def begin(**context_options):
        player = Player(await new_phone(server=arranged_site, **context_options))
        async with Server(arranged_site.url) as api:
            _, view = await api.view(await player.start(api, seats=3, seed="arranged"))
        await player.phone.reaches("expand")
        return player, view["table"]["seats"][1]["name"]

    return begin


def card(player, name):
    return player.hand.filter(has_text=name)


async def test_taps_are_answered_while_the_reasons_cannot_be_fetched(begin):
    player, _ = await begin()
    phone = player.phone
    await player.page.evaluate("() => { WebSocket.prototype.send = () => {}; }")
    await player.tap_region(NAME("g0"))
    await expect(phone.toast).to_have_text(f"{NAME('g0')}, worth 15. Empty.")
    await card(player, "Guilds").tap()
    await phone.ask_why(phone.sheet.get_by_role("button", name="Play"), "cannot play this card now")


async def test_cards_tolls_and_a_plotted_path(begin):
    player, rival = await begin()
    phone = player.phone
    await phone.inspect("genesia-expand")
    await player.page.set_viewport_size(SIZES["laptop"])
    await expect(player.hand.get_by_text(CONTENT.cards["card.guilds"].text)).to_be_in_viewport()
    await player.page.set_viewport_size(SIZES["phone"])
    await card(player, "Guilds").tap()
    await expect(phone.sheet).to_contain_text("only in the growth phase")
    await phone.inspect("genesia-card")
    await phone.ask_why(phone.sheet.get_by_role("button", name="Play"), "only in the growth phase")
    await phone.close_sheet()
    await player.discard(card(player, "Guilds"))

    await phone.tap("Recruit")
    await phone.inspect("genesia-recruit")
    await phone.tap("Cancel")
    await player.recruit("Otter", 2)
    await phone.tap("Undo: Take back my move")
    await expect(player.purse).to_have_accessible_name("Your purse: 34 coins")
    assert (await player.asked(), await player.clans(NAME("a0"), "Otter")) == ("expand", 3)
    await expect(player.page.get_by_role("list", name="Latest moves")).not_to_contain_text(
        "recruits"
    )
    await player.recruit("Otter", 2)

    await player.tap_region(NAME("b4"))
    await player.tap_region(NAME("b6"))
    await expect(phone.toast).to_contain_text("not stop there")
    quote = await player.region(NAME("b5")).get_attribute("aria-label")
    assert "for 3 coins each, with 1 in tolls" in quote
    await player.tap_region(NAME("b5"))
    await player.raise_count(1)
    await player.page.reload()
    await expect(player.order).to_contain_text(f"6 coins, with tolls of 2 to {rival}")
    await phone.inspect("genesia-move")
    tolls = await player.coins(rival)
    await player.send_clans("Otter")
    assert await player.coins(rival) == tolls + 2

    await player.tap_region(NAME("a0"))
    await phone.tap("Plot a path")
    for step in ("a2", "a1", "a3"):
        await phone.reaches("plot")
        if step == "a1":
            await phone.tap("Step back")
            await phone.is_told("first region")
        await player.tap_region(NAME(step))
        await expect(player.order).to_contain_text(f"to {NAME(step)}")
    await expect(player.main).to_have_text("Move 1 for 2 coins")
    assert await player.reasons() >= {f"The path must go on to a region next to {NAME('a3')}."}
    await player.tap_region(NAME("a1"))
    await expect(phone.toast).to_contain_text("the same region twice")
    await player.send_clans("Otter")

    await phone.tap("Pass")
    await expect(phone.sheet).to_contain_text("play Longships")
    await phone.tap("Not yet")
    await player.play_card(card(player, "Longships"))


async def test_a_siege_the_last_cities_and_the_next_age(begin):
    player, rival = await begin()
    phone, page = player.phone, player.page
    await card(player, "Longships").tap()
    await phone.tap("Choose where")
    await player.tap_region(NAME("b2"))
    await phone.is_told(f"Play Longships on {NAME('b2')}?")
    await player.confirm()
    await phone.reaches("expand")
    await player.finish()
    await phone.reaches("prepare")
    await player.confirm()
    await expect(phone.sheet).to_contain_text("You could still:play Castles")
    await phone.tap("Not yet")
    await player.play_card(card(player, "Castles"))
    await player.finish("Skip all age")

    await phone.reaches("war-or-peace")
    await phone.ask_why(player.main, "War or Peace first")
    await page.get_by_role("button", name="War Attack").tap()
    await phone.inspect("genesia-war-or-peace")
    await player.confirm()
    await phone.reaches("reveal")
    await expect(page.locator(".ge-banner")).to_have_text(["War", "Peace", "No target"])
    await phone.inspect("genesia-reveal")
    await player.confirm()

    await expect(player.order).to_contain_text("You can then take the city")
    await player.raise_count(1)
    await expect(player.order).to_contain_text(f"Otter loses 2 of 6 {rival} loses 1 of 1")
    await phone.inspect("genesia-attack")
    reasons = " ".join(await player.reasons())
    assert "that takes 8 clans, and you have 6" in reasons
    assert "A homeland cannot be attacked" in reasons
    await player.confirm()
    await phone.reaches("siege")
    assert await player.reasons() == {f"First finish your attack on {NAME('b6')}."}
    assert [await player.clans(NAME("b4"), "Otter"), await player.clans(NAME("b6"), rival)] == [
        4,
        0,
    ]
    await player.confirm()
    await phone.reaches("advance")
    await player.confirm()
    await expect(page.get_by_role("heading", name="Peace holds")).to_be_visible()
    await player.confirm()
    assert await player.regions("Otter has 1 clan. City of Otter").count() == 1

    await phone.reaches("found")
    await phone.ask_why(player.main, "1 more region")
    assert "A region holds only one city." in await player.reasons()
    await player.tap_region(NAME("b2"))
    await phone.inspect("genesia-found")
    await player.confirm()
    await phone.reaches("last-cards")
    assert NAME("b2") in (cities := await player.described("City of Otter"))
    assert NAME("b4") not in cities

    await player.purse.tap()
    await expect(phone.sheet).to_contain_text("0 spare cities")
    await expect(phone.sheet).to_contain_text("Powers in forceCastles")
    await phone.inspect("genesia-ledger")
    due = number(r"will add (\d+)", await phone.sheet.inner_text())
    await phone.close_sheet()
    await player.finish("Discard 2")
    await phone.reaches("dawn")
    await expect(page.get_by_role("row", name="Otter").locator("td")).to_contain_text(
        ["+1", f"+{due}"]
    )
    await phone.inspect("genesia-dawn")


async def test_clans_move_by_keyboard_and_are_seen_to_travel(begin):
    player, _ = await begin(reduced_motion="no-preference")
    phone, page = player.phone, player.page
    await page.evaluate("""() => new MutationObserver(() => {
        const traveller = document.querySelector(".ge-traveller");
        if (traveller?.getAnimations().length)
            document.body.dataset.travelled = traveller.textContent;
    }).observe(document.body, { childList: true, subtree: true })""")
    await phone.press_by_keyboard(player.region(NAME("a0")))
    await phone.press_by_keyboard(player.region(NAME("a3")))
    await phone.press_by_keyboard(phone.button("Max"))
    await phone.press_by_keyboard(player.main)
    await expect(page.locator("body")).to_have_attribute("data-travelled", "3")
    await expect(page.locator(".ge-traveller")).to_have_count(0)
    assert await player.clans(NAME("a3"), "Otter") == 3


async def test_the_map_pans_and_zooms_and_a_wobbly_tap_still_chooses(begin):
    player, _ = await begin()
    home = player.region(NAME("a0"))
    touch = await player.page.context.new_cdp_session(player.page)

    async def slide(pixels):
        box = await home.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        for kind, points in (("Start", [x]), ("Move", [x + pixels]), ("End", [])):
            event = {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y} for x in points]}
            await touch.send("Input.dispatchTouchEvent", event)
        return (await home.bounding_box())["x"] - box["x"]

    assert await slide(40) == pytest.approx(40, abs=1)
    assert await player.asked() == "expand"
    await slide(5)
    await player.phone.reaches("where")

    near = await home.bounding_box()
    await player.map.press("-")
    assert (await home.bounding_box())["width"] < near["width"]
    await player.phone.tap("Zoom in", "Zoom in")
    assert (await home.bounding_box())["width"] > near["width"]
