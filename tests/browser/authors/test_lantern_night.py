"""The example game of hints, played by tapping to a shared loss, and then its summary."""

import pytest
from playwright.async_api import expect

from tests.browser.inspection import save
from tests.browser.table.party import NAMES, Party
from tests.support.processes import ROOT, LongtableServer


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    game = ROOT / "examples/lantern-night"
    with LongtableServer(tmp_path_factory.mktemp("site"), "--game", game) as server:
        yield server


def hand(phone):
    return phone.page.get_by_role("region", name="Your hand").get_by_role("button")


async def test_a_whisper_shows_part_of_a_card_and_a_shared_loss_shows_its_score(api, new_phone):
    code = await api.create_table("lantern-night", {}, seed="lanterns")
    party = Party(api, new_phone, code, {n: (await api.sit(code, n)).token for n in NAMES[:2]})
    await party.use("Otter", "start")
    phones = otter, heron = await party.phone("Otter"), await party.phone("Heron")

    colour = (await party.view("Otter"))["you"]["game"]["cards"][1][0].split(".")[0].title()
    await otter.tap("Whisper", "Heron", colour)
    await expect(otter.page.locator(".plain-move .plain-card").first).to_be_in_viewport(ratio=1)
    await save(otter.page, "phone", "lanterns-whisper")
    await otter.page.locator("footer").get_by_role("button", name="Whisper").last.tap()
    await expect(hand(heron).first).to_have_accessible_name(f"{colour}, otherwise unknown")
    await heron.inspect("lanterns-told")

    while waiting := (await party.table())["waiting"]:
        mover, other = phones[waiting[0]], phones[1 - waiting[0]]
        await mover.tap("Hang")
        await hand(mover).first.tap()
        await mover.page.locator("footer").get_by_role("button", name="Hang").last.tap()
        await expect(other.page.get_by_text(f"Waiting for {mover.name}")).to_be_hidden()

    verdict = f"Everyone loses, with {(await party.table())['result']['score']} out of 12"
    await otter.is_told(verdict)
    await save(otter.page, "phone", "lanterns-lost")
    await otter.page.goto(f"/t/{code}/summary")
    await expect(otter.page.get_by_role("heading", name=verdict)).to_be_visible()
    chart = otter.page.locator(".summary-chances")
    await expect(chart).to_contain_text("Expected score", timeout=30_000)
    await expect(chart.locator(".chart-legend > li")).to_have_count(1)
    await save(otter.page, "phone", "lanterns-summary")
