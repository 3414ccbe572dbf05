"""A plug-in game with catalogues of its own, on the generic screen."""

from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.languages import PSEUDO, inspect_language
from tests.browser.table.party import NAMES, Party
from tests.support.processes import LongtableServer

EXAMPLE = Path(__file__).parents[3] / "examples" / "spice-quay"
READS = {
    "es": ("Especia", "Otter descarga"),
    "fr": ("Épice", "Otter décharge d"),
    PSEUDO: ("Spîçéøø", "Otter üñlöådsøøø"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with LongtableServer(tmp_path_factory.mktemp("site"), "--game", EXAMPLE) as server:
        yield server


async def test_each_phone_reads_the_labels_and_news_in_its_own_language(api, new_phone):
    code = await api.create_table("spice-quay", seed="languages")
    party = Party(api, new_phone, code, {name: (await api.sit(code, name)).token for name in NAMES})
    phones = [await party.phone(name, locale=tag) for name, tag in zip(NAMES, READS, strict=True)]
    await party.use("Otter", "start")
    for name, phone, (label, news) in zip(NAMES, phones, READS.values(), strict=True):
        await expect(phone.page.get_by_role("group", name=label)).to_be_visible()
        if name != "Otter":
            await expect(phone.page.locator("main")).to_contain_text(news)
        await inspect_language(phone.page, "spice-quay", [*NAMES, "Spice Quay"])
        await party.move(name, "unload")
