"""Tables on a real server, played through the Python client."""

import json
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field
from random import Random

from websockets.asyncio.client import connect

from longtable_client import random_action


@dataclass
class Party:
    code: str
    seats: list
    players: list = field(default_factory=list)
    frames: list = field(default_factory=list)
    """Each player's frames, as received."""
    random: Random = field(default_factory=lambda: Random(1))

    @property
    def table(self):
        return self.players[0].view["table"]

    async def act(self, seat, action=None, **details):
        """Make a move, random unless given, and wait until everyone has seen it."""
        player = self.players[seat]
        seq = await player.act(action or random_action(player.offers, self.random), **details)
        await self.all_reach(seq)
        return seq

    async def all_reach(self, seq):
        for player in self.players:
            await player.until_seq(seq)

    async def play_until(self, done):
        while not done(self.players[0].view):
            await self.act(self.random.choice(self.table["waiting"]))

    async def finish(self):
        await self.play_until(lambda view: view["table"]["status"] == "finished")


@asynccontextmanager
async def party(servers, game="wager", size=3, options=None, *, seed=None, start=True):
    """Seated and connected players. With several `servers`, they take one each in turn."""
    servers = servers if isinstance(servers, list) else [servers]
    code = await servers[0].create_table(game, options, seed=seed)
    hosts = [servers[seat % len(servers)] for seat in range(size)]
    group = Party(code, [await host.sit(code, f"Seat {n}") for n, host in enumerate(hosts)])
    async with AsyncExitStack() as stack:
        for host, seat in zip(hosts, group.seats, strict=True):
            group.frames.append([])
            connection = host.connect(code, seat.token, on_frame=group.frames[-1].append)
            group.players.append(await stack.enter_async_context(connection))
        if start:
            await group.act(0, {"type": "table.start"})
        yield group


class RawSocket:
    """A socket with no client behind it, for sending what a client would not."""

    def __init__(self, socket):
        self.socket = socket

    async def send(self, frame):
        await self.socket.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    async def receive(self):
        return json.loads(await self.socket.recv())

    async def ask(self, frame):
        await self.send(frame)
        return await self.receive()


@asynccontextmanager
async def raw_socket(node, code):
    async with connect(f"ws://127.0.0.1:{node.port}/ws/{code}", max_size=None) as socket:
        yield RawSocket(socket)
