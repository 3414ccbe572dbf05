"""Games that declare their fields, played by tapping on the generic screen."""

import re
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.inspection import SIZES, axe_faults, save
from tests.browser.table.party import NAMES, Party
from tests.support.processes import ROOT, LongtableServer

GAMES = (ROOT / "examples/chess", Path(__file__).with_name("meadow"))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    games = [word for folder in GAMES for word in ("--game", folder)]
    with LongtableServer(tmp_path_factory.mktemp("site"), *games) as server:
        yield server


@pytest.fixture
def seat(api, new_phone):
    async def party(game, names=NAMES[:2], **options):
        code = await api.create_table(game, options, seed="boards")
        tokens = {name: (await api.sit(code, name)).token for name in names}
        party = Party(api, new_phone, code, tokens)
        await party.use(names[0], "start")
        return party

    return party


def cell(phone, name):
    return phone.page.get_by_role("button", name=re.compile(f"^{name}: "))


async def tap_cells(phone, *names):
    for name in names:
        await cell(phone, name).tap()


async def test_chess_is_played_to_mate_by_tapping(seat):
    party = await seat("chess", hints=True)
    white, black = await party.phone("Otter"), await party.phone("Heron")
    await tap_cells(white, "e2")
    await expect(white.page.locator(".plain-cell.offered")).to_have_count(2)
    await tap_cells(white, "e5")
    await expect(white.toast).to_contain_text("That piece cannot go there.")
    await tap_cells(white, "e4")
    await white.ask_why(white.button("Hint"), "when it is their move")
    await white.page.set_viewport_size({"width": 640, "height": 360})
    rook = white.page.get_by_role("img", name="h1: White rook")
    await expect(rook).to_be_in_viewport(ratio=1)
    assert (await rook.bounding_box())["width"] >= 43.5
    await white.page.set_viewport_size(SIZES["phone"])

    await expect(cell(black, "e4")).to_have_accessible_description(re.compile("last move"))
    await expect(black.page.locator(".plain-cell").first).to_have_accessible_name("h1: White rook")
    await cell(black, "f7").focus()
    for key in ("Enter", "ArrowUp", "ArrowUp", "Enter"):
        await black.page.keyboard.press(key)

    await tap_cells(white, "e4", "f5")
    await black.tap("Hint")
    await expect(black.page.locator(".plain-cell.hinted")).to_have_count(2)
    await tap_cells(black, "g7", "g6")
    await tap_cells(white, "f5", "g6")
    await black.tap("More moves", "Offer a draw")
    await white.is_told("If you like: Accept the draw")
    await white.reaches("playing")
    await tap_cells(black, "a7", "a6")
    await expect(white.button("Accept the draw")).to_be_in_viewport(ratio=1)
    await tap_cells(white, "g6")
    await white.inspect("chess")
    await tap_cells(white, "h7")
    await tap_cells(black, "a6", "a5")
    await tap_cells(white, "h7", "g8")
    await expect(white.sheet.get_by_role("img")).to_have_count(4)
    assert await axe_faults(white.page) == []
    await white.tap("White knight")
    await expect(cell(black, "g8")).to_have_accessible_name("g8: White knight")
    await tap_cells(black, "h8", "h7")
    await white.tap("More moves", "Resign", "Not yet")
    await tap_cells(white, "a2", "a3")
    await tap_cells(black, "h7", "f7")
    await tap_cells(white, "d1", "h5")
    await tap_cells(black, "a5", "a4")
    await tap_cells(white, "f1", "c4")
    await tap_cells(black, "b7", "b6")
    await tap_cells(white, "h5", "f7")
    await black.is_told("Otter wins")

    tv = await party.spectator("/tv", viewport={"width": 1920, "height": 1080})
    for corner in ("a8: Black rook", "h1: White rook"):
        await expect(tv.page.get_by_role("img", name=corner)).to_be_in_viewport(ratio=1)
    await save(tv.page, "television", "chess-tv")
    await tv.page.goto(f"/t/{party.code}/watch")
    await expect(tv.page.locator(".plain-cell").first).to_have_accessible_name("a8: Black rook")
    await black.page.goto(f"/t/{party.code}/replay")
    await expect(black.page.get_by_role("img", name="d1: White queen")).to_be_visible()
    await black.page.keyboard.press("End")
    await expect(black.page.get_by_role("img", name="e8: Black king")).to_be_in_viewport(ratio=1)
    await expect(black.page.get_by_role("img", name="f7: White queen")).to_be_visible()
    await save(black.page, "phone", "chess-replay")

    address = f"{party.api.url}/api/tables/{party.code}/review"
    while (review := await white.page.request.get(address)).status == 202:
        await white.page.wait_for_timeout(500)
    played = [(moment["seat"], moment["played"]) for moment in (await review.json())["moments"]]
    assert any(seat == 1 for seat, _ in played), played


async def test_twelve_players_keep_their_pictured_cards_in_sight_and_tap_each_other(seat):
    names = [*NAMES, *(f"Guest {number}" for number in range(4, 13))]
    party = await seat("meadow", names, size=0)
    otter = await party.phone("Otter")
    hand = otter.page.get_by_role("region", name="Your hand").get_by_role("button")
    await expect(hand.first.locator("img")).to_have_js_property("naturalWidth", 24)
    await expect(hand.last).to_have_accessible_name("Red, otherwise unknown")
    await expect(hand.first).to_be_in_viewport(ratio=1)
    await expect(otter.page.get_by_text("Le lièvre")).to_be_in_viewport(ratio=1)
    await expect(otter.page.get_by_text("bookkeeping")).to_have_count(0)
    await hand.last.tap()
    await otter.tap("Guest 12")
    await otter.inspect("twelve")
    await otter.tap("Donner")
    await otter.is_told("Waiting for Heron")
    assert (await party.view())["game"]["fait"] == {"carte": 2, "à": 11}


async def test_a_large_board_of_hexes_comes_closer_before_a_cell_is_chosen(seat):
    party = await seat("meadow", size=8)
    otter = await party.phone("Otter")
    await expect(otter.page.locator(".plain-cell")).to_have_count(168)
    await expect(otter.page.locator(".plain-piece image")).to_have_attribute(
        "href", "/api/games/meadow/files/screen/hare.svg"
    )
    await otter.inspect("hexes")
    await tap_cells(otter, "g8")
    await expect(cell(otter, "g8")).to_have_attribute("aria-pressed", "false")
    assert (await cell(otter, "g8").bounding_box())["width"] >= 44
    await tap_cells(otter, "g8")
    await save(otter.page, "phone", "hexes-near")
    await otter.tap("Poser")
    await expect(otter.page.get_by_role("img", name="g8: Herbe, Pion")).to_be_visible()


async def test_a_hidden_control_comes_back_if_the_games_own_board_breaks(seat):
    party = await seat("meadow", size=2)
    otter = await party.phone("Otter")
    own_board = """export default ({ h, Button }) => ({ Board: ({ move }) =>
        h(Button, { onClick: () => move.choose("poser", { humeur: "gai" }) }, "Smile") });"""

    async def with_script(route):
        manifest = await (await route.fetch(url=f"{party.api.url}/api/games/meadow/screen")).json()
        await route.fulfill(json=manifest | {"script": "/own.js"})

    await otter.page.route("**/api/games/meadow/screen", with_script)
    await otter.page.route(
        "**/own.js", lambda route: route.fulfill(body=own_board, content_type="text/javascript")
    )
    await otter.page.reload()
    await otter.tap("b1")
    await expect(otter.button("Gai")).to_have_count(0)
    await otter.tap("Smile")
    await expect(otter.button("Poser")).not_to_have_attribute("aria-disabled", "true")

    otter.tolerate("oops")
    own_board = "export default () => ({ Board: () => oops });"
    await otter.page.reload()
    await expect(otter.button("Gai")).to_have_attribute("aria-pressed", "true")
    await expect(cell(otter, "b1")).to_have_attribute("aria-pressed", "true")
