"""Connections that are slow, idle or dead. The waits are shortened, and no test times them."""

import asyncio
import gc
import socket
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from math import inf

import pytest
import uvloop
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request
from websockets.uri import parse_uri

from longtable.engine.content.packs import Pack
from longtable.live.fanout.outbox import Close
from longtable.web import limits, requests
from longtable.web.limits import AddressLimits
from longtable.web.server import accepts_a_turn
from longtable.web.settings import Settings
from tests.support.edge import edge
from tests.support.play import party
from tests.support.waiting import eventually

BOTH_TRANSPORTS = pytest.mark.parametrize("mounted", [False, True], ids=["serve", "stock uvicorn"])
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
        b"GET /api/games HTTP/1.1\r\nhost: x\r\ncontent-length: 1000000\r\n\r\n",
    ],
)
async def test_a_connection_that_never_finishes_its_request_is_closed(tmp_path, monkeypatch, sent):
    monkeypatch.setattr(limits, "HEAD_SECONDS", 0.2)
    async with edge(tmp_path) as site, connection(site) as (silent, _):
        async with connection(site, sent) as slow:
            assert b"400" not in (await trickling(*slow))[:20]
        assert await all_until_closed(silent) == b""


async def test_the_time_limit_on_headers_does_not_close_a_websocket(tmp_path, monkeypatch):
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        monkeypatch.setattr(limits, "HEAD_SECONDS", 0.5)
        async with site.socket(code) as opened, connection(site) as (idle, _):
            await all_until_closed(idle)
            assert (await opened.ask({"t": "hello"}))["t"] == "state"


async def test_a_body_that_trickles_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(requests, "SILENCE_SECONDS", 0.2)
    head = b"POST /api/imports HTTP/1.0\r\ncontent-length: 99999\r\n\r\n"
    async with edge(tmp_path) as site, connection(site, head) as slow:
        assert b"came too slowly" in await trickling(*slow)


@pytest.mark.parametrize("ending", [b"", b"\r\n\r\n"])
async def test_headers_over_the_limit_are_refused(tmp_path, ending):
    head = b"GET /api/games HTTP/1.0\r\nx-long: " + b"a" * limits.LARGEST_HEAD + ending
    async with edge(tmp_path) as site, connection(site, head) as (reader, _):
        assert (await all_until_closed(reader)).startswith(b"HTTP/1.1 400")


async def test_requests_cannot_be_piled_up_on_one_connection(tmp_path):
    async with edge(tmp_path) as site:
        async with connection(site, REQUEST * 200) as (reader, _):
            answered = (await all_until_closed(reader)).count(b"HTTP/1.1 200")
        assert answered <= 1 + limits.PIPELINED_REQUESTS
        # One after another, any number may use a connection.
        async with connection(site) as (reader, writer):
            for _ in range(2 * limits.PIPELINED_REQUESTS):
                writer.write(REQUEST)
                assert b"HTTP/1.1 200" in await reader.readuntil(b"}]}")


async def test_connections_are_limited_for_each_address(tmp_path):
    async with edge(tmp_path, Settings(limits=AddressLimits(connections=1))) as site:
        async with connection(site, REQUEST) as (first, writer):
            assert b"200" in await first.readline()
            async with connection(site, REQUEST) as (second, _):
                assert await all_until_closed(second) == b""
            writer.write_eof()
            await all_until_closed(first)
        assert (await site.http.get("/api/games")).status_code == 200


async def test_a_trusted_proxy_may_hold_any_number_of_connections(tmp_path):
    async with edge(tmp_path, connections=1) as site, connection(site):
        assert (await site.http.get("/api/games")).status_code == 200


async def test_a_connection_whose_reply_is_not_read_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_REPLY_SECONDS", 0.1)
    pack = Pack.of({"filler": "x" * (16 << 20)})
    async with edge(tmp_path) as site:
        await site.app.registry.store.blobs.save_pack(pack.hash, pack.body)
        asking = f"GET /api/packs/{pack.hash} HTTP/1.1\r\nhost: x\r\n\r\n".encode()
        async with connection(site, asking) as (reader, _):
            assert b"200" in await reader.readline()
            await eventually(lambda: not site.server._uvicorn.server_state.connections)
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
            (theirs,) = site.app.sockets
            theirs._transport.write(b"\0" * backlog)
            await eventually(lambda: not site.app.registry.loaded[code].subscribers)
            opened.socket.transport.abort()


@BOTH_TRANSPORTS
async def test_a_reader_that_falls_far_behind_is_dropped_and_holds_nobody_up(
    tmp_path, monkeypatch, mounted
):
    monkeypatch.setattr(limits, "PING_SECONDS", 300)
    async with edge(tmp_path, mounted=mounted) as site, party(site.api) as group:
        connections, table = (
            site.app.sockets,
            site.app.registry.loaded[group.code],
        )
        before = set(connections)
        async with site.socket(group.code) as stuck:
            await stuck.ask({"t": "hello"})
            stuck.socket.transport.pause_reading()
            (theirs,) = connections - before
            assert table.subscribers.spectators == 1
            for _ in range(16):
                theirs.send(b" " * (1 << 20))
                await asyncio.sleep(0)
            await group.act(0)
            await eventually(lambda: not table.subscribers.spectators)
            await group.act(1)
            stuck.socket.transport.abort()


async def test_a_socket_that_answers_pings_stays_and_one_that_says_no_hello_goes(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.05)
    monkeypatch.setattr(limits, "PONG_SECONDS", 1)
    monkeypatch.setattr(limits, "HELLO_SECONDS", 1.5)
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        async with site.socket(code) as quiet:
            await quiet.ask({"t": "hello"})
            async with site.socket(code) as mute:
                assert "hello" in (await mute.receive())["message"]
                await mute.socket.wait_closed()
            assert mute.socket.close_code == 1013
            assert (await quiet.ask({"t": "ping"}))["t"] == "pong"


@BOTH_TRANSPORTS
async def test_frames_sent_behind_a_hello_are_answered_in_order_however_many(tmp_path, mounted):
    async with edge(tmp_path, mounted=mounted) as site:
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
        ("/ws/AAAAAA", "A" * 22 + "==", 8, 400),
    ],
)
async def test_a_handshake_is_checked(tmp_path, path, key, version, status):
    asking = (
        f"GET {path} HTTP/1.1\r\nhost: x\r\n"
        "connection: keep-alive, Upgrade\r\nupgrade: WebSocket\r\n"
        f"sec-websocket-key: {key}\r\nsec-websocket-version: {version}\r\n\r\n"
    )
    async with edge(tmp_path) as site, connection(site, asking.encode()) as (reader, _):
        assert (await reader.readline()).startswith(b"HTTP/1.1 %d" % status)


@pytest.mark.parametrize("framing", ["content-length: 16", "transfer-encoding: chunked"])
async def test_an_http2_upgrade_is_ignored_and_the_body_is_read(tmp_path, framing):
    """Java's client, for one, makes it with every request."""
    body = '{"game":"wager"}' if "length" in framing else '10\r\n{"game":"wager"}\r\n0\r\n\r\n'
    asking = "POST /api/tables HTTP/1.1\r\nhost: x\r\n"
    asking += "connection: Upgrade{}\r\nupgrade: h2c\r\n{}\r\n\r\n{}"
    twice = asking.format("", framing, body) + asking.format(", close", framing, body)
    async with edge(tmp_path) as site, connection(site, twice.encode()) as (reader, _):
        assert (await all_until_closed(reader)).count(b'"seed_hash"') == 2


@BOTH_TRANSPORTS
async def test_messages_may_be_fragmented_but_not_huge_or_invalid_text(tmp_path, mounted):
    half = "x" * (limits.LARGEST_FRAME_READ // 2 + 1)
    async with edge(tmp_path, mounted=mounted) as site:
        code = await site.api.create_table("wager")
        for message, close_code in (([half, half], 1009), (b"\xff", 1007)):
            async with site.socket(code) as opened:
                await opened.socket.send(['{"t":', '"hel', 'lo"}'])
                assert (await opened.receive())["t"] == "state"
                await (await opened.socket.ping())
                with suppress(ConnectionClosed):
                    await opened.socket.send(message, text=True)
                await opened.socket.wait_closed()
                assert opened.socket.close_code == close_code
        await eventually(lambda: not site.app.admission.sockets.total)


async def test_an_open_socket_does_not_keep_its_handshakes_headers(tmp_path):
    async with edge(tmp_path) as site:
        code = await site.api.create_table("wager")
        async with site.socket(code, {"cookie": "crumbs"}) as opened:
            await opened.ask({"t": "hello"})
            held = [each for each in gc.get_objects() if type(each) is Request]
            with_cookie = [each for each in held if each.headers.get("cookie") == "crumbs"]
            assert with_cookie == [opened.socket.request]  # The client's own.


@BOTH_TRANSPORTS
async def test_a_refused_socket_is_told_why_and_others_are_told_of_a_restart(tmp_path, mounted):
    async with AsyncExitStack() as sockets:
        async with edge(tmp_path, mounted=mounted, sockets=2) as site:
            code = await site.api.create_table("wager")
            greeted, silent = [await sockets.enter_async_context(site.socket(code)) for _ in "ab"]
            await greeted.ask({"t": "hello"})
            assert (await site.greeting(code))["code"] == "rate_limited"
        for opened in (greeted, silent):
            await opened.socket.wait_closed()
            assert opened.socket.close_code == 1012


def test_a_crowd_of_waiting_connections_is_accepted_in_a_few_turns_of_the_loop(
    tmp_path, monkeypatch
):
    monkeypatch.setattr("longtable.web.server.room_for_sockets", lambda: inf)
    crowd, settings = 120, Settings(limits=AddressLimits(connections=1))

    async def turns_taken():
        async with edge(tmp_path, settings) as site, AsyncExitStack() as opened:
            # This connection uses up the limit, so each later one is counted as it is accepted.
            await site.http.get("/healthz")
            for _ in range(crowd):
                opened.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            for turns in range(2 * crowd):
                if site.app.admission.rejections["connections"] == crowd:
                    return turns
                await asyncio.sleep(0)
        pytest.fail("Some were never accepted.")

    assert uvloop.run(turns_taken()) <= 3


@pytest.mark.parametrize(("files", "copies"), [(256, 7), (1024, 26), (65_536, 128)])
def test_copies_of_the_listener_leave_open_files_for_requests(monkeypatch, files, copies):
    monkeypatch.setattr("resource.getrlimit", lambda _: (files, files))
    assert accepts_a_turn() == copies


async def test_closing_a_socket_whose_client_has_just_gone_does_not_raise(tmp_path):
    handshake = ClientProtocol(parse_uri("ws://127.0.0.1/ws/ABCDEF")).connect().serialize()
    async with edge(tmp_path) as site:
        with socket.create_connection(("127.0.0.1", site.port)) as client:
            client.sendall(handshake)
            await eventually(lambda: site.app.sockets)
            assert client.recv(4096).startswith(b"HTTP/1.1 101")
        # The loop has had no turn in which to notice, so the closing frame is met by a reset.
        (outbox,) = site.app.sockets
        outbox.close(Close.RESTARTING)
        await eventually(lambda: not site.app.sockets)
