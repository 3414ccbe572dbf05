import re

from playwright.async_api import expect

from tests.browser.history.viewing import TELEVISION
from tests.browser.table.party import notice

THREE_HOURS_FAST = """{
    const now = Date.now;
    Date.now = () => now() + 3 * 3600 * 1000;
}"""


async def test_a_clock_is_chosen_and_counts_down_whatever_the_phone_thinks_the_time_is(gather):
    party = await gather(people=2, bots=1, deal=False)
    otter, heron = await party.phone("Otter"), await party.phone("Heron")
    await heron.ask_why(heron.button("Clock: none"), "Only the host")
    await otter.tap("Clock: none", "3 days", "Clock: 3 days a move")
    await otter.page.get_by_role("spinbutton").fill("45")
    await otter.tap("days")
    await otter.ask_why(otter.button("Set 45 days"), "at most 30 days")
    await otter.inspect("clock")
    await otter.tap("minutes", "Set 45 minutes")
    await expect(heron.button("Clock: 45 minutes a move")).to_be_visible()

    await heron.page.add_init_script(THREE_HOURS_FAST)
    await otter.tap("Start the game")
    await heron.page.reload()
    for screen in (heron, await party.spectator("/tv", **TELEVISION)):
        timer = screen.page.get_by_role("timer")
        await expect(timer).to_have_text(re.compile(r"^4[0-4]:\d\d$"))
    await expect(timer).not_to_have_text(await timer.inner_text())


async def test_a_bank_is_chosen_and_shown_and_a_player_is_told_that_undo_is_off(gather):
    party = await gather(people=2, bots=1, deal=False)
    otter = await party.phone("Otter")
    await otter.tap("Not allowed", "Clock: none", "For the whole game")
    await otter.inspect("bank-choice")
    await otter.tap("10 minutes + 10 seconds")
    await expect(otter.button("Clock: 10 minutes + 10 seconds")).to_be_visible()
    await otter.tap("Start the game")
    await party.move("Otter")

    tv = await party.spectator("/tv", **TELEVISION)
    for screen, name in ((otter, "banks"), (tv, "banks-tv")):
        banks = screen.page.get_by_role("list", name="Time left for each player")
        await expect(banks.get_by_role("listitem")).to_contain_text(["Otter", "Heron"])
        await expect(banks.get_by_role("timer")).to_have_text(re.compile(r"^[89]:\d\d$"))
        await screen.inspect(name)
    await otter.ask_why(otter.button("Undo"), "Undo is turned off")


async def test_time_runs_out_and_a_deserted_table_rests(gather):
    party = await gather(move_seconds=0.2)
    visitor = await party.spectator("/watch")
    await expect(notice(visitor)).to_contain_text("resting until a player comes back")
    await expect(visitor.page.get_by_role("timer")).to_have_count(0)

    async with party.api.connect(party.code) as watcher:
        timeout = next(item for item in watcher.news if item["type"] == "table.timeout")
    await visitor.page.goto(f"/t/{party.code}/replay?at={timeout['seq']}")
    await expect(visitor.page.locator(".caption")).to_contain_text(timeout["text"])
    await visitor.reaches("select", "tell-read")
    await expect(visitor.page.get_by_role("timer")).to_have_count(0)
