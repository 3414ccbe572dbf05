"""A seat opens on another device by its link, or passes to one with the table's consent."""

from functools import partial

from playwright.async_api import expect

from longtable.catalogue.catalogue import Catalogue
from tests.browser import inspection
from tests.browser.table.party import MYTH, NAMES, Party, hand, notice, words_of
from tests.support.clock import MovableClock
from tests.support.edge import edge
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
    await expect(new.toast).to_contain_text("the seat stays as it was")

    await new.tap(*ask)
    await expect(notice(new)).to_contain_text("left to object")
    await new.tap("Withdraw")
    await expect(old.toast).to_contain_text("is withdrawn")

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


async def test_an_owner_who_was_offline_is_told_who_agreed_and_takes_the_seat_back(
    tmp_path, new_phone, monkeypatch
):
    clock, games = MovableClock(monkeypatch), [Catalogue.discover().rules_of(MYTH).game]
    async with edge(tmp_path, games=games) as site:
        code = await site.api.create_table(MYTH, seed="night")
        tokens = {name: (await site.api.sit(code, name)).token for name in NAMES}
        party = Party(site.api, partial(new_phone, server=site), code, tokens)
        await party.use("Otter", "start")
        words = await words_of(party, "Heron")
        otter, heron = await party.phone("Otter"), await party.phone("Heron")
        await otter.tap("Begin the tale", "Table menu", "Heron’s seat", "Play it on this device")
        await otter.tap("Ask the table")
        await expect(notice(heron)).to_contain_text("Otter asks for the seat of Heron")
        await expect(notice(heron).get_by_role("timer")).to_contain_text("You have")
        await inspection.save(heron.page, "phone", "claim-of-mine")
        await expect(notice(otter).get_by_role("button")).to_have_text(["Withdraw"])
        await inspection.save(otter.page, "phone", "claim-asked")
        await heron.page.goto("about:blank")

        await party.use("Moth", "agree", request=(await party.table())["requests"][0]["id"])
        await clock.run_on(181, site.app.registry.store)
        await clock.elapse(0, site.app.registry.loaded[code])
        await otter.reaches("pass")
        await heron.page.goto(f"/t/{code}")
        await expect(heron.page.locator(".panel")).to_contain_text("asked for it. Moth agreed.")
        await heron.inspect("seat-passed")
        await heron.tap("Take my seat back", "Begin the tale")
        await expect(hand(heron)).to_have_text(words)

        await expect(otter.page.get_by_role("heading", name="has taken it back")).to_be_visible()
        await otter.tap("Back to the table", "I’m Otter")
        await otter.tap("Table menu", "Heron’s seat", "Expel", "Ask the table")
        await expect(notice(heron)).to_contain_text("Otter asks to expel Heron")
        await inspection.save(heron.page, "phone", "expel")
        await party.use("Moth", "agree", request=(await party.table())["requests"][0]["id"])
        await expect(heron.page.get_by_role("heading", name="been expelled")).to_be_visible()

        await party.use("Moth", "leave")
        await otter.tap("Table menu", "Your seat", "Leave the table")
        await expect(otter.sheet).to_contain_text("leaving abandons the game")
        await party.use("Otter", "abandon")
        await otter.page.goto(f"/t/{code}/summary")
        record = otter.page.locator("section", has_text="Seats that changed hands").last
        await expect(record.locator("p")).to_contain_text(["passed", "seat back", "expelled"])
        await record.scroll_into_view_if_needed()
        await inspection.save(otter.page, "phone", "handovers")
        for phone in (heron, otter):
            await phone.page.goto("about:blank")
