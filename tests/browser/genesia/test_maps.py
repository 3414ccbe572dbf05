"""Each map as its last seat and a spectator first see it."""

import pytest
from playwright.async_api import expect

from tests.browser.genesia.player import Player
from tests.browser.inspection import SIZES
from tests.games.genesia.scenario import CONTENT

_OVER_THE_MAP = """() => {
    const map = document.querySelector(".board-viewer > svg").getBoundingClientRect();
    return [...document.querySelectorAll("main button")].filter((button) => {
        const { left, right, top, bottom } = button.getBoundingClientRect();
        return left < map.right - 1 && right > map.left + 1 && top < map.bottom - 1
            && bottom > map.top + 1 && !button.closest(".ge-hand");
    }).map((button) => button.outerHTML);
}"""

_CUT_NAMES = """(names) => names.filter((name) => {
    const own = name.getBoundingClientRect(), cell = name.closest("button").getBoundingClientRect();
    return name.scrollWidth > Math.ceil(own.width) || own.right > Math.min(cell.right, innerWidth);
}).map((name) => name.textContent)"""


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
async def test_my_continent_is_nearest_and_big_enough_to_tap(api, new_phone, seats):
    player = Player(await new_phone())
    code = await api.create_table("genesia", {"bot_seconds": 0}, seed="maps")
    host = await api.sit(code, "Alexandra Featherstone")
    async with api.connect(code, host.token) as table:
        for _ in range(seats - 2):
            await table.act({"type": "table.add_bot"})
        await player.phone.join(code)
        await expect(player.page.get_by_text("The turn order is drawn")).to_be_visible()
        await expect(player.page.get_by_text("in turn order")).to_have_count(0)
        await table.act({"type": "table.start"})
        await player.keep()
        await player.phone.is_told("Waiting for Alexandra Featherstone to keep an objective")
        if seats == 2:
            assert await player.reasons() == {"You have made your choice."}
            await player.phone.inspect("genesia-kept")
            await player.phone.tap("Undo: Change my choice")
            await player.phone.is_told("Keep one of these")
            await player.confirm()
        await pick_first(table, "keep", "objective")
        for _ in range(5):
            await player.asked()
            await player.confirm()
            await pick_first(table, "pick", "card")
        await table.until(lambda view: view["game"]["phase"] == "growth")
        order = table.view["game"]["order"]
        if order.index(0) < order.index(seats - 1):
            await table.until(lambda view: view["you"]["offers"])
            await table.act({"type": "pass"})
        await player.phone.reaches("grow")

    regions = CONTENT.maps[seats].regions.values()
    await expect(player.regions(", worth ")).to_have_count(len(regions))
    for region in regions:
        if region.continent == seats - 1:
            await expect(player.region(region.name)).to_be_in_viewport(ratio=0.99)
            box = await player.region(region.name).bounding_box()
            assert max(box["width"], box["height"]) >= 44
    homes = await player.described("Homeland of")
    lowness = {name: (await player.region(name).bounding_box())["y"] for name in homes}
    assert "Homeland of Otter" in homes[max(homes, key=lowness.get)]

    await expect(player.peoples.filter(has=player.page.locator(".ge-you"))).to_contain_text("Otter")
    assert await player.peoples.locator("bdi").evaluate_all(_CUT_NAMES) == []
    home = player.map.get_by_text(max(homes, key=lowness.get), exact=True)
    for size in ("phone", "laptop") if seats == 5 else ("phone",):
        await player.page.set_viewport_size(SIZES[size])
        await expect(home).to_have_css("opacity", "1")
        assert await player.page.evaluate(_OVER_THE_MAP) == []


async def pick_first(table, kind, field):
    await table.until(lambda view: view["you"]["offers"])
    await table.act({"type": kind, field: table.offers[0]["choose"][field]["one"][0]})


async def test_a_spectator_sees_the_whole_map_and_no_secrets(api, new_phone):
    player, watcher = Player(await new_phone()), Player(await new_phone("Moth"))
    code = await player.start(api, seats=5, seed="watched")
    await player.keep()
    await player.phone.reaches("draft")
    await player.phone.tap("Your secret objective")
    await expect(player.phone.sheet).to_contain_text(": 0 of ")

    await watcher.page.goto(f"/t/{code}/watch")
    await watcher.phone.is_told("Waiting for Otter to take a card")
    for home in await watcher.regions("Homeland of").all():
        await expect(home).to_be_in_viewport(ratio=0.99)
    await expect(watcher.hand.or_(watcher.pack).or_(watcher.purse)).to_have_count(0)
    await watcher.tap_region("Genesia")
    await expect(watcher.phone.toast).to_have_text("Genesia, worth 15. Empty.")
    await watcher.phone.inspect("genesia-watching")
    await watcher.phone.tap("How to play")
    await expect(watcher.phone.sheet.get_by_text("Full rules")).to_be_in_viewport(ratio=1)
    await watcher.phone.inspect("genesia-guide")
