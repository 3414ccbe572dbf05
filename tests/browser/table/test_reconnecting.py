"""A phone that sleeps or loses its network catches up unaided, and repeats no move."""

import pytest
from playwright.async_api import expect

from tests.browser.phone import Phone
from tests.browser.table.chat_sheet import talk_button
from tests.support.flaky_proxy import FlakyProxy

PENDING = "Your move will be sent as soon as you are back"


@pytest.fixture
async def proxy(site):
    async with FlakyProxy(site.port) as proxy:
        yield proxy


def away(phone):
    return phone.page.get_by_role("button", name="While you were away")


async def stay_home_offline(party, proxy):
    """Taps the game's last move with no network, closes that tab, and returns a second tab."""
    otter = await party.phone("Otter", server=proxy)
    other_tab = Phone(await otter.page.context.new_page(), "Otter")
    await other_tab.page.goto(otter.page.url)
    for tab in (otter, other_tab):
        tab.tolerate("WebSocket connection")
        await tab.is_told("Your move")
    proxy.cut()
    await otter.tap("Stay at home")
    for tab in (otter, other_tab):
        await expect(tab.page.get_by_text(PENDING)).to_be_visible()
    await otter.inspect("move-pending")
    await otter.page.close()
    return other_tab


async def test_a_move_tapped_offline_is_made_once_by_another_tab(gather, proxy):
    party = await gather("picnic", people=2)
    before, _ = await party.api.view(party.code)
    otter = await stay_home_offline(party, proxy)
    proxy.restore()
    await otter.is_told("Otter wins")
    await otter.page.reload()
    await otter.is_told("Otter wins")
    await expect(otter.page.locator(".link-status")).to_have_text("")
    assert (await party.api.view(party.code))[0] == before + 1
    assert otter.errors == []


async def test_an_offline_move_that_is_refused_shows_its_refusal_until_dismissed(gather, proxy):
    party = await gather("picnic", people=2)
    otter = await stay_home_offline(party, proxy)
    await party.move("Otter", "plan")
    proxy.restore()
    refusal = otter.page.get_by_text("Your move was not made. The game is over")
    await expect(refusal).to_be_visible()
    await otter.page.reload()
    await expect(refusal).to_be_visible()
    await otter.inspect("move-refused")
    await otter.tap("OK")
    await expect(refusal).to_be_hidden()
    assert otter.errors == []


async def test_waking_shows_what_was_missed_without_waiting_out_a_dead_socket(gather, proxy):
    party = await gather()
    otter = await party.phone("Otter", server=proxy)
    otter.tolerate("WebSocket")
    await otter.tap("Begin the tale")
    await otter.page.evaluate("""() => new MutationObserver(() => {
        window.wasLost ||= !!document.querySelector("[data-status=lost]");
    }).observe(document.body, { attributes: true, subtree: true })""")
    await otter.hide()
    proxy.strand()
    await party.move("Heron", "throw")
    await otter.hide(False)
    await expect(away(otter)).to_contain_text("Heron throws words")
    # Had it waited for the old socket to time out, it would have shown the link as lost.
    assert not await otter.page.evaluate("window.wasLost")
    await otter.inspect("away")

    proxy.cut()  # The browser's idle HTTP connections were stranded too.
    proxy.restore()
    await otter.page.goto("/")
    await party.move("Moth", "throw")
    await otter.page.go_back()
    await away(otter).tap()
    await expect(otter.sheet.locator(".missed")).to_contain_text(["Moth throws", "Heron throws"])
    await otter.inspect("away-events")
    await otter.close_sheet()
    await expect(away(otter)).to_be_hidden()
    await expect(talk_button(otter)).to_have_accessible_name("What has happened, and chat")


async def test_silence_is_noticed_and_a_hidden_tab_counts_as_away(gather, proxy):
    """Both cases wait out a timeout of several seconds, so one test waits for both."""
    party = await gather()
    otter, heron = await party.phone("Otter"), await party.phone("Heron", server=proxy)
    heron.tolerate("WebSocket")
    everyone = {seat["player"] for seat in (await party.table())["seats"]}
    async with party.api.connect(party.code, party.tokens["Moth"], presence=True) as moth:
        await moth.until(lambda _: moth.present == everyone)
        await otter.hide()
        proxy.freeze()
        await expect(heron.banner).to_be_visible()
        await moth.until(lambda _: len(moth.present) == 1)
        await expect(otter.banner).to_be_hidden()
        await otter.hide(False)
        proxy.restore()
        await moth.until(lambda _: moth.present == everyone)
    await expect(heron.banner).to_be_hidden()
