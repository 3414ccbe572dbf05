"""The proxy really delays, freezes and cuts connections, as other tests assume."""

import asyncio

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidMessage

from tests.support.flaky_proxy import LOOPBACK, FlakyProxy


@pytest.fixture
async def proxy():
    async def echo(socket):
        async for message in socket:
            await socket.send(message)

    async with (
        serve(echo, LOOPBACK, 0, close_timeout=0) as server,
        FlakyProxy(server.sockets[0].getsockname()[1]) as proxy,
    ):
        yield proxy


def dial(proxy):
    return connect(f"ws://{LOOPBACK}:{proxy.port}", proxy=None, close_timeout=0)


async def echoed(socket, message):
    await socket.send(message)
    return await socket.recv()


async def test_a_freeze_holds_bytes_and_loses_none(proxy):
    async with dial(proxy) as socket:
        proxy.freeze()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(echoed(socket, "held"), 0.05)
        proxy.restore()
        assert await socket.recv() == "held"


async def test_a_cut_breaks_connections_until_it_is_restored(proxy):
    async with dial(proxy) as socket:
        proxy.cut()
        with pytest.raises(ConnectionClosed):
            await socket.recv()
    with pytest.raises((OSError, InvalidMessage, ConnectionClosed)):
        await dial(proxy)
    proxy.restore()
    async with dial(proxy) as socket:
        assert await echoed(socket, "back") == "back"
    assert proxy.websockets == 2


async def test_a_stranded_connection_is_silent_while_a_new_one_works(proxy):
    async with dial(proxy) as old:
        proxy.strand()
        await old.send("lost")
        async with dial(proxy) as new:
            assert await echoed(new, "heard") == "heard"
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(old.recv(), 0.05)


async def test_misbehaving_ends_in_a_cut(proxy):
    async with dial(proxy) as socket:
        proxy.misbehave("seed", every=2)
        with pytest.raises(ConnectionClosed):
            await keep_talking(socket)
    assert "cut" in {mishap for mishap, _ in proxy.mishaps}


async def keep_talking(socket):
    for _ in range(20):
        assert await echoed(socket, "hello") == "hello"
