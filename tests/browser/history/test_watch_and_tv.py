import asyncio

from playwright.async_api import expect

from tests.browser import inspection
from tests.browser.history import tables
from tests.browser.history.viewing import TELEVISION, link, news_at, shows_move

MYTH = "newborn-world"
FIRST_PAGE_SECONDS = 10
OPENING_MOVES = {"picnic": 0, "genesia": 12, "world-eater": 4}


async def under_way(api, game):
    seat = await tables.begun(api, game)
    return seat, await tables.play(api, seat.code, seat.token, moves=OPENING_MOVES.get(game, 2))


async def test_a_spectator_steps_back_and_returns_to_live(game, api, site, new_phone):
    (seat, seq), phone = await under_way(api, game), await new_phone()
    await phone.page.goto(f"/t/{seat.code}/watch")
    await phone.reaches(".+")
    await expect(phone.page.get_by_role("img", name="1 watching")).to_be_visible()
    await phone.inspect(f"watch-{game}")

    await phone.tap("Step back")
    before = seq if game == "picnic" else seq - 1
    await shows_move(phone, before)
    await expect(phone.button("Return to live")).to_be_visible()
    if game != "picnic":
        seq = await tables.play(api, seat.code, seat.token, moves=1)
        await expect(phone.page.get_by_role("slider")).to_have_attribute("max", str(seq))
        await shows_move(phone, before)
        await phone.page.keyboard.press("End")
        await shows_move(phone, seq)
    await phone.tap("Return to live")
    await phone.page.get_by_role("button", name="What has happened").tap()
    latest = (await news_at(site, seat.code, seq))[-1]["text"]
    await expect(phone.sheet.get_by_role("listitem").first).to_have_text(latest)


async def test_players_see_how_many_are_watching(api, new_phone):
    otter, code = await new_phone(), await tables.set_table(api, MYTH)
    await otter.join(code)
    count = otter.page.get_by_role("img", name="watching")
    async with api.connect(code), api.connect(code):
        await expect(count).to_have_accessible_name("2 watching")
    await expect(count).to_have_count(0)


async def test_the_tv_shows_any_game_with_nothing_to_press(game, api, site, new_phone):
    (seat, seq), tv = await under_way(api, game), await new_phone(**TELEVISION)
    await tv.page.goto(f"/t/{seat.code}/tv")
    await tv.reaches(".+")
    await expect(tv.page.get_by_role("list", name="Waiting for")).to_have_text("Otter")
    latest = (await news_at(site, seat.code, seq))[-1]["text"]
    await expect(tv.page.get_by_role("list", name="Latest news")).to_contain_text(latest)
    await expect(tv.page.locator(".stage > footer button")).to_have_count(0)
    assert await inspection.axe_faults(tv.page) == []
    assert await inspection.layout_faults(tv.page) == []
    await inspection.save(tv.page, "television", f"tv-{game}")


async def test_the_tv_goes_from_the_lobby_to_a_rematch_by_itself(api, new_phone):
    code = await tables.set_table(api, MYTH)
    tv, otter = await new_phone(), await new_phone()
    await tv.page.goto(f"/t/{code}/tv")
    await tv.is_told("take the first seat")
    await otter.join(code)
    await expect(tv.page.get_by_role("region", name="Players")).to_contain_text("Otter")
    await expect(tv.page.get_by_text(code, exact=True)).to_be_visible()
    await expect(tv.page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    await tv.inspect("tv-lobby")

    token = await tables.token_of(otter)
    await tables.start(api, code, token)
    await tv.reaches("select")
    await asyncio.gather(tables.play(api, code, token), tv.reaches("ascent"))
    await tv.is_told("The tale is told")
    await tv.inspect("tv-over")

    await otter.tap("Continue", "Continue", "Play again")
    await otter.reaches("lobby")
    await expect(tv.page).to_have_url(f"{otter.page.url}/tv")
    await expect(tv.page.get_by_role("region", name="Players")).to_contain_text("Otter")
    await otter.page.go_back()
    await expect(link(otter, "Storybook")).to_be_visible()


async def test_stories_too_long_for_the_tv_scroll_into_view_by_themselves(api, new_phone):
    seat, tv = await tables.begun(api, MYTH), await new_phone(**TELEVISION)
    await tables.play(api, seat.code, seat.token, moves=2, story="On and on it went. " * 12)
    await tv.page.clock.install()
    await tv.page.goto(f"/t/{seat.code}/tv")
    await tv.reaches("vote")
    last = tv.page.get_by_text("Would raise").last
    await expect(last).not_to_be_in_viewport()
    for _ in range(FIRST_PAGE_SECONDS):
        await tv.page.clock.run_for(1000)
    await expect(last).to_be_in_viewport()
