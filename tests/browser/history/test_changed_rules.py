"""What a player finds at a table whose rules were edited after it was played."""

from playwright.async_api import expect

from longtable.store.sqlite import SqliteStore
from tests.browser.history.viewing import link
from tests.history.changed_rules import editions
from tests.support.processes import LongtableServer


async def test_a_changed_game_says_so_and_shows_what_is_kept(new_phone, tmp_path):
    match = editions.played()
    parts_at = editions.first_late_record(match)
    with LongtableServer(tmp_path, "--game", editions.edited(tmp_path, editions.SLOWER)) as site:
        store = SqliteStore(tmp_path / "data", guest=True)
        over = await editions.stored(store, match.log)
        unfinished = await editions.stored(store, match.log[:parts_at])
        await store.close()
        phone = await new_phone(server=site)
        phone.tolerate("status of 409")
        page = phone.page

        await page.goto(f"/t/{over}")
        await expect(page.locator("main [role=alert]")).to_contain_text(f"from record {parts_at}.")
        winner = f"Seat {match.table.result.winners[0]}"
        await expect(page.locator(".seat-list > li", has_text="winner")).to_contain_text(winner)
        await expect(page.get_by_role("main")).to_contain_text(match.view()["table"]["fingerprint"])
        await expect(page.get_by_role("heading", name="How it went, up to move")).to_be_visible()
        await phone.inspect("rules-changed-finished")
        async with page.expect_download() as saving:
            await link(phone, "Download the game").tap()
        assert (await (await saving.value).path()).read_bytes().count(b"\n") == len(match.log) + 2

        await page.goto(f"/t/{unfinished}")
        await expect(page.locator("main [role=alert]")).to_contain_text("No move is lost")
        await phone.inspect("rules-changed-unfinished")
