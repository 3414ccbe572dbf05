from random import Random

import pytest
from playwright.async_api import expect

from longtable_client import random_action
from tests.browser.history.viewing import shows_move
from tests.browser.newborn_world import moves
from tests.browser.table.party import hand, notice, words_of

UNDO = "Undo: Take back my move"


async def test_undoing_a_draw_needs_everyones_consent_and_says_what_was_seen(gather):
    party = await gather(people=2, bots=1)
    dealt = await words_of(party, "Otter")
    otter, heron = await party.phone("Otter"), await party.phone("Heron")
    await otter.tap("Begin the tale")
    await heron.tap("Begin the tale")
    await otter.tap("Redraw", *(await moves.labels(moves.cards(otter, "Your hand")))[:3])
    await otter.tap("Throw 3 away", "Take Corruption", UNDO)
    await expect(notice(heron)).to_contain_text("Otter saw 2 hidden cards")
    await heron.inspect("consent")
    await otter.tap("Withdraw")
    await expect(notice(heron)).to_be_empty()

    await otter.tap(UNDO)
    await heron.tap("Decline")
    await expect(otter.toast).to_contain_text("Heron declines")
    await expect(hand(otter)).not_to_have_text(dealt)

    await party.use("Heron", "chat", text="Oh, go on then")
    await otter.tap(UNDO)
    await heron.tap("Agree")
    await expect(hand(otter)).to_have_text(dealt)

    async with party.connect("Otter") as seat:
        undone = next(item["seq"] for item in seat.news if item["type"] == "table.undone")
    await otter.page.goto(f"/t/{party.code}/replay?at={undone}")
    await expect(otter.page.locator(".caption")).to_contain_text("Otter takes back")
    await expect(hand(otter)).to_have_text(dealt)
    for _ in range(2):
        await otter.tap("Step back")
    await shows_move(otter, undone - 2)
    await expect(otter.page.locator(".caption")).to_have_text("Heron: Oh, go on then")
    await expect(hand(otter)).not_to_have_text(dealt)


async def test_a_sealed_choice_is_undone_without_consent_and_keeps_others_drafts(gather):
    party = await gather()
    otter, heron = await party.phone("Otter"), await party.phone("Heron")
    await otter.tap("Begin the tale")
    await heron.tap("Begin the tale")
    half_made = await moves.choose_words(heron)
    await moves.give(otter)
    await otter.tap("Undo: Change my choice")
    await otter.is_told("Choose two words")
    pressed = heron.page.locator(".nw-hand [aria-pressed=true]")
    assert sorted(await moves.labels(pressed)) == sorted(half_made)


@pytest.mark.parametrize(("game", "kind"), [("genesia", "recruit"), ("world-eater", "move")])
async def test_undo_and_a_clock_fit_beside_a_board_and_its_actions(game, kind, gather):
    party = await gather(game, people=1, bots=2, move_seconds=600)
    async with party.connect("Otter") as seat:
        async for offers in seat.turns():
            if any(offer["type"] == kind for offer in offers):
                break
            await seat.act(random_action(offers, Random(1)))
    before = (await party.view("Otter"))["game"]
    await party.move("Otter", kind)
    assert (await party.view("Otter"))["game"] != before

    otter = await party.phone("Otter")
    if await otter.reaches(".+") in ("briefing", "dawn"):
        await otter.page.locator("footer .button.main").tap()
    await otter.inspect(f"undo-{game}")
    await otter.tap(UNDO)
    await expect(otter.toast).to_contain_text("Otter takes back")
    assert (await party.view("Otter"))["game"] == before
