"""What `new-game` writes and what the tutorial builds, played with no rebuilding of the client."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.table.party import NAMES, Party
from tests.support.processes import LongtableServer
from tests.support.tutorial import new_game_in, tutorial_game_in

WHOLE_SCREEN = """
import { shout } from "./screen/words.js";
export default ({ h, Stage, Status, ActionBar, MainAction, Card, say }) => ({
  Face: ({ id }) => shout(id),
  Screen: ({ view, act }) => {
    const [offer] = view.you.offers;
    const [card] = view.you.game.hand;
    return h(Stage, { heading: "All my own" },
      h(Status, { mine: Boolean(offer) }, say("{mine, select, true {Go on} other {Sit tight}}",
        { mine: Boolean(offer) })),
      h(Card, { id: card }),
      h("img", { alt: "A dot", src: new URL("screen/dot.svg", import.meta.url) }),
      offer && h(ActionBar, null, h(MainAction, { onClick: () => act(offer, { card }) }, "Low")));
  },
});
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="9"/></svg>'


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    parent = tmp_path_factory.mktemp("games")
    return {
        "high-card": new_game_in(parent, "high-card"),
        "lucky-suit": tutorial_game_in(parent),
        "noughts": Path(__file__).with_name("noughts.py"),
        "own": new_game_in(parent, "own"),
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory, folders):
    games = [word for folder in folders.values() for word in ("--game", folder)]
    with LongtableServer(tmp_path_factory.mktemp("site"), *games) as server:
        yield server


@pytest.fixture
def seat_two(api, new_phone):
    async def party(game, bots=0, **options):
        code = await api.create_table(game, {"bot_seconds": 0, **options}, seed="authors")
        tokens = {name: (await api.sit(code, name)).token for name in NAMES[:2]}
        party = Party(api, new_phone, code, tokens)
        for control in ["add_bot"] * bots + ["start"]:
            await party.use("Otter", control)
        return party

    return party


def hand(phone):
    return phone.page.get_by_role("region", name="Your hand").get_by_role("button")


async def test_a_new_game_has_bots_a_clock_undo_a_tv_and_a_replay(seat_two):
    party = await seat_two("high-card", bots=1, move_seconds=600)
    otter, tv = await party.phone("Otter"), await party.spectator("/tv")
    await expect(otter.page.get_by_role("timer")).to_be_visible()
    await otter.tap("How to play")
    await expect(otter.sheet).to_contain_text("Equal bids cancel out")
    await otter.close_sheet()

    await hand(otter).first.tap()
    await otter.tap("Bid a card")
    await otter.is_told("Waiting for Heron")
    await expect(hand(otter).first).to_have_accessible_name(re.compile("Chosen$"))
    await otter.page.get_by_role("button", name="Undo").tap()
    await otter.is_told("Your move")

    for left in range(5, 0, -1):
        await expect(hand(otter)).to_have_count(left)
        await hand(otter).last.tap()
        if left == 4:
            await otter.inspect("new-game")
        await otter.tap("Bid a card")
        await party.move("Heron")
    await tv.is_told("win")
    scores = [f"Score {score}" for score in (await party.view())["game"]["scores"]]
    await expect(tv.page.locator(".plain-score")).to_have_text(scores)
    await otter.page.goto(f"/t/{party.code}/replay")
    await expect(otter.page.locator(".plain-score")).to_have_text(["Score 0"] * 3)
    await expect(otter.status).to_contain_text(re.compile("^Waiting for .*Otter"))
    await otter.page.keyboard.press("End")
    await expect(otter.page.locator(".plain-score")).to_have_text(scores)


async def test_the_tutorials_board_is_drawn_and_a_wrong_card_says_why(seat_two):
    party = await seat_two("lucky-suit")
    otter = await party.phone("Otter")
    deck = otter.page.get_by_text("17 left")
    await expect(deck).to_have_css("display", "grid")
    await otter.page.locator(".plain-card.barred").first.tap()
    await expect(otter.toast).to_contain_text("Match the top card’s suit or number.")
    await otter.tap("Draw")
    await expect(otter.page.get_by_text("16 left")).to_be_visible()


async def test_a_grid_is_played_by_tapping_its_squares(seat_two):
    otter = await (await seat_two("noughts")).phone("Otter")
    await otter.tap("Row 2, column 2: O")
    await expect(otter.toast).to_contain_text("That square is taken.")
    await otter.tap("Row 1, column 3: empty", "Mark it")
    await expect(otter.page.get_by_role("img", name="Row 1, column 3: X")).to_be_visible()


async def test_a_custom_screen_plays_and_a_broken_one_falls_back_to_the_generic_screen(
    folders, seat_two
):
    folder = folders["own"]
    (folder / "screen").mkdir()
    (folder / "screen/words.js").write_text("export const shout = (id) => id.toUpperCase();")
    (folder / "screen/dot.svg").write_text(DOT)
    (folder / "screen.js").write_text(WHOLE_SCREEN)
    party = await seat_two("own")
    otter = await party.phone("Otter")
    lowest = (await party.view("Otter"))["you"]["game"]["hand"][0]
    await expect(otter.page.locator(".game-own .plain-card")).to_have_text(lowest.upper())
    await expect(otter.page.get_by_alt_text("A dot")).to_have_js_property("naturalWidth", 9)
    await otter.tap("Low")
    await otter.is_told("Sit tight")

    otter.tolerate("SyntaxError", "oops")
    for broken in ("export default (", "export default () => ({ Board: () => oops })"):
        (folder / "screen.js").write_text(broken)
        await otter.page.reload()
        await expect(otter.toast).to_contain_text("screen")
        await expect(hand(otter)).to_have_count(5)
