"""The star map and the planets' surfaces, which anyone can open at any time."""

from typing import get_args

from playwright.async_api import expect

from longtable.games.world_eater.content.terrain import PENALTIES, Terrain
from tests.browser import inspection
from tests.browser.world_eater import moves
from tests.browser.world_eater.advice import ATLAS, name_of

MOST_QUESTS_DRAWN = 30


async def test_every_terrain_has_its_own_look_and_squares_that_a_thumb_can_hit(reach):
    floors = {}

    def unseen(view):
        planets = view["game"]["planets"]
        return {
            ATLAS.planets[p].terrain: p for p in planets if ATLAS.planets[p].terrain not in floors
        }

    for seed in range(MOST_QUESTS_DRAWN):
        if len(floors) == len(get_args(Terrain)):
            break
        match = await reach(lambda view: view["game"]["turn"], seeds=[f"terrain {seed} 0"])
        if not unseen(match.view):
            continue
        otter = await match.ready_phone()
        for terrain, planet in unseen(match.view).items():
            await otter.tap("Star map")
            await moves.planet(otter, planet).tap()
            surface = otter.page.get_by_role("group", name=f"The surface of {name_of(planet)}")
            walls = surface.get_by_role("button", name="wall")
            await expect(walls).to_have_count(len(ATLAS.grids[planet].walls))
            floor = surface.locator(".floor").first
            floors[terrain] = await floor.evaluate("(floor) => getComputedStyle(floor).fill")
            assert round((await moves.square(otter, 0).bounding_box())["width"]) >= 44
            await inspection.save(otter.page, "phone", f"terrain-{terrain}")
            await otter.page.get_by_role("heading", level=1).get_by_role("button").tap()
            await expect(otter.sheet).to_contain_text(PENALTIES[terrain])
            await otter.close_sheet()
    assert len(set(floors.values())) == len(get_args(Terrain))


async def test_the_star_map_says_who_is_where_and_the_guide_fits_one_screen(reach):
    match = await reach(lambda view: view["game"]["round"] == 6 and view["you"]["seat"] > 0)
    otter, game = await match.ready_phone(), match.view["game"]
    await otter.tap("Star map")
    for id, unit in game["units"].items():
        label = await moves.planet(otter, unit["planet"]).get_attribute("aria-label")
        assert name_of(id) in label
        assert f"{len(game['planets'][unit['planet']]['artifacts'])} artifact" in label
    await otter.inspect("map")
    await otter.tap("Back to your move")
    await otter.reaches("turn")

    await otter.tap("How to play")
    await expect(otter.page.get_by_text("Full rules")).to_be_in_viewport(ratio=1)
    await otter.inspect("guide")
