"""A seat opens on another device by its link, or passes to one with the table's consent."""

from playwright.async_api import expect

from tests.browser.table.party import hand, notice, words_of
from tests.support.processes import ROOT

QR_READER = ROOT / "clients/web/node_modules/jsqr/dist/jsQR.js"
_SCAN = """async (picture) => {
    await picture.decode();
    const canvas = new OffscreenCanvas(300, 300).getContext("2d");
    canvas.drawImage(picture, 0, 0, 300, 300);
    return jsQR(canvas.getImageData(0, 0, 300, 300).data, 300, 300).data;
}"""


async def scan(phone):
    await phone.page.evaluate(QR_READER.read_text(encoding="utf-8"))
    return await phone.page.get_by_alt_text("QR code of your seat").evaluate(_SCAN)


async def test_a_seat_moves_by_qr_code_and_its_token_is_in_no_address(gather, new_phone):
    party, tablet, addresses = await gather(), await new_phone(), []
    otter = await party.phone("Otter")
    for device in (otter, tablet):
        device.page.on("request", lambda request: addresses.append(request.url.split("#")[0]))
    await otter.tap("Table menu", "Your seat", "Open on another device")
    scanned = await scan(otter)
    await otter.inspect("seat-link")

    await tablet.page.goto(scanned[scanned.index("/t/") :])
    await tablet.tap("Begin the tale")
    await expect(hand(tablet)).to_have_text(await words_of(party, "Otter"))
    assert addresses
    assert party.tokens["Otter"] not in " ".join([*addresses, tablet.page.url])

    tablet.tolerate("status of 401")
    await tablet.page.goto(f"/t/{party.code}#seat={party.tokens['Heron'][:-3]}")
    await expect(tablet.page.get_by_role("heading", name="no longer works")).to_be_visible()
    await tablet.tap("Back to the table")
    await expect(hand(tablet)).to_have_text(await words_of(party, "Otter"))

    await otter.tap("Forget it here", "Forget it")
    await expect(otter.page.get_by_role("heading", name="Start a game")).to_be_visible()
    assert party.tokens["Otter"] not in await otter.page.evaluate("JSON.stringify(localStorage)")


async def test_a_lost_seat_passes_only_with_consent_and_its_old_device_is_told(gather):
    party = await gather(people=2, bots=1)
    words = await words_of(party, "Heron")
    otter, old, new = (
        await party.phone("Otter"),
        await party.phone("Heron"),
        await party.spectator(),
    )
    new.tolerate("status of 401")
    ask = ("Take a seat", "That’s me, Heron", "Ask the table")

    await new.tap(*ask)
    await expect(notice(old)).to_contain_text("That is your seat")
    await old.tap("Decline")
    await expect(new.toast).to_contain_text("did not agree")

    await new.tap(*ask)
    await expect(notice(otter)).to_contain_text("seat of Heron, and would see its secrets")
    await otter.inspect("claim")
    await otter.tap("Agree")
    await new.page.reload()
    await expect(notice(new)).to_contain_text("You asked for Heron’s seat")
    await old.tap("Agree")
    await expect(otter.toast).to_contain_text("passes to a new device")
    await expect(old.page.get_by_role("heading", name="passed to another device")).to_be_visible()
    await new.tap("Begin the tale")
    await expect(hand(new)).to_have_text(words)

    # The old device no longer holds a seat, so it can stand for a latecomer.
    await old.tap("Back to the table", "Take a seat", "Take over from Abacus", "Ask the table")
    await expect(old.sheet).to_contain_text("Type a name")
    await old.page.get_by_label("Your name").fill("Stoat")
    await old.tap("Ask the table")
    await otter.tap("Agree")
    await new.tap("Agree")
    await old.reaches("agenda")
    seat = (await party.table())["seats"][2]
    assert (seat["name"], seat["bot"]) == ("Stoat", False)
