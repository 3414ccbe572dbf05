"""A whole game from each side against a bot, with nothing but taps on a phone."""

from collections import Counter

import pytest
from playwright.async_api import expect

from tests.browser.world_eater import moves
from tests.browser.world_eater.advice import advice

TITLES = {
    "mastermind_slain": "The worlds are saved",
    "guard_slain": "The Guard has fallen",
    "summoned": "The World Eater arrives",
    "draw": "The stars drift apart",
}
NEWS_OF = {"move_and_end": "move", "begin_summoning": "summoning"}
TOLD = {"pick", "move", "attack", "cast", "summon", "fly", "travel", "dismiss", "summoning"}


@pytest.mark.parametrize(("side", "seat"), [("Mastermind", 0), ("Guard", 1)])
async def test_a_whole_game_by_tapping(api, new_phone, side, seat):
    code = await api.create_table("world-eater", {"bot_seconds": 0}, seed=f"the {side}")
    otter = await new_phone("Otter")
    await otter.join(code)
    await otter.tap("Add a bot")
    if side == "Guard":
        await otter.page.get_by_role("button", name="earlier").last.tap()
    await expect(otter.page.get_by_role("listitem").filter(has_text="Otter")).to_contain_text(side)
    await otter.tap("Start the game")

    token = await otter.page.evaluate("JSON.parse(localStorage['longtable.seats'])[0].token")
    made = Counter()
    async with api.connect(code, token) as table:
        async for _ in table.turns():
            action, seq = advice(table), table.seq
            await moves.catch_up(otter, table.view)
            forecast = await moves.make(otter, table.view, action)
            await table.until_seq(seq + 1)
            made[action["type"]] += 1
            assert_it_happened(action, forecast, [n for n in table.news if n["seq"] == seq + 1])
        result = table.view["table"]["result"]

    assert made["move"] + made["move_and_end"] > 0
    assert made["summon" if side == "Mastermind" else "attack"] > 0
    await otter.reaches("ending")
    await expect(otter.page.get_by_role("heading", name=TITLES[result["ending"]])).to_be_visible()
    if seat in result["winners"]:
        await otter.is_told("You win!")
    else:
        await otter.is_told("wins" if result["winners"] else "draw")


def assert_it_happened(action, forecast, news):
    type = NEWS_OF.get(action["type"], action["type"])
    if type not in TOLD:
        return
    told = next(item for item in news if item["type"] == type)
    if type == "move":
        assert (told["unit"], told["path"][-1]) == (action["unit"], action["to"])
    elif type in ("attack", "cast"):
        assert (told["card"], told["target"]) == (action["card"], action.get("target"))
        moves.assert_forecast_came_true(forecast, told["impacts"])
    elif type in ("summon", "fly"):
        assert told["square"] == action["to"]
    elif type == "travel":
        assert told["planet"] == action["planet"]
