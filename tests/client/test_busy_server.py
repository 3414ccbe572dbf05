"""The client against a scripted server, which is busy or leaving exactly when a test says."""

import asyncio
import json
from contextlib import asynccontextmanager

import httpx
import pytest
from websockets.asyncio.server import serve

from longtable_client import Link, Refused, Server

STATE = {"t": "state", "seq": 1, "view": {"table": {}, "game": {}, "you": None}, "news": []}


@asynccontextmanager
async def scripted(*conversations, **options):
    """Each socket, once it has said hello, gets the next of `conversations`."""
    pending = list(conversations)

    async def talk(socket):
        await socket.recv()
        await pending.pop(0)(socket)
        await socket.wait_closed()

    async with (
        serve(talk, "127.0.0.1", 0) as server,
        Server(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", **options) as api,
    ):
        yield api


def refusing(code, times, stored):
    async def converse(socket):
        await socket.send(json.dumps(STATE))
        refusals = 0
        async for text in socket:
            id = json.loads(text)["id"]
            if refusals < times:
                refusals += 1
                reply = {"t": "error", "id": id, "code": code, "message": "Not now."}
            else:
                stored.append(id)
                reply = {"t": "patch", "seq": 1 + len(stored), "ops": [], "acks": [id]}
            await socket.send(json.dumps(reply))

    return converse


async def turning_away(socket):
    error = {"t": "error", "code": "overloaded", "message": "Full.", "final": True}
    await socket.send(json.dumps(error))
    await socket.close(1013)


@pytest.mark.parametrize("code", ["rate_limited", "overloaded"])
async def test_commands_refused_as_busy_are_sent_again_in_order(code):
    stored = []
    async with scripted(refusing(code, 3, stored)) as api, api.connect("A") as table:
        assert await asyncio.gather(*(table.act({}, id=id) for id in "abc")) == [2, 3, 4]
    assert stored == ["a", "b", "c"]


@pytest.mark.parametrize("patience", [0, 0.1])
async def test_a_busy_refusal_is_raised_once_patience_runs_out(patience):
    async with (
        scripted(refusing("rate_limited", 99, []), patience=patience) as api,
        api.connect("A") as table,
    ):
        with pytest.raises(Refused, match="rate_limited"):
            await table.act({})


async def test_a_socket_refused_as_busy_reconnects_unless_patience_is_zero():
    async with scripted(turning_away, refusing("", 0, [])) as api, api.connect("A") as table:
        assert await table.act({}) == 2
    async with scripted(turning_away, patience=0) as api:
        with pytest.raises(Refused, match="overloaded"):
            await api.connect("A").__aenter__()


async def test_the_client_reconnects_at_once_when_a_server_drains(monkeypatch):
    async def draining(socket):
        await socket.send(json.dumps(STATE))
        await socket.recv()
        await socket.close(1012)

    monkeypatch.setattr("longtable_client.connection._FIRST_RETRY_SECONDS", 3600)
    async with scripted(draining, refusing("", 0, [])) as api, api.connect("A") as table:
        assert await asyncio.wait_for(table.act({}), 60) == 2


@pytest.mark.parametrize(("wait", "requests"), [("1", 2), ("3600", 1)])
async def test_a_request_obeys_retry_after_if_that_is_within_its_patience(wait, requests):
    error = {"error": {"code": "rate_limited", "message": "Not now."}}
    replies = [
        httpx.Response(429, json=error, headers={"retry-after": wait}),
        httpx.Response(200, json={"games": []}),
    ]
    async with Server("http://127.0.0.1") as api:
        api._http._transport = httpx.MockTransport(lambda _: replies.pop(0))
        api._http._mounts = {}
        (outcome,) = await asyncio.gather(api.games(), return_exceptions=True)
    assert 2 - len(replies) == requests
    assert outcome == [] if requests == 2 else outcome.code == "rate_limited"


@pytest.mark.parametrize(
    ("link", "parts"),
    [
        ("https://games.example.org/t/KFM4TX", ("https://games.example.org", "KFM4TX", None)),
        (" 192.168.1.5:8000/t/kfm4tx/\n", ("http://192.168.1.5:8000", "kfm4tx", None)),
        ("http://[::1]:80/t/KFM4TX/tv?at=3", ("http://[::1]:80", "KFM4TX", None)),
        ("http://host/t/KFM4TX#seat=a-b_c", ("http://host", "KFM4TX", "a-b_c")),
    ],
)
def test_a_link_is_read_however_it_was_copied(link, parts):
    assert Link.parse(link) == Link(*parts)


@pytest.mark.parametrize("link", ["", "KFM4TX", "http://host/", "ftp://host/t/KFM4TX"])
def test_text_that_is_not_a_link_is_refused(link):
    with pytest.raises(ValueError, match="looks like"):
        Link.parse(link)
