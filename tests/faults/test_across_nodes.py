"""One table whose people are on different nodes."""

import asyncio
import json

import pytest
from websockets.asyncio.client import ClientConnection, connect

from longtable.clock import now_ms
from longtable.store.redis import table_key
from longtable_client import Refused, Server
from tests.support.flaky_proxy import FlakyProxy
from tests.support.nodes import WAGER, metric
from tests.support.play import party
from tests.support.processes import LongtableServer
from tests.support.waiting import eventually


def texts(connection, channel):
    return [line["text"] for line in connection.said.get(channel, ())]


async def test_presence_counts_the_people_on_every_node(both):
    here, there = both
    code = await here.create_table("wager")
    host, guest = await here.sit(code, "Otter"), await there.sit(code, "Heron")
    async with here.connect(code, host.token, presence=True) as otter:
        async with there.connect(code, guest.token), there.connect(code), here.connect(code):
            await otter.until(lambda _: (otter.present, otter.watching) == ({2, 3}, 2))
            await otter.act({"type": "table.start"})
            with pytest.raises(Refused, match="player_present"):
                await otter.act({"type": "table.stand_in", "player": 3})
        await otter.until(lambda _: (otter.present, otter.watching) == ({2}, 0))
        await otter.act({"type": "table.stand_in", "player": 3})


async def test_each_line_is_heard_once_on_every_node_and_only_in_its_channel(both):
    here, there = both
    overheard = []
    async with (
        party(both, "world-eater") as group,
        there.connect(
            group.code, group.seats[0].token, talk=True, on_frame=overheard.append
        ) as foe,
        there.connect(group.code, group.seats[1].token, talk=True) as guard,
        here.connect(group.code, group.seats[1].token, talk=True) as second_phone,
        here.connect(group.code, group.seats[2].token, talk=True) as ally,
        here.connect(group.code, talk=True, on_frame=overheard.append) as fan,
        there.connect(group.code, talk=True) as other_fan,
    ):
        channel = group.table["channels"][0]["id"]
        await asyncio.gather(
            *(phone.say(channel, "Go left", id="same") for phone in (guard, second_phone)),
            ally.say(channel, "Go right"),
        )
        await other_fan.say("spectators", "Bravo")
        for member in (guard, second_phone, ally):
            await member.until(lambda _, member=member: len(texts(member, channel)) == 2)
            assert member.said == guard.said
        assert sorted(texts(guard, channel)) == ["Go left", "Go right"]
        await fan.until(lambda _: texts(fan, "spectators") == ["Bravo"])
        seq = await ally.chat("Good luck")
        for listener in (foe, fan):
            await listener.until_seq(seq)
            assert sum("Good luck" in item["text"] for item in listener.news) == 1
    assert [frame for frame in overheard if "Go left" in frame or "Go right" in frame] == []
    assert texts(foe, "spectators") == []


async def test_side_chat_continues_after_a_failover_has_lost_its_last_lines(both, shared_redis):
    code = await both[0].create_table("wager")
    async with both[0].connect(code, talk=True) as fan, both[1].connect(code, talk=True) as other:
        for text in ("Lost", "Lost too"):
            await fan.say("spectators", text)
        await other.until(lambda _: len(texts(other, "spectators")) == 2)
        shared_redis.client().delete(table_key(code, "posts"))
        async with asyncio.timeout(30):
            for text in ("Hello?", "Anyone?", "Ah"):
                await fan.say("spectators", text)
            await other.until(lambda _: texts(other, "spectators") == ["Hello?", "Anyone?", "Ah"])


@pytest.fixture
async def link(shared_redis):
    async with FlakyProxy(shared_redis.port) as proxy:
        yield proxy


@pytest.fixture
async def far(link, tmp_path):
    """A node that reaches Redis through `link`."""
    node = LongtableServer(tmp_path, "--game", WAGER, "--redis", f"redis://127.0.0.1:{link.port}")
    try:
        await asyncio.to_thread(node.start)
        async with Server(node.url) as api:
            yield api
    finally:
        node.kill()


async def test_what_happened_while_a_node_was_cut_off_reaches_its_people(both, far, link):
    """They sat down in the lobby, so their node has never read the side channel."""
    here = both[0]
    async with (
        party(here, "world-eater", start=False) as group,
        far.connect(group.code, group.seats[1].token, talk=True) as stranded,
    ):
        await stranded.chat("Ready")
        link.cut()
        seq = await group.act(0, {"type": "table.start"})
        channel = group.table["channels"][0]["id"]
        async with here.connect(group.code, group.seats[2].token, talk=True) as ally:
            await ally.say(channel, "Go left")
        link.restore()
        async with asyncio.timeout(30):
            assert await stranded.until_seq(seq) == group.players[1].view
            await stranded.until(lambda _: texts(stranded, channel) == ["Go left"])


async def test_a_move_held_up_on_a_cut_off_node_takes_no_time_from_the_next_player(both, far, link):
    """The other nodes are up, so no outage is recorded."""
    async with party([both[0], far], size=2, options={"move_seconds": 60}) as group:
        await group.act(0)
        link.cut()
        move = asyncio.create_task(group.act(1))
        await asyncio.sleep(1)
        mended = now_ms()
        link.restore()
        await move
        assert group.table["clock"]["deadline"] > mended + 59_800


async def test_a_silent_phone_is_noticed_and_catches_up_but_an_idle_one_is_kept(both, pair):
    class Counting(ClientConnection):
        reads = 0

        def data_received(self, data):
            self.reads += 1
            super().data_received(data)

    here = both[0]
    code = await here.create_table("wager")
    host, guest = await here.sit(code, "Otter"), await here.sit(code, "Heron")
    lobby = f"ws://127.0.0.1:{pair[1].port}/ws/{await here.create_table('wager')}"
    async with (
        FlakyProxy(pair[1].port) as network,
        Server(network.url) as there,
        here.connect(code, host.token, presence=True) as otter,
        there.connect(code, guest.token) as heron,
        connect(lobby, ping_interval=None, create_connection=Counting) as idle,
    ):
        await idle.send('{"t":"hello"}')
        await idle.recv()
        reads = idle.reads
        await otter.until(lambda _: otter.present == {2, 3})
        network.freeze()
        seq = await otter.act({"type": "table.start"})
        await otter.until(lambda _: otter.present == {2})
        network.restore()
        assert await heron.until_seq(seq) == (await here.view(code, guest.token))[1]
        await otter.until(lambda _: otter.present == {2, 3})
        # A proxy closes a socket on which nothing passes.
        assert idle.reads > reads
        await idle.send('{"t":"ping"}')
        assert json.loads(await idle.recv())["t"] == "pong"


async def test_a_table_leaves_each_nodes_memory_and_comes_back_as_it_now_is(
    both, pair, shared_redis
):
    def followers():
        return shared_redis.client().pubsub_shardnumsub(table_key(group.code, "log"))[0][1]

    here, there = both
    async with party(both, options={"move_seconds": 3600}) as group:
        await group.act(0)
        assert followers() == 2
    await eventually(lambda: followers() == 0, blocks=True)
    await eventually(lambda: [metric(node, "tables") for node in pair] == [0, 0], blocks=True)
    async with there.connect(group.code, group.seats[1].token) as heron:
        assert heron.view == group.players[1].view
        seq = await heron.act({"type": "bid", "card": heron.view["you"]["game"]["hand"][0]})
        await eventually(lambda: followers() == 1, blocks=True)
    assert await here.view(group.code, group.seats[1].token) == (seq, heron.view)
