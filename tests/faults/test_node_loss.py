"""A node dies, or is drained, in the middle of a game."""

import asyncio
import json
from collections import Counter

import httpx

from longtable_client import Server, random_action
from tests.support.nodes import logged, metric
from tests.support.play import party
from tests.support.processes import LongtableServer
from tests.support.round_robin import RoundRobin
from tests.support.waiting import eventually


def automatic_moves(records):
    """The player number of each bot's move, and of each timeout."""
    by_bots = [r for r in records if r.get("id", "").startswith("bot-")]
    timeouts = [r for r in records if r["kind"] == "expired"]
    return [r["player"] for r in by_bots], [r["player"] for r in timeouts]


async def test_bots_and_clocks_of_a_dead_node_carry_on_with_nobody_connected(
    third, both, shared_store
):
    async with Server(third.url) as api:
        code = await api.create_table("wager", {"bot_seconds": 1, "move_seconds": 2})
        async with api.connect(code, (await api.sit(code, "Otter")).token) as host:
            for control in ("table.add_bot", "table.add_bot", "table.start"):
                await host.act({"type": control})
            third.kill()
    async with asyncio.timeout(90):
        while not (moved := automatic_moves(await logged(shared_store, code)))[1]:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    assert moved == ([3, 4], [2])


async def test_bots_and_clocks_act_once_on_three_nodes_and_then_on_two(third, both, shared_store):
    code = await both[0].create_table("wager", {"bot_seconds": 0, "move_seconds": 0.1})
    first, second = [await both[0].sit(code, name) for name in ("Otter", "Heron")]
    async with (
        Server(third.url) as api,
        both[0].connect(code, first.token, presence=True) as otter,
        api.connect(code, second.token),
        both[1].connect(code) as watcher,
    ):
        await otter.until(lambda _: otter.present == {2, 3})
        for control in ("table.add_bot", "table.add_bot", "table.start"):
            await otter.act({"type": control})
        await otter.until(lambda view: sum(view["game"]["scores"]) >= 3)
        third.kill()
        await watcher.until(lambda view: view["table"]["status"] == "finished")
        await otter.until(lambda _: otter.present == {2})
    bots, timeouts = automatic_moves(await logged(shared_store, code))
    # Eight rounds, in each of which everyone bids and the first seat calls.
    assert (Counter(bots), Counter(timeouts)) == ({4: 8, 5: 8}, {2: 16, 3: 8})


async def test_a_drain_in_the_thick_of_play_shows_only_as_a_new_socket(third, pair, shared_store):
    async def keep_playing(player):
        async for offers in player.turns():
            await player.act(random_action([offer for offer in offers if offer["type"] != "stop"]))
            await asyncio.sleep(0.02 if third.process.poll() is None else 0)

    options = {"move_seconds": 600}
    async with (
        RoundRobin([third.port, pair[0].port]) as proxy,
        Server(proxy.url) as api,
        party(api, "newborn-world", 4, options) as group,
    ):
        assert metric(third, "sockets") == 2
        async with asyncio.TaskGroup() as tasks:
            for player in group.players:
                tasks.create_task(keep_playing(player))
            await group.players[0].until_seq(20)
            third.process.terminate()
        assert await asyncio.to_thread(third.process.wait) == 0
        for player, seat in zip(group.players, group.seats, strict=True):
            assert (player.seq, player.view) == await api.view(group.code, seat.token)
            assert [item for item in player.news if item["type"] == "table.host"] == []
    frames = [json.loads(frame) for frames in group.frames for frame in frames]
    kinds = Counter(frame["t"] for frame in frames)
    assert (kinds["state"], kinds["error"]) == (4 + 2, 0)
    moves = [r["id"] for r in await logged(shared_store, group.code) if r["kind"] == "acted"]
    assert sorted(moves) == sorted(id for frame in frames for id in frame.get("acks", ()))


async def test_a_request_that_waits_for_the_store_as_its_node_stops_is_told_to_try_again(
    redis_server, tmp_path
):
    with LongtableServer(tmp_path / "node", "--redis", redis_server.url) as node:
        async with httpx.AsyncClient(base_url=node.url, timeout=60) as http:
            code = (await http.post("/api/tables", json={"game": "genesia"})).json()["code"]
            await http.post(f"/api/tables/{code}/seats", json={"name": "Otter"})
            with redis_server.client() as client:
                client.config_set("maxmemory", 1)
            sitting = http.post(f"/api/tables/{code}/seats", json={"name": "Heron"})
            sitting = asyncio.create_task(sitting)
            await eventually(lambda: "waiting for the store" in node.output)
            node.process.terminate()
            reply = await sitting
        assert await asyncio.to_thread(node.process.wait) == 0
    assert (reply.status_code, reply.json()["error"]["code"]) == (503, "store_unavailable")
    assert "Traceback" not in node.output
