"""Relay on boardgame.io, the peer that benchmarks run beside Longtable.

The driver speaks socket.io by hand, and neither parses nor applies patches, which favours the peer.
"""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

import httpx
from websockets.asyncio.client import ClientConnection, connect

from loadtests.drivers import SEATS, MakeMove
from tests.support.processes import ROOT, Process

PEERS = ROOT / "loadtests" / "peers"


class BoardgameIo(Process):
    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def command(self) -> list[str]:
        if not (PEERS / "node_modules").is_dir():
            subprocess.run(["npm", "ci", "--silent"], cwd=PEERS, check=True, stdout=sys.stderr)
        return ["node", str(PEERS / "boardgame-io.cjs"), str(self.port)]

    def answers(self) -> bool:
        try:
            return httpx.get(f"{self.url}/games").is_success
        except httpx.TransportError:
            return False


async def new_match(http: httpx.AsyncClient) -> str:
    return str(
        (await http.post("/games/relay/create", json={"numPlayers": SEATS})).json()["matchID"]
    )


@asynccontextmanager
async def joined(http: httpx.AsyncClient, match: str, seat: int) -> AsyncIterator[ClientConnection]:
    """A socket that has been sent the match's state and its whole log."""
    url = f"ws://{http.base_url.netloc.decode()}/socket.io/?EIO=4&transport=websocket"
    async with connect(url, compression=None, max_size=None) as socket:
        await _await_packet(socket, "0")
        await socket.send("40/relay,")
        await _await_packet(socket, "40")
        await _emit(socket, "sync", match, str(seat), None, SEATS)
        await _await_packet(socket, '42/relay,["sync"')
        yield socket


@asynccontextmanager
async def boardgame_io_table(http: httpx.AsyncClient, match: str = "") -> AsyncIterator[MakeMove]:
    match = match or await new_match(http)
    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(joined(http, match, s)) for s in range(SEATS)]
        moves = 0

        async def move() -> bool:
            nonlocal moves
            seat = str(moves % SEATS)
            payload = {"type": "march", "args": [moves % 6], "playerID": seat}
            action = {"type": "MAKE_MOVE", "payload": payload}
            await _emit(sockets[int(seat)], "update", action, moves, match, seat)
            for socket in sockets:
                await _await_packet(socket, '42/relay,["patch"')
            moves += 1
            return True

        yield move


async def _emit(socket: ClientConnection, *arguments: object) -> None:
    await socket.send(f"42/relay,{json.dumps(arguments)}")


async def _await_packet(socket: ClientConnection, prefix: str) -> None:
    async with asyncio.timeout(30):
        while not (packet := await socket.recv(decode=True)).startswith(prefix):
            if packet == "2":
                await socket.send("3")
