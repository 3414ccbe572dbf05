"""While the store cannot write, moves wait and requests are refused. Then play goes on."""

import asyncio
from contextlib import contextmanager

import httpx
import psutil
import pytest

from longtable.clock import now_ms
from longtable_client import Server
from tests.support.edge import refusal
from tests.support.nodes import full_disk, logged
from tests.support.play import party
from tests.support.waiting import eventually

MOVE_SECONDS = 3

needs_limits = pytest.mark.skipif(
    not hasattr(psutil.Process, "rlimit"), reason="another process's limits cannot be set here"
)


@contextmanager
def redis_dead(node, redis):
    redis.kill()
    yield
    redis.start()


@contextmanager
def redis_out_of_memory(node, redis):
    redis.client().config_set("maxmemory", 1)
    yield
    redis.client().config_set("maxmemory", 0)


@contextmanager
def redis_disk_full(node, redis):
    with full_disk(redis):
        yield
        # With appendfsync always, Redis exits, and its supervisor starts it again.
        assert redis.process.poll() is not None
    redis.start()


def sqlite_disk_full(node, redis):
    return full_disk(node)


@pytest.mark.parametrize(
    ("store_kind", "outage"),
    [
        ("redis", redis_dead),
        ("redis", redis_out_of_memory),
        pytest.param("redis", redis_disk_full, marks=needs_limits),
        pytest.param("sqlite", sqlite_disk_full, marks=needs_limits),
    ],
)
async def test_a_move_waits_out_an_outage_and_no_clock_is_charged_for_it(
    outage, own_node, redis_server, open_store
):
    async with (
        Server(own_node.url) as api,
        httpx.AsyncClient(base_url=own_node.url, timeout=60, verify=False) as http,
        party(api, size=2, options={"move_seconds": MOVE_SECONDS}) as group,
    ):
        seq = await group.act(0)
        with outage(own_node, redis_server):
            # It ends the round, and so starts the other seat's clock.
            move = asyncio.create_task(group.act(1))
            time_is_up = asyncio.create_task(asyncio.sleep(MOVE_SECONDS + 0.2))
            refused = await http.post("/api/tables", json={"game": "wager"})
            assert refusal(refused) == (503, "store_unavailable")
            assert refusal(await http.get("/healthz")) == (503, "store_unavailable")
            await time_is_up
            assert not move.done()
            assert [player.seq for player in group.players] == [seq] * 2
            mended = now_ms()
        await move
        await group.players[0].until(lambda view: view["table"]["clock"]["deadline"] > mended)
        await eventually(own_node.answers, blocks=True)
        await api.create_table("wager")
    assert not [frame for frames in group.frames for frame in frames if '"t":"error"' in frame]
    records = await logged(await open_store(guest=True), group.code)
    assert [r for r in records if r["kind"] == "expired" and r["at"] < mended + 1500] == []
    assert [r["player"] for r in records[4:] if r["kind"] == "acted"] == [2, 3]
