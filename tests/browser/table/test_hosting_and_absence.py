"""Who is here, the host's controls, and people who step away or leave."""

from playwright.async_api import expect

from tests.browser.history.viewing import TELEVISION, link
from tests.browser.table.party import notice, seat_row


async def test_the_host_runs_the_lobby_and_hands_it_over(gather):
    party = await gather(people=2, deal=False)
    otter = await party.phone("Otter")
    await expect(seat_row(otter, "Heron")).to_contain_text("away")
    heron = await party.phone("Heron")
    await expect(seat_row(otter, "Heron").get_by_role("img", name="here")).to_be_visible()
    await expect(heron.button("Otter’s seat")).to_have_count(0)

    await otter.tap("Lock the seats")
    late = await party.spectator()
    await expect(late.toast).to_contain_text("has locked this table")
    await otter.tap("Unlock the seats")
    await late.reaches("join")

    await otter.tap("Heron’s seat", "Mute")
    await expect(seat_row(heron, "Heron")).to_contain_text("muted")
    await otter.tap("Heron’s seat", "Make host")
    await otter.sheet.get_by_role("button", name="Make host").tap()
    await expect(heron.toast).to_contain_text("Heron is now the host")
    await expect(otter.button("Start the game")).to_have_count(0)

    await otter.tap("Your seat", "Leave the table", "Leave")
    await expect(otter.page.get_by_role("heading", name="You have left")).to_be_visible()
    await expect(heron.page.locator("main .seat-list bdi")).to_have_text(["Heron"])


async def test_a_bot_stands_in_for_someone_away_who_then_takes_the_seat_back(gather):
    party = await gather(people=2, bots=1)
    otter, tv = await party.phone("Otter"), await party.spectator("/tv", **TELEVISION)
    await otter.tap("Begin the tale")
    await expect(otter.page.locator(".nw-players [data-absence=away]")).to_have_count(1)
    await expect(tv.page.get_by_role("list", name="Away")).to_have_text("Heron")
    await expect(notice(otter)).to_be_empty()

    await party.move("Otter", "give")
    await expect(notice(otter)).to_contain_text("Heron is away")
    await otter.inspect("away")
    await otter.tap("Let a bot play for Heron")
    await otter.is_told("Your turn")
    await otter.tap("Table menu")
    await expect(seat_row(otter, "Heron")).to_contain_text("bot standing in")
    await otter.inspect("people")

    heron = await party.phone("Heron")
    await heron.tap("Take my seat back")
    await expect(seat_row(otter, "Heron")).to_have_text("Heron")
    await otter.tap("Heron’s seat")
    await otter.ask_why(otter.button("Let a bot stand in"), "Heron is here")


async def test_a_table_pauses_resumes_and_is_abandoned_on_every_page(gather):
    party = await gather(people=2, bots=1)
    otter, heron = await party.phone("Otter"), await party.phone("Heron")
    await heron.reaches("agenda")
    await otter.tap("Begin the tale", "Table menu", "Pause")
    await expect(notice(otter)).to_contain_text("Waiting for Heron to agree")
    await heron.tap("Agree")
    await otter.reaches("paused")
    await otter.inspect("paused")
    await heron.tap("Resume the game")
    await otter.is_told("Choose two words")

    await heron.tap("Table menu", "Abandon", "Abandon it")
    await expect(notice(otter)).to_contain_text("Heron asks to abandon the game")
    await otter.tap("Agree")
    await heron.reaches("abandoned")
    await expect(link(heron, "Storybook")).to_have_count(0)
    await expect(heron.button("Play again")).to_be_visible()
    await link(heron, "Summary").tap()
    await expect(heron.page.get_by_role("heading", name="was abandoned")).to_be_visible()
    await link(heron, "Replay").tap()
    await heron.reaches("agenda")
    await heron.page.keyboard.press("End")
    await heron.reaches("abandoned")
    for page in ("tv", "storybook"):
        await otter.page.goto(f"/t/{party.code}/{page}")
        await expect(otter.page.get_by_text("This game was abandoned")).to_be_visible()
    await otter.page.goto("/")
    await expect(otter.page.get_by_role("list", name="past games")).to_contain_text("Abandoned")


async def test_all_who_are_away_share_one_notice(gather):
    party = await gather()
    await party.move("Otter", "give")
    otter = await party.phone("Otter")
    await otter.tap("Begin the tale")
    await expect(notice(otter)).to_contain_text("Heron and Moth are away")
    await otter.tap("Let bots play for Heron and Moth")
    await otter.is_told("Your turn")
    assert [seat["stand_in"] for seat in (await party.table())["seats"]] == [False, True, True]
