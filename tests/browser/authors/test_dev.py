"""An author edits a game while the page of `longtable dev` is open."""

from playwright.async_api import expect

from tests.browser import inspection
from tests.browser.phone import PATIENCE_MS
from tests.support.dev import DevServer, edit
from tests.support.tutorial import new_game_in

BOARD = 'export default ({ h }) => ({\n  Board: () => h("p", null, "My board"),\n});\n'
DETAILS = """    def seat_details(self, scene, seat):
        return {"tip": "Bid high."}

    def seat_view("""
TIP = """export default ({ h, useDetails }) => ({
  Board: ({ view }) => h("p", null, `Asked for: ${useDetails(view).tip}`),
});"""


async def test_the_page_follows_each_save(browser, tmp_path):
    folder = new_game_in(tmp_path, "high-card")
    game, script = folder / "game.py", folder / "screen.js"
    context = await browser.new_context(viewport=inspection.SIZES["laptop"])
    context.set_default_timeout(PATIENCE_MS)
    page = await context.new_page()
    alert, seat = page.get_by_role("alert"), page.frame_locator("iframe[title='Seat 0']")

    with DevServer(tmp_path, folder) as server:
        await page.goto(f"http://localhost:{server.port}/dev")
        await seat.get_by_role("region", name="Your hand").get_by_role("button").first.click()
        await seat.get_by_role("button", name="Bid a card").click()
        await expect(page.get_by_text("Move 1 of 1")).to_be_visible()
        await page.get_by_role("button", name="Bot’s move for seat 1").click()
        await expect(page.get_by_text("Move 2 of 2")).to_be_visible()
        await inspection.save(page, "laptop", "dev")
        assert await inspection.axe_faults(page) == []

        line = edit(game, "scores = list(state.scores)", "scores = list(state.score)")
        await expect(alert).to_contain_text(f"game.py, line {line}")
        await expect(alert).to_contain_text("The replay stops at move 2")
        await inspection.save(page, "laptop", "dev-fault")
        edit(game, '"prize_die"', '"jackpot_die"')
        edit(game, "list(state.score)", "list(state.scores)")
        await expect(seat.get_by_text("Jackpot")).to_be_visible()
        await expect(page.get_by_text("Move 2 of 2")).to_be_visible()

        script.write_text(BOARD.replace("null", "null null"))
        await expect(alert).to_contain_text("screen.js, line 2")
        script.write_text(BOARD)
        await expect(seat.get_by_text("My board")).to_be_visible()
        await expect(alert).to_be_empty()

        edit(game, "    def seat_view(", DETAILS)
        script.write_text(TIP)
        await expect(seat.get_by_text("Asked for: Bid high.")).to_be_visible()
        await expect(seat.get_by_text("Bid high.")).to_have_count(1)

        await page.get_by_role("slider").fill("1")
        await expect(page.get_by_text("Move 1 of 2")).to_be_visible()
        await page.get_by_role("button", name="Bots play on").click()
        await expect(page.get_by_text("the game is over")).to_be_visible()
        await page.get_by_label("Name of the test").fill("A whole game")
        await page.get_by_role("button", name="Save as a test").click()
        await expect(page.get_by_role("status")).to_contain_text("test_a_whole_game.py")

        await page.get_by_label("Seats").fill("3")
        await page.get_by_role("button", name="New deal").click()
        await expect(page.locator("iframe")).to_have_count(4)
