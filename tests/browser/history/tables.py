"""Tables at any point of any game, played by bots and one seat that moves at random."""

from dataclasses import dataclass
from importlib.metadata import entry_points
from random import Random

from longtable_client import random_action

GAMES = [*sorted(entry.name for entry in entry_points(group="longtable.games")), "picnic"]
SHORT = {"newborn-world": {"eras": 1}}


@dataclass(frozen=True)
class Finished:
    code: str
    last: int
    table: dict


async def set_table(api, game, **options):
    options = {"bot_seconds": 0, **SHORT.get(game, {}), **options}
    return await api.create_table(game, options, seed="history")


async def start(api, code, token):
    """As the host, fill the table with bots and deal."""
    async with api.connect(code, token) as host:
        await host.act({"type": "table.add_bot"})
        while not any(each["type"] == "table.start" for each in host.view["you"]["controls"]):
            await host.act({"type": "table.add_bot"})
        await host.act({"type": "table.start"})


async def play(api, code, token, *, moves=None, story=None):
    """Make so many moves, or all of them. Returns the `seq` at which the table then rests."""
    random = Random(1)
    async with api.connect(code, token) as seat:
        made = 0
        async for offers in seat.turns():
            if made == moves:
                await seat.until(lambda view: view["table"]["waiting"] == [view["you"]["seat"]])
                break
            action = random_action(offers, random)
            await seat.act(action | ({"story": story} if story and "story" in action else {}))
            made += 1
        return seat.seq


async def begun(api, game, name="Otter", **options):
    seat = await api.sit(await set_table(api, game, **options), name)
    await start(api, seat.code, seat.token)
    return seat


async def finish(api, game, name="Otter", story=None, **options):
    seat = await begun(api, game, name, **options)
    last = await play(api, seat.code, seat.token, story=story)
    return Finished(seat.code, last, (await api.view(seat.code))[1]["table"])


async def token_of(phone):
    return await phone.page.evaluate("JSON.parse(localStorage['longtable.seats'])[0].token")
