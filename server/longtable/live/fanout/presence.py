"""Who is connected to a table, on this server and on others. It is no part of the log."""

import asyncio
from collections import Counter
from collections.abc import Callable

import orjson

from longtable.clock import now_ms
from longtable.live.fanout.frames import Viewer, presence_frame
from longtable.live.fanout.outbox import Outbox
from longtable.store import Store, StoreUnavailable

_GATHER_SECONDS = 0.25
"""Changes are gathered for this long, or a crowd arriving would cost a frame for each pair."""
_SECONDS_WITHOUT_THE_STORE = 0.5

_Company = tuple[int, list[int]]
"""How many are watching, and which players are connected."""
_NOBODY: _Company = (0, [])
_NONE_ELSEWHERE = (frozenset[int](), 0)


class Presence:
    def __init__(self, store: Store, code: str, on_change: Callable[[], object]) -> None:
        self._store = store
        self._code = code
        self._on_change = on_change
        self.connected: frozenset[int] = frozenset()
        self._here = Counter[Viewer]()
        self._elsewhere: tuple[frozenset[int], int] = _NONE_ELSEWHERE
        self._opened_at = now_ms()
        self._left_at: dict[int, int] = {}
        self._curious: dict[Outbox, _Company] = {}
        """Sockets that asked about presence, with what each last heard."""
        self._published: _Company = _NOBODY
        self._must_read = self._must_tell = self._stopped = False
        self._task: asyncio.Task[None] | None = None

    def count(self, viewer: Viewer, change: int) -> None:
        self._here[viewer] += change
        self._recount()

    def inform(self, outbox: Outbox) -> None:
        """Tell this socket who is here, now and whenever that changes."""
        self._curious[outbox] = company = self._company()
        outbox.send(presence_frame(*company))

    def forget(self, outbox: Outbox) -> None:
        self._curious.pop(outbox, None)

    def away_since(self, player: int) -> int | None:
        """As far as this server has seen. None while they are connected."""
        return None if player in self.connected else self._left_at.get(player, self._opened_at)

    def changed_elsewhere(self) -> None:
        self._must_read = True
        self._work_soon()

    async def read_elsewhere(self) -> None:
        words = [orjson.loads(word) for word in await self._store.presence.elsewhere(self._code)]
        players = frozenset(player for word in words for player in word["connected"])
        elsewhere = (players, sum(word["watching"] for word in words))
        if elsewhere != self._elsewhere:
            self._elsewhere = elsewhere
            self._recount()

    def stop(self) -> None:
        """The table is leaving memory, so this server has nobody at it."""
        self._stopped = True
        if self._task:
            self._task.cancel()
        # At once, so that it cannot land on the word of the same table loaded again.
        if self._published != _NOBODY:
            self._task = asyncio.create_task(self._store.presence.announce(self._code, None))

    def _players_here(self) -> list[int]:
        return sorted(player for player, count in self._here.items() if player and count > 0)

    def _recount(self) -> None:
        connected = self._elsewhere[0].union(self._players_here())
        self._must_tell = True
        self._work_soon()
        if connected != self.connected:
            self._left_at |= dict.fromkeys(self.connected - connected, now_ms())
            self.connected = connected
            self._on_change()

    def _company(self) -> _Company:
        return self._here[None] + self._elsewhere[1], sorted(self.connected)

    def _work_soon(self) -> None:
        if not (self._task or self._stopped):
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        try:
            while self._must_read or self._must_tell:
                if self._must_read:
                    self._must_read = False
                    try:
                        await self.read_elsewhere()
                    except StoreUnavailable:
                        self._must_read = True
                        await asyncio.sleep(_SECONDS_WITHOUT_THE_STORE)
                if self._must_tell:
                    self._must_tell = False
                    await self._tell()
                    await asyncio.sleep(_GATHER_SECONDS)
        finally:
            self._task = None

    async def _tell(self) -> None:
        company = self._company()
        frame = presence_frame(*company)
        for outbox, heard in self._curious.items():
            if heard != company:
                self._curious[outbox] = company
                outbox.send(frame)
        here = watching, players = max(0, self._here[None]), self._players_here()
        if here != self._published:
            self._published = here
            # The store keeps it, and what orjson returns has 4 kB of room behind it.
            word = bytes(memoryview(orjson.dumps({"connected": players, "watching": watching})))
            await self._store.presence.announce(self._code, None if here == _NOBODY else word)
