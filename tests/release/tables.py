"""Looking at stored tables and playing them, through the public protocol alone.

A table is described by a dict: its `code`, its last `seq`, and its people's `tokens` by seat.
"""

import hashlib
import json
from contextlib import AsyncExitStack, asynccontextmanager

import httpx

from tests.support.play import Party


@asynccontextmanager
async def seated(api, table):
    """Connects each person with the token that they already hold."""
    async with AsyncExitStack() as stack:
        players = [
            await stack.enter_async_context(api.connect(table["code"], token, talk=True))
            for token in table["tokens"]
        ]
        yield Party(table["code"], [], players)


async def move_at_random(party, moves):
    """Returns once the bots have moved too, so that the table is at rest."""
    first, people = party.players[0], len(party.players)
    for move in range(moves + 1):
        await first.until(lambda view: all(seat < people for seat in view["table"]["waiting"]))
        await party.all_reach(first.seq)
        if move == moves or party.table["status"] == "finished":
            return
        await party.act(party.table["waiting"][0])


async def finish(party):
    """Each person hands their seat to a bot, as random moves can take thousands of turns."""
    for player in party.players:
        if "table.stand_in" in player.controls:
            number = party.table["seats"][player.view["you"]["seat"]]["player"]
            await player.act({"type": "table.stand_in", "player": number})
    await party.players[0].until(lambda view: view["table"]["status"] == "finished")


async def shown(api, table):
    """What each seat and a spectator are shown of the table's first `seq` records."""
    code, last = table["code"], table["seq"]
    viewers = {f"seat {seat}": token for seat, token in enumerate(table["tokens"])}
    pack = json.dumps(await api.table_pack(code), sort_keys=True)
    seen = {"pack": hashlib.sha256(pack.encode()).hexdigest()}
    for name, token in {**viewers, "spectator": None}.items():
        async with api.connect(code, token, talk=True) as viewer:
            channels = table.get("channels", {}).get(name, [])
            await viewer.until(lambda _, wanted=channels: all(map(viewer.said.get, wanted)))
            seen[name] = {
                "news": [item for item in viewer.news if item["seq"] <= last],
                "said": {channel: viewer.said[channel] for channel in channels},
            }
        for at in [*table.get("earlier", []), last]:
            _, view = await api.view(code, token, at=at)
            if view["you"]:
                # Later versions may offer more controls, and more choices in each.
                view["you"]["controls"] = {each["type"]: {} for each in view["you"]["controls"]}
            seen[name][f"view at {at}"] = view
    if not table.get("clock_runs"):
        async with httpx.AsyncClient(verify=False) as http:
            timeline = await http.get(f"{api.url}/api/tables/{code}/timeline")
        seen["timeline"] = timeline.json()
        seen["seq"], _ = await api.view(code)
    return seen
