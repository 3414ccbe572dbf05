"""Everything acknowledged outlives `kill -9`, of the server or of Redis."""

import asyncio
import copy
import json

from longtable_client import Server, random_action
from tests.support.play import party


def acknowledged(group):
    return [id for frames in group.frames for f in frames for id in json.loads(f).get("acks", ())]


async def stored_ids(open_store, code):
    records = [
        json.loads(entry.body) for entry in await (await open_store()).log.read(code, 1, 9999)
    ]
    return [record["id"] for record in records if record["kind"] == "acted"]


async def test_a_kill_with_some_sealed_choices_in_loses_nothing(own_node, open_store):
    async with Server(own_node.url) as api, party(api, "newborn-world", 4, seed="s") as group:
        for phase, event in (("select", 2), ("vote", 3)):
            await group.play_until(
                lambda v, due=(phase, event): (
                    (v["game"]["phase"], v["game"]["number"]) == due
                    and len(v["table"]["waiting"]) == 2
                )
            )
            before = [(player.seq, copy.deepcopy(player.view)) for player in group.players]
            own = [view["you"]["game"] for _, view in before]
            assert sum(bool(game["given"]) or game["ballot"] is not None for game in own) == 2
            await asyncio.to_thread(own_node.restart)
            assert [await api.view(group.code, seat.token) for seat in group.seats] == before
        await group.finish()
        assert group.table["result"]["winners"]
    own_node.kill()
    assert sorted(await stored_ids(open_store, group.code)) == sorted(acknowledged(group))


async def test_kills_in_mid_flight_apply_every_move_once(own_node, open_store):
    async def keep_playing(group, player):
        async for offers in player.turns():
            moves = [offer for offer in offers if offer["type"] != "stop"]
            await player.act(random_action(moves, group.random))

    async with Server(own_node.url) as api, party(api, "newborn-world", 5) as group:
        async with asyncio.TaskGroup() as tasks:
            for player in group.players:
                tasks.create_task(keep_playing(group, player))
            for seq in (30, 75, 120):
                await group.players[0].until_seq(seq)
                await asyncio.to_thread(own_node.restart)
        for player, seat in zip(group.players, group.seats, strict=True):
            assert (player.seq, player.view) == await api.view(group.code, seat.token)
            assert [item["type"] for item in player.news].count("event") == 10
    own_node.kill()
    assert sorted(await stored_ids(open_store, group.code)) == sorted(acknowledged(group))
