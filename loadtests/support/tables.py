"""A table of four random players and its spectators, through the Python client."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from longtable_client import Connection, Server, random_action

GAMES = ("newborn-world", "genesia", "world-eater")
SEATS = 4


class ClientTable:
    def __init__(self, nodes: Sequence[Server], code: str, tokens: Sequence[str | None]) -> None:
        """The sockets go to the `nodes` in turn. One with no token is a spectator's."""
        self._places = [(nodes[n % len(nodes)], token) for n, token in enumerate(tokens)]
        self.code = code
        self._sockets: list[Connection] = []
        self._open = AsyncExitStack()
        self._seq = 0

    @property
    def is_playing(self) -> bool:
        return self._sockets[0].view["table"]["status"] == "playing"

    async def connect(self) -> None:
        """Returns when every socket has the latest move."""
        self._sockets = [node.connect(self.code, token) for node, token in self._places]
        async with asyncio.TaskGroup() as opening:
            for socket in self._sockets:
                opening.create_task(self._open.enter_async_context(socket))
        await self._everyone_has(self._seq)

    async def disconnect(self) -> None:
        await self._open.aclose()

    async def deal(self) -> None:
        await self._everyone_has(await self._sockets[0].act({"type": "table.start"}))

    async def move(self, random: Random) -> None:
        """Returns when every socket has it."""
        mover = self._sockets[random.choice(self._sockets[0].view["table"]["waiting"])]
        await self._everyone_has(await mover.act(random_action(mover.offers, random)))

    async def _everyone_has(self, seq: int) -> None:
        self._seq = seq
        for socket in self._sockets:
            await socket.until_seq(seq)


@asynccontextmanager
async def dealt_table(
    nodes: Sequence[Server], game: str, spectators: int = 0
) -> AsyncIterator[ClientTable]:
    code = await nodes[0].create_table(game)
    seats = [await nodes[0].sit(code, f"Seat {seat}") for seat in range(SEATS)]
    table = ClientTable(nodes, code, [*(seat.token for seat in seats), *[None] * spectators])
    try:
        await table.connect()
        await table.deal()
        yield table
    finally:
        await table.disconnect()
