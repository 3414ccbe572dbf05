"""From a summary, through its review and the replay's moves, to trying another move and back."""

import asyncio
import re
from contextlib import AsyncExitStack

from playwright.async_api import expect

from loadtests.support.blunders import with_blunder
from longtable_client import random_action
from tests.browser.history import tables
from tests.browser.history.viewing import link, shows_move
from tests.review.games import GAMES


async def test_a_blunder_is_shown_shared_and_tried_again(api, new_phone):
    match, seq = with_blunder(GAMES.rules_of("genesia"), "a")
    code = (await api.import_game(match.export()))[0]
    phone = await new_phone()
    page, scores = phone.page, sorted(match.table.result.details["scores"], reverse=True)
    await page.goto(f"/t/{code}/summary")
    await expect(page.locator(".summary-verdict")).to_contain_text(
        "score was {} to {}".format(*scores)
    )
    await expect(page.locator(".summary-verdict")).to_contain_text("1 January 1970")
    await expect(page.locator(".summary-scores tfoot td")).to_have_text([*map(str, scores)])
    moment = page.locator(".review-list > li").first
    await expect(moment).to_contain_text("Looks better", timeout=30_000)
    await expect(page.locator(".summary-chances .chart-legend")).to_contain_text("100%")
    await expect(page.locator(".fingerprint")).to_be_hidden()
    await page.get_by_text("Check this game").tap()
    await expect(page.locator(".fingerprint")).to_be_visible()
    await page.locator(".summary-chances").scroll_into_view_if_needed()
    await phone.inspect("review")

    async with page.expect_download() as saving:
        await phone.tap("Share")
    picture = (await (await saving.value).path()).read_bytes()
    assert picture.startswith(b"\x89PNG") and len(picture) > 20_000

    await link(phone, "See it").first.tap()
    await shows_move(phone, seq - 1)
    await page.get_by_title("Moves").tap()
    await expect(phone.sheet.locator("[aria-current=true]")).to_be_visible()
    await phone.inspect("review-moves")
    await phone.sheet.locator(".picks:has([aria-current=true]) + .picks > button").first.tap()
    await shows_move(phone, seq)
    await phone.tap("Step back")
    await shows_move(phone, seq - 1)
    await expect(page).to_have_url(re.compile(f"at={seq - 1}&"))

    await phone.tap("Try another move")
    await expect(phone.toast).to_contain_text("against bots")
    assert code not in page.url
    await expect(phone.button("Pass")).to_be_visible()
    await phone.tap("Back to the game as it was played")
    await shows_move(phone, seq - 1)


async def test_a_best_loved_story_is_hidden_once_its_teller_is_muted(api, new_phone):
    def vote_for_the_second_seat(offers):
        action = random_action(offers)
        if action["type"] == "vote" and 1 in offers[0]["choose"]["teller"]["one"]:
            action["teller"] = 1
        return action | ({"story": "Something rude."} if "story" in action else {})

    code, page = await tables.set_table(api, "newborn-world"), (await new_phone()).page
    seats = [await api.sit(code, name) for name in ("Otter", "Heron", "Stoat")]
    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(api.connect(code, s.token)) for s in seats]
        host = players[0]
        await host.act({"type": "table.start"})
        await asyncio.gather(*(player.play(vote_for_the_second_seat) for player in players))
        await page.goto(f"/t/{code}/summary")
        story = page.locator(".review-list blockquote").first
        await expect(story).to_have_text("Something rude.", timeout=30_000)
        await host.act({"type": "table.mute", "player": host.view["table"]["seats"][1]["player"]})
        await expect(story).to_contain_text("the host has muted its teller")
