"""A whole game between two phones under translators, one of them old, with nothing but taps."""

import asyncio

from playwright.async_api import expect

from tests.browser.compatibility import handicaps
from tests.browser.flaky_network import flaky_network
from tests.browser.playing import return_to_seat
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


async def test_a_whole_game_by_tapping_over_a_flaky_network(site, reach, new_phone):
    # The seed gives a short game, with every common kind of move in it.
    match = await reach(lambda _: True, seeds=["rough 19"])
    async with flaky_network(site, new_phone) as network:
        phones = [await network.phone(name) for name in ("Heron", "Otter")]
        await handicaps.make_old(phones[0])
        await handicaps.translate(phones[0], "replacing")
        await handicaps.translate(phones[1], "merging")
        for phone, token in zip(phones, match.tokens, strict=True):
            await return_to_seat(phone, match.code, token)
            await phone.reaches("briefing")
        network.proxy.misbehave("world-eater", every=20)
        tapped = {phone.name: [] for phone in phones}
        while match.asked:
            view, action = match.view, advice(match.asked)
            phone = phones[view["you"]["seat"]]
            await moves.catch_up(phone, view)
            making = asyncio.ensure_future(moves.make(phone, view, action))
            assert_it_happened(action, await match.after(making), making.result())
            tapped[phone.name].append(action)

        result = match.view["table"]["result"]
        for seat, phone in enumerate(phones):
            title = phone.page.get_by_role("heading", name=TITLES[result["ending"]])
            await expect(title).to_be_visible()
            others = "wins" if result["winners"] else "draw"
            await phone.is_told("You win!" if seat in result["winners"] else others)
            await handicaps.assert_handicapped(phone, old=seat == 0)
        logged = await network.moves_applied_once(match.code)

    for name, actions in tapped.items():
        assert list(map(as_tapped, logged[name])) == list(map(as_tapped, actions))
    made = {action["type"] for actions in tapped.values() for action in actions}
    assert made >= {"move", "attack", "cast", "summon", "travel", "fly", "open", "march"}


def as_tapped(action):
    """With nobody left to act after it, ending one unit's turn is the only way to end them all."""
    return {"end": action["prompt"]} if action["type"] in ("end", "end_all") else action


def assert_it_happened(action, news, forecast):
    type = NEWS_OF.get(action["type"], action["type"])
    if type not in TOLD:
        return
    told = news[type]
    if type == "move":
        assert (told["unit"], told["path"][-1]) == (action["unit"], action["to"])
    elif type in ("attack", "cast"):
        assert (told["card"], told["target"]) == (action["card"], action.get("target"))
        moves.assert_forecast_came_true(forecast, told["impacts"])
    elif type in ("summon", "fly"):
        assert told["square"] == action["to"]
    elif type == "travel":
        assert told["planet"] == action["planet"]
