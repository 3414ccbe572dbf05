"""Phones that reach a server only through a flaky proxy, and a record of what they sent."""

import json
from collections import Counter
from contextlib import asynccontextmanager

from longtable_client import Server
from tests.support.exports import lines_of
from tests.support.flaky_proxy import FlakyProxy


class Traffic:
    """What one phone's taps came to on the wire."""

    def __init__(self, phone):
        self.phone = phone
        self.moves = {}
        """Each game move, by its command's id, in the order first sent."""
        self.sendings = Counter()
        self.refusals = []
        self.loads = 0
        phone.page.on("websocket", self._listen)
        phone.page.on("load", self._count_load)

    def _listen(self, socket):
        socket.on("framesent", lambda frame: self._sent(json.loads(frame)))
        socket.on("framereceived", lambda frame: self._received(frame))

    def _count_load(self, _):
        self.loads += 1

    def _sent(self, frame):
        if frame["t"] == "act" and not frame["action"]["type"].startswith("table."):
            self.moves[frame["id"]] = frame["action"]
            self.sendings[frame["id"]] += 1

    def _received(self, frame):
        if frame.startswith('{"t":"error"'):
            self.refusals.append(frame)


class FlakyNetwork:
    def __init__(self, server, proxy, new_phone):
        self._server, self.proxy, self._new_phone = server, proxy, new_phone
        self._traffic = []

    async def phone(self, name):
        phone = await self._new_phone(name, self.proxy)
        phone.tolerate("WebSocket connection")
        self._traffic.append(Traffic(phone))
        return phone

    async def moves_applied_once(self, code):
        """Checks the finished game's log against what was tapped. Gives each name's moves."""
        self.proxy.restore()
        async with Server(self._server.url) as api:
            records = lines_of(await api.export(code))
        names = {r["player"]: r["name"] for r in records if r["kind"] == "seated"}
        acted = [r for r in records if r["kind"] == "acted"]
        moves = [r for r in acted if not r["action"]["type"].startswith("table.")]
        for traffic in self._traffic:
            logged = [r for r in moves if names.get(r["player"]) == traffic.phone.name]
            assert [(r["id"], r["action"]) for r in logged] == list(traffic.moves.items())
            assert (traffic.refusals, traffic.loads) == ([], 1)
        assert len(self.proxy.mishaps) == 6, "Each kind of mishap must have come in each direction."
        assert any(max(traffic.sendings.values()) > 1 for traffic in self._traffic)
        return {traffic.phone.name: list(traffic.moves.values()) for traffic in self._traffic}


@asynccontextmanager
async def flaky_network(server, new_phone):
    async with FlakyProxy(server.port) as proxy:
        yield FlakyNetwork(server, proxy, new_phone)
