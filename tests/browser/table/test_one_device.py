"""Several seats on one phone."""

from itertools import groupby

from playwright.async_api import expect

from tests.browser.history.viewing import link
from tests.browser.newborn_world import moves
from tests.browser.table.party import MYTH, hand, notice, seat_row, words_of

# Each state of the page counts, even one that lasts for less than a frame.
_REPORT_SIGHTS = """new MutationObserver(() => {
    const words = [...document.querySelectorAll(".nw-hand b")].map((word) => word.textContent);
    sighted(document.querySelector("[data-scene=pass]") ? ["the cover", ...words] : words);
}).observe(document, { subtree: true, childList: true, characterData: true })"""


async def add_player(phone, name):
    await phone.tap("Add a player on this device")
    await phone.page.get_by_label("Their name").fill(name)
    await phone.tap("Seat them")
    await expect(seat_row(phone, name)).to_contain_text("this device")


async def is_covered(phone, name):
    await phone.reaches("pass")
    await expect(phone.page.get_by_role("heading", name=f"Pass to {name}")).to_be_visible()
    await expect(hand(phone)).to_have_count(0)
    await expect(phone.toast).to_have_count(0)


async def test_nothing_of_one_seat_shows_to_the_next(gather):
    party = await gather(MYTH, people=2, bots=1, deal=False)
    phone, sights = await party.phone("Otter", "Heron"), []
    await phone.page.expose_function("sighted", lambda words: sights.extend(words))
    await phone.page.add_init_script(_REPORT_SIGHTS)
    await phone.page.evaluate(_REPORT_SIGHTS)
    await phone.tap("Start the game")
    await is_covered(phone, "Otter")
    owners = {word: name for name in ("Otter", "Heron") for word in await words_of(party, name)}
    await phone.inspect("pass")
    await phone.tap("I’m Otter", "Begin the tale")
    await expect(hand(phone)).to_have_text(await words_of(party, "Otter"))
    await moves.give(phone)
    await expect(phone.button("Undo: Change my choice")).to_be_visible()
    await phone.ask_why(phone.page.locator(".nw-hand button").first, "")
    await phone.inspect("pass-on")

    await phone.tap("Pass to Heron")
    await is_covered(phone, "Heron")
    await phone.tap("I’m Heron", "Begin the tale")
    await expect(hand(phone)).to_have_text(await words_of(party, "Heron"))
    await expect(phone.page.locator(".nw-hand [aria-pressed=true]")).to_have_count(0)
    await expect(phone.button("Undo: Change my choice")).to_have_count(0)
    await moves.choose_words(phone)

    await phone.hide()
    await phone.hide(False)
    await is_covered(phone, "Heron")
    await phone.tap("I’m Heron", "Table menu")
    await link(phone, "Replay so far").tap()
    await expect(phone.button("Whose eyes: Heron")).to_be_visible()
    await phone.hide()
    await phone.hide(False)
    await is_covered(phone, "Heron")
    await phone.page.goto(f"/t/{party.code}/replay?at=99")
    await expect(phone.button("Whose eyes: Public")).to_be_visible()
    await phone.page.goto(f"/t/{party.code}")
    await is_covered(phone, "Heron")
    await phone.tap("I’m Heron")
    await expect(phone.page.locator(".nw-hand [aria-pressed=true]")).to_have_count(2)
    shown = [owner for owner, _ in groupby(owners.get(sight, sight) for sight in sights)]
    assert shown == ["the cover", "Otter", *["the cover", "Heron"] * 3]

    await phone.tap("Table menu", "Pause")
    await expect(notice(phone)).to_contain_text("Otter has a request to answer")
    await phone.tap("Pass to Otter", "I’m Otter", "Decline")
    await phone.tap("Table menu", "Your seat", "Leave the table", "Leave")
    await phone.reaches("pass")
    await phone.tap("I’m Heron")
    await phone.is_told("Choose two words")


async def test_all_of_a_devices_seats_follow_a_rematch_in_another_game(api, new_phone):
    tablet, moth = await new_phone("Otter"), await new_phone("Moth")
    code = await tablet.host("The Newborn World")
    await add_player(tablet, "Heron")
    await moth.join(code)

    async def abandon():
        await tablet.tap("Start the game")
        await moth.reaches("(?!lobby).+")
        await moth.tap("Table menu", "Abandon", "Abandon it")
        await expect(tablet.status).to_contain_text("Otter has a request")
        await tablet.tap("I’m Otter", "Agree", "Pass to Heron", "I’m Heron", "Agree")

    await abandon()
    await tablet.tap("Play another game")
    await tablet.ask_why(tablet.sheet.get_by_role("button", name="Picnic"), "there are 3 of you")
    await tablet.inspect("another-game")
    await tablet.sheet.get_by_role("button", name="Genesia").tap()
    await tablet.reaches("lobby")
    await expect(seat_row(tablet, "Otter")).to_contain_text("this device")
    await expect(seat_row(tablet, "Heron")).to_contain_text("this devicehost")

    # As if from the code on a TV, and not by the button.
    await expect(moth.button("Join rematch")).to_be_visible()
    await moth.page.goto(tablet.page.url)
    await expect(seat_row(moth, "Moth")).to_contain_text("you")
    await abandon()
    for phone in (tablet, moth):
        await link(phone, "Summary").tap()
        await expect(phone.page.locator(".proof")).to_contain_text("number is in the deal")
    rematch = (await api.view(code))[1]["table"]["rematch"]
    table = (await api.view(rematch))[1]["table"]
    assert (table["game"], len(set(table["nonces"]) - {""})) == ("genesia", 3)
