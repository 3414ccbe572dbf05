"""The real server inside a test's own process, where its limits can be made small."""

import asyncio
import socket
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from ipaddress import ip_network

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from longtable.catalogue.catalogue import Catalogue
from longtable.live.limits import Limits
from longtable.live.registry import TableRegistry
from longtable.store.sqlite import SqliteStore
from longtable.web.app import App
from longtable.web.limits import AddressLimits
from longtable.web.server import Server
from longtable.web.settings import Settings
from longtable_client import Server as Client
from tests.support.play import RawSocket
from tests.support.wager import Wager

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
    app: App
    server: Server
    port: int
    http: httpx.AsyncClient
    api: Client

    @asynccontextmanager
    async def socket(self, code, headers=None):
        url = f"ws://127.0.0.1:{self.port}/ws/{code}"
        async with connect(url, additional_headers=headers) as opened:
            yield RawSocket(opened)

    async def greeting(self, code, headers=None, token=None):
        """The first frame that a new socket gets."""
        async with self.socket(code, headers) as opened:
            # One that is refused may have closed before it can say hello.
            with suppress(ConnectionClosed):
                await opened.send({"t": "hello", "token": token})
            return await opened.receive()


@asynccontextmanager
async def edge(folder, settings=None, games=None, table_limits=None, store=None, **limits):
    settings = settings or Settings(proxies=LOOPBACK, limits=AddressLimits(**limits))
    catalogue = games if isinstance(games, Catalogue) else Catalogue(games or [Wager()])
    registry = TableRegistry(
        store or SqliteStore(folder), catalogue, limits=table_limits or Limits()
    )
    app = App(registry, settings)
    server = Server(app)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # As uvloop does. Without it, a second small frame waits 40 ms for the first.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        url = f"http://127.0.0.1:{port}"
        serving = asyncio.create_task(server.serve([listener]))
        try:
            http = httpx.AsyncClient(base_url=url, timeout=60, verify=False)
            async with http, Client(url) as api:
                yield Edge(app, server, port, http, api)
        finally:
            server.stop(hurry=True)
            await serving
            await registry.close()
