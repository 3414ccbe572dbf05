"""A table of four players on Longtable or on a peer, as a benchmark drives it."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

import httpx
from websockets.asyncio.client import ClientConnection, connect

from longtable_client import Server, random_action

SEATS = 4

MakeMove = Callable[[], Awaitable[bool]]
"""Makes one move, and returns when every socket has it: True if the game goes on."""


@asynccontextmanager
async def longtable_table(server: Server, game: str, random: Random) -> AsyncIterator[MakeMove]:
    code = await server.create_table(game)
    seats = [await server.sit(code, f"Seat {seat}") for seat in range(SEATS)]
    async with AsyncExitStack() as stack:
        players = [await stack.enter_async_context(server.connect(code, s.token)) for s in seats]

        async def everyone_has(seq: int) -> None:
            for player in players:
                await player.until_seq(seq)

        async def move() -> bool:
            mover = players[random.choice(players[0].view["table"]["waiting"])]
            await everyone_has(await mover.act(random_action(mover.offers, random)))
            return players[0].view["table"]["status"] == "playing"

        await everyone_has(await players[0].act({"type": "table.start"}))
        yield move


@asynccontextmanager
async def boardgame_io_table(http: httpx.AsyncClient) -> AsyncIterator[MakeMove]:
    """Speaks socket.io by hand, and neither parses nor applies patches, which favours the peer."""
    match = (await http.post("/games/relay/create", json={"numPlayers": SEATS})).json()["matchID"]
    url = f"ws://{http.base_url.netloc.decode()}/socket.io/?EIO=4&transport=websocket"
    async with AsyncExitStack() as stack:
        sockets = []
        for seat in range(SEATS):
            socket = await stack.enter_async_context(connect(url, compression=None))
            await _await_packet(socket, "0")
            await socket.send("40/relay,")
            await _await_packet(socket, "40")
            await _emit(socket, "sync", match, str(seat), None, SEATS)
            await _await_packet(socket, '42/relay,["sync"')
            sockets.append(socket)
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
