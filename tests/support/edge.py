"""The real server inside a test's own process, where its limits can be made small."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from ipaddress import ip_network
from math import inf

import httpx
import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from longtable.catalogue.catalogue import Catalogue
from longtable.live.limits import Limits
from longtable.live.registry import TableRegistry
from longtable.store.sqlite import SqliteStore
from longtable.web.app import build_app
from longtable.web.context import Context
from longtable.web.limits import AddressLimits
from longtable.web.server import Server, started
from longtable.web.settings import Settings
from longtable_client import Server as Client
from tests.support.play import RawSocket
from tests.support.wager import Wager
from tests.support.waiting import eventually

LOOPBACK = (ip_network("127.0.0.1"),)


def coming_from(address, token=None):
    """Headers by which a trusted proxy would name a client. Nothing connects to that address."""
    return {"x-forwarded-for": address} | ({"authorization": f"Bearer {token}"} if token else {})


def refusal(response):
    error = response.json()["error"]
    assert error["message"].endswith(".")
    return response.status_code, error["code"]


@dataclass
class Edge:
    app: Context
    server: Server | uvicorn.Server
    port: int
    http: httpx.AsyncClient
    api: Client

    @asynccontextmanager
    async def socket(self, code, headers=None):
        url = f"ws{self.api.url.removeprefix('http')}/ws/{code}"
        async with connect(url, additional_headers=headers, compression=None) as opened:
            yield RawSocket(opened)

    async def greeting(self, code, headers=None, token=None):
        """The first frame that a new socket gets."""
        async with self.socket(code, headers) as opened:
            # One that is refused may have closed before it can say hello.
            with suppress(ConnectionClosed):
                await opened.send({"t": "hello", "token": token})
            return await opened.receive()


@asynccontextmanager
async def under_serve(app, listener):
    stack = AsyncExitStack()
    server = await stack.enter_async_context(started(app))

    async def run():
        async with stack:
            await server.serve(listener)

    running = asyncio.create_task(run())
    try:
        yield server
    finally:
        server.stop(hurry=True)
        await running


@asynccontextmanager
async def under_stock_uvicorn(app, listener):
    """Mounted at /games in another app, as the manual shows."""
    outer = Starlette(routes=[Mount("/games", app)], lifespan=app.router.lifespan_context)
    server = uvicorn.Server(uvicorn.Config(outer, log_config=None))
    running = asyncio.create_task(server.serve([listener]))
    try:
        await eventually(lambda: server.started or running.done())
        yield server
    finally:
        server.should_exit = True
        await running


@asynccontextmanager
async def serving(app, mounted=False):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # As uvloop does. Without it, a second small frame waits 40 ms for the first.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}{'/games' if mounted else ''}"
        async with (
            (under_stock_uvicorn if mounted else under_serve)(app, listener) as server,
            httpx.AsyncClient(base_url=url, timeout=60, verify=False) as http,
            Client(url) as api,
        ):
            yield Edge(app.state.context, server, port, http, api)


def edge(
    folder,
    settings=None,
    games=None,
    table_limits=None,
    store=None,
    mounted=False,
    most_bytes=inf,
    **limits,
):
    settings = settings or Settings(proxies=LOOPBACK, limits=AddressLimits(**limits))
    catalogue = games if isinstance(games, Catalogue) else Catalogue(games or [Wager()])

    async def open_registry():
        kept = store or SqliteStore(folder)
        return TableRegistry(
            kept, catalogue, limits=table_limits or Limits(), most_bytes=most_bytes
        )

    return serving(build_app(settings, open_registry), mounted)
