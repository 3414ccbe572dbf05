"""Thousands of tables repeating recorded games, and how long their moves take to arrive."""

import asyncio
import gc
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from random import Random
from typing import Self

from loadtests.support.recordings import Recording
from loadtests.support.report import listed
from loadtests.support.tables import SEATS
from loadtests.support.wire import Socket, http

PATIENCE_SECONDS = 120

_AT_ONCE = 32
_BEAT_SECONDS = 4
"""How often the web client pings."""


@dataclass(slots=True)
class Tally:
    """Latencies are in milliseconds, from when each move was due."""

    seated: list[float] = field(default_factory=list)
    """Until the table's last player had it."""
    everyone: list[float] = field(default_factory=list)
    """Until its last socket had it, spectators included."""
    lag: list[float] = field(default_factory=list)
    """How late the driver itself sent it. This is part of the other two."""
    troubles: Counter[str] = field(default_factory=Counter)

    @property
    def errors(self) -> str:
        return listed(self.troubles)


@dataclass(slots=True)
class _Delivery:
    due: float
    tally: Tally
    mover: Socket
    players: set[Socket]
    everyone: set[Socket]
    seen: asyncio.Event = field(default_factory=asyncio.Event)


class Fleet:
    """Set `tally` to a new one to begin a new measurement."""

    def __init__(self, port: int, *, as_browsers: bool = False) -> None:
        """Browsers greet and ping as the web client does."""
        self.port = port
        self.tables: list[Table] = []
        self.tally = Tally()
        self.stop_at = math.inf
        self.greeting: dict[str, object] = {"t": "hello"}
        self._beating: asyncio.Task[None] | None = None
        if as_browsers:
            self.greeting |= dict.fromkeys(("presence", "talk", "audience", "brief"), True)
            self._beating = asyncio.create_task(self._beat())

    def __enter__(self) -> Self:
        # The driver's own collections would be counted as the server's latency.
        gc.disable()
        return self

    def __exit__(self, *_: object) -> None:
        if self._beating:
            self._beating.cancel()
        self.cut()
        gc.enable()

    @property
    def sockets(self) -> list[Socket]:
        return [socket for table in self.tables for socket in table.sockets]

    def cut(self) -> None:
        for socket in self.sockets:
            socket.cut()

    def note(self, trouble: str) -> None:
        self.tally.troubles[trouble] += 1

    async def seat(self, recording: Recording) -> "Table":
        """A table whose players are connected. Raises `Refused` if the server will not make it."""
        async with http(self.port) as post:
            made = await post("/api/tables", {"game": recording.game, "seed": recording.seed})
            path = f"/api/tables/{made['code']}/seats"
            seats = [await post(path, {"name": f"Seat {seat}"}) for seat in range(SEATS)]
        table = Table(self, made["code"], recording, [seat["token"] for seat in seats])
        self.tables.append(table)
        for socket in table.sockets:
            socket.open()
        await all_current(table.sockets)
        return table

    @asynccontextmanager
    async def playing(self, interval: float) -> AsyncIterator[None]:
        """Each table moves every `interval` seconds. Leaving waits for every move that fell due."""
        random, now, self.stop_at = Random(0), time.monotonic(), math.inf
        tables = list(self.tables)
        games = [
            asyncio.create_task(table.play(now + random.uniform(0, interval), interval))
            for table in tables
        ]
        try:
            yield
            self.stop_at = time.monotonic()
            with suppress(TimeoutError):
                async with asyncio.timeout(interval + PATIENCE_SECONDS):
                    await asyncio.gather(*games)
                    for table in tables:
                        await table.settled.wait()
        finally:
            for game in games:
                game.cancel()
        for table in tables:
            table.give_up()

    async def _beat(self) -> None:
        slices = 100
        while True:
            sockets = self.sockets
            for start in range(slices):
                for socket in sockets[start::slices]:
                    socket.send(b'{"t":"ping"}')
                await asyncio.sleep(_BEAT_SECONDS / slices)


class Table:
    def __init__(self, fleet: Fleet, code: str, recording: Recording, tokens: list[str]) -> None:
        self.code = code
        self.moves_left = len(recording.moves)
        self.settled = asyncio.Event()
        """Set while every socket has every move."""
        self.settled.set()
        self._fleet = fleet
        self._recording = recording
        self._deliveries: dict[int, _Delivery] = {}
        self.sockets = [self._socket({"token": token}) for token in tokens]

    def add_spectator(self) -> Socket:
        """Not yet opened."""
        self.sockets.append(self._socket({}))
        return self.sockets[-1]

    def remove_spectator(self, socket: Socket) -> None:
        """What it has not had counts as arriving now."""
        socket.cut()
        self.sockets.remove(socket)
        self._deliver(socket, list(self._deliveries))

    async def hurry(self, moves: int) -> None:
        """Make each move as soon as the players have the last."""
        for _ in range(moves):
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._move(time.monotonic())

    async def play(self, due: float, interval: float) -> None:
        """A move that is held up by the one before still counts from when it was due."""
        while self.moves_left and due < self._fleet.stop_at:
            if (wait := due - time.monotonic()) > 0:
                await asyncio.sleep(wait)
                if due >= self._fleet.stop_at:
                    return
                self._fleet.tally.lag.append(max(0.0, 1000 * (time.monotonic() - due)))
            # The loop's timers may fire a little early.
            await self._move(min(due, time.monotonic()))
            due += interval

    def give_up(self) -> None:
        """Count what has still not arrived as an error, and as having taken until now."""
        for delivery in self._deliveries.values():
            waited = 1000 * (time.monotonic() - delivery.due)
            delivery.tally.troubles["undelivered"] += 1
            delivery.tally.everyone.append(waited)
            if delivery.players:
                delivery.tally.seated.append(waited)
        self._deliveries.clear()
        self.settled.set()

    async def _move(self, due: float) -> None:
        seat, frame = self._recording.moves[-self.moves_left]
        self.moves_left -= 1
        mover, admitted = self.sockets[seat], {socket for socket in self.sockets if socket.seq}
        delivery = _Delivery(due, self._fleet.tally, mover, set(self.sockets[:SEATS]), admitted)
        self._deliveries[mover.seq + 1] = delivery
        self.settled.clear()
        mover.unanswered = frame
        mover.send(frame)
        await delivery.seen.wait()

    def _socket(self, hello: dict[str, object]) -> Socket:
        url = f"ws://127.0.0.1:{self._fleet.port}/ws/{self.code}"
        return Socket(url, self._fleet.greeting | hello, self._advanced, self._fleet.note)

    def _advanced(self, socket: Socket, before: int) -> None:
        self._deliver(socket, range(before + 1, socket.seq + 1))

    def _deliver(self, socket: Socket, records: Iterable[int]) -> None:
        for seq in records:
            if not (delivery := self._deliveries.get(seq)):
                continue
            took = 1000 * (time.monotonic() - delivery.due)
            if socket is delivery.mover:
                socket.unanswered = None
            if socket in delivery.players:
                delivery.players.remove(socket)
                if not delivery.players:
                    delivery.tally.seated.append(took)
                    delivery.seen.set()
            delivery.everyone.discard(socket)
            if not delivery.everyone:
                delivery.tally.everyone.append(took)
                del self._deliveries[seq]
        if not self._deliveries:
            self.settled.set()


async def all_current(sockets: Iterable[Socket]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        for socket in sockets:
            await socket.current.wait()


async def a_few_at_a_time(count: int, work: Callable[[int], Awaitable[object]]) -> None:
    numbers = iter(range(count))

    async def worker() -> None:
        for number in numbers:
            await work(number)

    await asyncio.gather(*(worker() for _ in range(_AT_ONCE)))


async def fill(fleet: Fleet, recordings: list[Recording], tables: int) -> None:
    """Dealt tables, each with one spectator."""

    async def arrive(number: int) -> None:
        table = await fleet.seat(recordings[number % len(recordings)])
        table.add_spectator().open()
        await all_current(table.sockets)
        await table.hurry(1)

    await a_few_at_a_time(tables, arrive)
