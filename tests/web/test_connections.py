"""Connections that are slow, idle or dead. The waits are shortened, and no test times them."""

import asyncio
import socket
from contextlib import ExitStack, asynccontextmanager, suppress

import pytest
import uvloop
from websockets.frames import Frame, Opcode

from longtable.engine.content.packs import Pack
from longtable.web import limits, requests
from longtable.web.accepting import Acceptor
from longtable.web.limits import AddressLimits
from longtable.web.settings import Settings
from longtable.web.sockets.conversation import Connection
from longtable.web.sockets.wire import Wire
from tests.support.edge import edge
from tests.support.play import party
from tests.support.waiting import eventually

REQUEST = b"GET /api/games HTTP/1.1\r\nhost: x\r\n\r\n"


@asynccontextmanager
async def connection(site, sent=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(sent)
    try:
        yield reader, writer
    finally:
        writer.transport.abort()


async def all_until_closed(reader):
    heard = b""
    async with asyncio.timeout(60):
        with suppress(ConnectionError):
            while chunk := await reader.read(1 << 16):
                heard += chunk
    return heard


async def trickling(reader, writer):
    """What is heard by a client that sends a byte now and then, for as long as it is let."""
    hearing = asyncio.create_task(all_until_closed(reader))
    while not hearing.done():
        writer.write(b" ")
        await asyncio.wait([hearing], timeout=0.02)
    return hearing.result()


@pytest.mark.parametrize(
    "sent",
    [
        b"GET / HTTP/1.1\r\nx-slow: a",
        REQUEST + b"GET / HTTP/1.1\r\nx-slow: a",
        b"GET /api/games HTTP/1.1\r\ncontent-length: 1000000\r\n\r\n",
    ],
)
async def test_a_connection_that_never_finishes_asking_is_closed(tmp_path, monkeypatch, sent):
    monkeypatch.setattr(limits, "HEAD_SECONDS", 0.2)
    async with edge(tmp_path) as site, connection(site) as (silent, _):
        async with connection(site, sent) as slow:
            assert b"400" not in (await trickling(*slow))[:20]
        assert await all_until_closed(silent) == b""


async def test_a_socket_outlives_the_time_to_ask(tmp_path, monkeypatch):
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        monkeypatch.setattr(limits, "HEAD_SECONDS", 1)
        async with site.socket(code) as opened, connection(site) as (idle, _):
            await all_until_closed(idle)
            assert (await opened.ask({"t": "hello"}))["t"] == "state"


async def test_a_body_that_trickles_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(requests, "SILENCE_SECONDS", 0.2)
    head = b"POST /api/imports HTTP/1.1\r\nconnection: close\r\ncontent-length: 99999\r\n\r\n"
    async with edge(tmp_path) as site, connection(site, head) as slow:
        assert b"came too slowly" in await trickling(*slow)


@pytest.mark.parametrize("ending", [b"", b"\r\n\r\n"])
async def test_headers_may_be_only_so_long(tmp_path, ending):
    head = b"GET /api/games HTTP/1.1\r\nx-long: " + b"a" * limits.LARGEST_HEAD + ending
    async with edge(tmp_path) as site, connection(site, head) as (reader, _):
        assert (await all_until_closed(reader)).startswith(b"HTTP/1.1 400")


async def test_requests_cannot_be_piled_up_on_one_connection(tmp_path):
    async with edge(tmp_path) as site, connection(site, REQUEST * 200) as (reader, _):
        assert (await all_until_closed(reader)).count(b"HTTP/1.1 200") < 200


async def test_an_address_holds_only_so_many_connections(tmp_path):
    async with edge(tmp_path, Settings(limits=AddressLimits(connections=1))) as site:
        async with connection(site, REQUEST) as (first, writer):
            assert b"200" in await first.readline()
            async with connection(site, REQUEST) as (second, _):
                assert await all_until_closed(second) == b""
            writer.write_eof()
            await all_until_closed(first)
        assert (await site.http.get("/api/games")).status_code == 200


async def test_a_proxy_may_hold_any_number(tmp_path):
    async with edge(tmp_path, connections=1) as site, connection(site):
        assert (await site.http.get("/api/games")).status_code == 200


async def test_a_reply_that_is_not_read_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_REPLY_SECONDS", 0.1)
    pack = Pack.of({"filler": "x" * (16 << 20)})
    async with edge(tmp_path) as site:
        await site.app.registry.store.blobs.save_pack(pack.hash, pack.body)
        asking = f"GET /api/packs/{pack.hash} HTTP/1.1\r\n\r\n".encode()
        async with connection(site, asking) as (reader, _):
            assert b"200" in await reader.readline()
            await eventually(lambda: not site.server.server_state.connections)
            assert len(await all_until_closed(reader)) < len(pack.body)


@pytest.mark.parametrize("backlog", [0, 16 << 20])
async def test_a_dead_socket_is_closed_even_with_frames_unsent(tmp_path, monkeypatch, backlog):
    assert limits.PING_SECONDS + limits.PONG_SECONDS < 10
    monkeypatch.setattr(limits, "PING_SECONDS", 0.05)
    monkeypatch.setattr(limits, "PONG_SECONDS", 1)
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        async with site.socket(code) as opened:
            await opened.ask({"t": "hello"})
            opened.socket.transport.pause_reading()
            connections = site.server.server_state.connections
            (theirs,) = (each for each in connections if isinstance(each, Connection))
            theirs._transport.write(b"\0" * backlog)
            await eventually(lambda: not site.app.registry.loaded[code].subscribers)
            opened.socket.transport.abort()


async def test_a_reader_that_falls_far_behind_is_dropped_and_holds_nobody_up(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 300)
    async with edge(tmp_path) as site, party(site.api) as group:
        connections, table = (
            site.server.server_state.connections,
            site.app.registry.loaded[group.code],
        )
        before = set(connections)
        async with site.socket(group.code) as stuck:
            await stuck.ask({"t": "hello"})
            stuck.socket.transport.pause_reading()
            (theirs,) = connections - before
            theirs.send(b" " * (32 << 20))
            await asyncio.sleep(0)
            assert table.subscribers.spectators == 1
            await group.act(0)
            await eventually(lambda: not table.subscribers.spectators)
            await group.act(1)
            stuck.socket.transport.abort()


async def test_a_socket_that_answers_pings_stays_and_one_that_says_no_hello_goes(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.05)
    monkeypatch.setattr(limits, "PONG_SECONDS", 1)
    monkeypatch.setattr(limits, "HELLO_SECONDS", 2.5)
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        async with site.socket(code) as quiet:
            await quiet.ask({"t": "hello"})
            async with site.socket(code) as mute:
                assert "hello" in (await mute.receive())["message"]
                await mute.socket.wait_closed()
            assert mute.socket.close_code == 1013
            assert (await quiet.ask({"t": "ping"}))["t"] == "pong"


async def test_frames_sent_behind_a_hello_are_answered_in_order_however_many(tmp_path):
    async with edge(tmp_path) as site:
        seat = await site.api.sit(await site.api.create_table("wager"), "Otter")
        async with site.socket(seat.code) as opened:
            await opened.send({"t": "hello", "token": seat.token})
            for n in range(300):
                await opened.send({"t": "act", "id": str(n), "action": {"type": "x" * 2000}})
            assert (await opened.receive())["t"] == "state"
            assert [(await opened.receive())["id"] for _ in range(300)] == [*map(str, range(300))]


@pytest.mark.parametrize(
    ("path", "key", "version", "status"),
    [
        ("/ws/AAAAAA?x=1", "A" * 22 + "==", 13, 101),
        ("/ws/", "A" * 22 + "==", 13, 404),
        ("/ws/AAAAAA", "é", 13, 400),
        ("/ws/AAAAAA", "A" * 22 + "==", 8, 426),
    ],
)
async def test_a_handshake_is_checked(tmp_path, path, key, version, status):
    asking = (
        f"GET {path} HTTP/1.1\r\nconnection: keep-alive, Upgrade\r\nupgrade: WebSocket\r\n"
        f"sec-websocket-key: {key}\r\nsec-websocket-version: {version}\r\n\r\n"
    )
    async with edge(tmp_path) as site, connection(site, asking.encode()) as (reader, _):
        assert (await reader.readline()).startswith(b"HTTP/1.1 %d" % status)


def test_many_waiting_connections_are_taken_up_in_a_few_turns():
    async def taken_up():
        made = []
        with socket.create_server(("127.0.0.1", 0), backlog=200) as listener, ExitStack() as stack:
            for _ in range(100):
                stack.enter_context(socket.create_connection(listener.getsockname()))
            acceptor = Acceptor(listener, lambda: made.append(1) or asyncio.Protocol())
            for _ in range(10):
                await asyncio.sleep(0)
            acceptor.close()
        return len(made)

    assert uvloop.run(taken_up()) == 100


@pytest.mark.parametrize("framing", ["content-length: 16", "transfer-encoding: chunked"])
async def test_an_offer_of_http2_is_passed_over_and_the_body_is_read(tmp_path, framing):
    """Java's client, for one, makes it with every request."""
    body = '{"game":"wager"}' if "length" in framing else '10\r\n{"game":"wager"}\r\n0\r\n\r\n'
    asking = "POST /api/tables HTTP/1.1\r\nconnection: Upgrade{}\r\nupgrade: h2c\r\n{}\r\n\r\n{}"
    twice = asking.format("", framing, body) + asking.format(", close", framing, body)
    async with edge(tmp_path) as site, connection(site, twice.encode()) as (reader, _):
        assert (await all_until_closed(reader)).count(b'"seed_hash"') == 2


class Waiter(Wire):
    """Has each message wait for the one before."""

    def message_received(self, message):
        self.work = asyncio.get_running_loop().create_future()
        self.hold_messages_until(self.work)

    def left(self):
        pass


async def test_a_socket_whose_pongs_we_are_not_reading_is_not_taken_for_dead():
    ours, theirs = socket.socketpair()
    with theirs:
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
            asyncio.Protocol, ours
        )
        wire = Waiter(transport)
        wire.data_received(Frame(Opcode.TEXT, b"x" * 40_000).serialize(mask=True) * 3)
        assert not transport.is_reading()
        wire.work.set_result(None)
        await asyncio.sleep(0)
        # One message is still held, which is too little to excuse a missing pong.
        assert transport.is_reading()
        transport.abort()
