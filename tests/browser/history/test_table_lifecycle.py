"""What becomes of a table: its summary, export, import, fork, listing, rematch and deletion."""

import re
import sqlite3
from contextlib import closing

from playwright.async_api import expect

from longtable.store.sqlite import DATABASE
from tests.browser.history import tables
from tests.browser.history.viewing import link, shows_move, timeline

MYTH = "newborn-world"


def seats(phone):
    return phone.page.locator("main .seat-list > li")


async def test_a_finished_table_leads_to_its_summary(game, finished, site, new_phone):
    over, phone = await finished(game), await new_phone()
    await phone.page.goto(f"/t/{over.code}")
    after = phone.page.get_by_role("navigation", name="After the game")
    await expect(after).to_contain_text(over.table["fingerprint"])
    await phone.reaches(".+")
    await phone.inspect(f"finished-{game}")

    await link(phone, "Summary").tap()
    winners = [over.table["seats"][seat]["name"] for seat in over.table["result"]["winners"]]
    await expect(seats(phone).filter(has_text="winner")).to_contain_text(winners)
    await expect(phone.page.get_by_role("main")).to_contain_text(over.table["seed_hash"])
    await expect(phone.page.get_by_role("slider")).to_have_value(str(over.last))
    series = (await timeline(site, over.code))["series"]
    figures = phone.page.locator(".summary-measure .chart-legend b")
    await expect(figures).to_have_text([str(each["points"][-1][1]) for each in series])
    if game == MYTH:
        await expect(phone.page.get_by_text("The best-loved stories")).to_be_visible(timeout=30_000)
    await phone.inspect(f"summary-{game}")


async def test_a_downloaded_game_is_imported_and_a_cut_one_refused(finished, new_phone, tmp_path):
    over, phone = await finished(MYTH), await new_phone()
    await phone.page.goto(f"/t/{over.code}/summary")
    async with phone.page.expect_download() as saving:
        await link(phone, "Download the game").tap()
    await (await saving.value).save_as(whole := tmp_path / "whole.jsonl")
    lines = whole.read_bytes().splitlines(keepends=True)
    (cut := tmp_path / "cut.jsonl").write_bytes(b"".join(lines[:8]) + lines[8][:20])

    async def choose(file):
        async with phone.page.expect_file_chooser() as choosing:
            await phone.tap("Import a game")
        await (await choosing.value).set_files(file)

    phone.tolerate("status of 4")
    await link(phone, "Home page").tap()
    await choose(cut)
    await expect(phone.page.get_by_text(re.compile("cut.jsonl.*Line 9: .+"))).to_be_visible()
    await phone.inspect("import-refused")
    await choose(whole)
    await expect(phone.page.get_by_text("imported from a file")).to_be_visible()
    await phone.page.get_by_text("Check this game").tap()
    await expect(phone.page.get_by_text(over.table["fingerprint"])).to_be_visible()
    assert over.code not in phone.page.url

    await link(phone, "Home page").tap()
    await phone.page.get_by_role("list", name="past games").get_by_text("Newborn World").tap()
    await phone.tap("Delete this table", "Delete it")
    await expect(phone.toast).to_contain_text("is deleted")
    await expect(phone.page.get_by_role("list", name="past games")).to_have_count(0)


async def test_playing_on_from_a_move_seats_new_players_in_old_places(finished, api, new_phone):
    over, heron = await finished(MYTH), await new_phone("Heron")
    await heron.page.goto(f"/t/{over.code}/summary")
    await heron.ask_why(heron.button("Play on from here"), "over by this move")
    await heron.page.get_by_role("slider").fill("12")
    await heron.tap("Play on from here")
    await expect(heron.sheet).to_contain_text("secret dealt before that move is public")
    await heron.tap("Set the table")
    await heron.sit()
    code = heron.page.url.rsplit("/", 1)[1]

    await expect(heron.page.get_by_text(f"a move at table {over.code}")).to_be_visible()
    parent = heron.page.get_by_role("link", name="See that move")
    await expect(parent).to_have_attribute("href", f"/t/{over.code}/replay?at=12")
    places = [f"in {seat['name']}\u2019s place" for seat in over.table["seats"]]
    await expect(seats(heron)).to_contain_text(places)
    await expect(heron.button("One era")).to_have_count(0)
    await heron.inspect("fork-lobby")
    await heron.tap("Add a bot")
    await heron.is_told("1 more player")
    await heron.tap("Add a bot")
    await heron.is_told("Start when everyone is here")
    await heron.tap("Start the game")
    await heron.reaches("agenda", "ascent")

    await heron.page.goto(f"/t/{code}/replay?at=12")
    await shows_move(heron, 12)
    await expect(heron.page.get_by_text("Earlier players made this move")).to_be_visible()
    await heron.tap(f"Whose eyes: {over.table['seats'][0]['name']}")
    await expect(heron.sheet).to_contain_text("Heron plays on from this seat")
    await heron.close_sheet()
    await heron.tap("Step forward")
    await heron.reaches("interlude")
    await expect(heron.button("Whose eyes: Heron")).to_be_visible()
    await heron.page.keyboard.press("End")
    await heron.reaches("(?!interlude).+")


async def test_a_listed_table_is_found_joined_and_watched_from_home(api, new_phone):
    code = await tables.set_table(api, MYTH)
    otter, guest = await new_phone("Kingfisher"), await new_phone()
    listed = guest.page.get_by_role("link", name="Kingfisher")
    await otter.join(code)
    await otter.tap("List on the home page")
    await expect(otter.page.get_by_text("This table is listed")).to_be_visible()
    await guest.page.goto("/")
    await expect(listed).to_contain_text("seats free")
    await guest.inspect("home-listed")
    await listed.tap()
    await guest.reaches("join")

    await tables.start(api, code, await tables.token_of(otter))
    await guest.page.goto("/")
    await listed.get_by_text("Watch").tap()
    await expect(guest.page).to_have_url(re.compile(f"/t/{code}/watch$"))
    await otter.tap("Table menu", "Take off the home page")
    await expect(otter.button("List on the home page")).to_be_visible()
    await otter.inspect("host-menu")
    async with guest.page.expect_response("**/api/tables") as asking:
        await guest.page.goto("/")
    assert code not in await (await asking.value).text()

    await otter.page.goto("/")
    await expect(otter.page.get_by_role("list", name="Your tables")).to_contain_text("Your move")


async def picnic_for_two(new_phone):
    otter, heron = await new_phone("Otter"), await new_phone("Heron")
    code = await otter.host("Picnic")
    await heron.page.goto(f"/t/{code}")
    await heron.tap("Teal")
    await heron.sit()
    return code, otter, heron


async def test_a_rematch_keeps_names_and_colours(api, new_phone):
    code, otter, heron = await picnic_for_two(new_phone)
    await otter.tap("Start the game")
    await tables.play(api, code, await tables.token_of(otter))
    await heron.tap("Play again")
    await otter.tap("Join rematch")
    await expect(seats(otter)).to_contain_text(["Otter", "Heron"])
    rematch = (await api.view(code))[1]["table"]["rematch"]
    sitting = (await api.view(rematch))[1]["table"]["seats"]
    assert {s["name"]: s["colour"] for s in sitting} == {"Heron": "teal", "Otter": "red"}

    await otter.page.goto("/")
    await expect(otter.page.get_by_role("list", name="past games")).to_contain_text(code)
    await expect(otter.page.get_by_role("list", name="Your tables")).to_contain_text(rematch)
    await otter.inspect("home-past")


async def test_the_summary_says_whether_my_nonce_went_into_the_deal(api, new_phone):
    code, otter, heron = await picnic_for_two(new_phone)
    await otter.tap("Start the game")
    await tables.play(api, code, await tables.token_of(otter))
    # To the phone, this is the same as a server that used another nonce.
    await heron.page.evaluate(
        """() => Object.keys(localStorage).forEach((key) => localStorage.setItem(
            key, localStorage.getItem(key).replace('"nonce":"', '"nonce":"x')))"""
    )
    await heron.page.reload()
    for phone, verdict in ((otter, "your random number is in the deal"), (heron, "does not have")):
        await link(phone, "Summary").tap()
        await expect(phone.page.locator(".proof")).to_contain_text(verdict)


async def test_only_the_host_can_delete_a_table_and_is_asked_first(new_phone):
    code, otter, heron = await picnic_for_two(new_phone)
    await heron.tap("Table menu")
    await expect(link(heron, "Home page")).to_be_visible()
    await expect(heron.button("Delete this table")).to_have_count(0)
    await otter.tap("Table menu", "Delete this table", "Not yet", "Delete this table")
    await expect(otter.sheet).to_contain_text("every story and message in it go for everyone")
    await otter.inspect("delete")
    await otter.tap("Delete it")
    await expect(otter.toast).to_contain_text(f"Table {code} is deleted")
    await expect(otter.page.get_by_role("list", name="Your tables")).to_have_count(0)

    await expect(heron.page.get_by_text("This table has been deleted")).to_be_visible()
    heron.tolerate("status of 404")
    await link(heron, "Home page").tap()
    async with heron.page.expect_response("**/api/me/tables?only=open*") as asking:
        await heron.page.reload()
    assert (await (await asking.value).json())["tables"] == []


async def test_a_damaged_table_can_still_be_deleted(own_site, new_phone):
    otter = await new_phone(server=own_site)
    code = await otter.host("The Newborn World")
    await otter.tap("Add a bot")
    await expect(seats(otter)).to_contain_text(["Otter", "Abacus"])
    await otter.page.goto("about:blank")
    own_site.kill()
    with closing(sqlite3.connect(own_site.data / DATABASE)) as database, database:
        database.execute("UPDATE entries SET body = x'00' WHERE seq = 3")
    own_site.start()

    await otter.page.goto(f"/t/{code}")
    await expect(otter.page.get_by_text("damaged at record 3")).to_be_visible()
    await otter.tap("Delete this table", "Delete it")
    await expect(otter.toast).to_contain_text("is deleted")
