"""Choosing a pack and pasting words in a lobby, as the host and a guest see it."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.history import tables
from tests.browser.newborn_world import moves
from tests.support.processes import LongtableServer

PACK = """
words = [{ text = "colander", element = "order" }]
[pack]
name = "Kitchen"
summary = "Everything but the sink."
"""
KINDS = ("Grandma’s second-best", "Donaudampfschifffahrt", "Большой", "ice cream van", "🦔")
WORDS = [f"{kind}{number}" for kind in KINDS for number in range(10)]
SPILLS = """(cards) => cards.filter((card) => {
    const [outer, word] = [card, card.querySelector("b")].map((e) => e.getBoundingClientRect());
    return word.left < outer.left || word.right > outer.right || word.bottom > outer.bottom;
}).length"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "kitchen.toml").write_text(PACK, encoding="utf-8")
    with LongtableServer(tmp_path, "--pack", tmp_path / "kitchen.toml") as server:
        yield server


async def test_the_host_chooses_a_pack_and_pastes_words_that_everyone_then_holds(new_phone, api):
    host, guest = await new_phone("Otter"), await new_phone("Heron")
    await guest.join(code := await host.host(moves.TITLE))
    await expect(guest.page.get_by_text("Everything but the sink.")).to_be_visible()
    await guest.ask_why(guest.button("Standard"), "host")

    host.tolerate("400")
    await host.tap("Add your own words")
    await host.page.get_by_label("Type or paste").fill(", ".join(WORDS[:3]))
    await host.tap("Only mine", "Use these")
    await expect(host.sheet).to_contain_text("at least 50 words")
    await host.inspect("paste-words")
    await host.page.get_by_label("Type or paste").fill("\n".join(f"- [ ] {w}" for w in WORDS))
    await host.tap("Use these")
    await expect(host.button("Your own words: 50")).to_be_visible()
    await expect(guest.page.get_by_text("The host’s own words: 50")).to_be_visible()
    as_read = host.page.get_by_role("list", name="as it was read")
    await expect(as_read).to_contain_text(f"“{WORDS[0]}”, Order")
    await host.inspect("pasted-list")

    async with api.connect(code, await tables.token_of(host)) as seat:
        await seat.act(
            {"type": "table.hand_over", "player": seat.view["table"]["seats"][1]["player"]}
        )
    await guest.tap("Standard")
    await expect(host.button("Standard")).to_have_attribute("aria-pressed", "true")
    await guest.tap("Your own words: 50")
    await expect(guest.page.get_by_label("Type or paste")).to_have_value(re.compile("van9, "))
    await guest.close_sheet()

    await guest.tap("Add a bot", "Start the game")
    await guest.tap("Begin the tale")
    hand = moves.cards(guest, "Your hand")
    assert {label.rpartition(", ")[0] for label in await moves.labels(hand)} <= set(WORDS)
    assert await hand.evaluate_all(SPILLS) == 0
    await guest.inspect("pasted-hand")
