"""Who is connected to a table, on this server and on others. It is no part of the log."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import Any

import orjson

from longtable.clock import now_ms
from longtable.live.fanout.frames import Viewer, presence_frame
from longtable.live.fanout.outbox import Outbox
from longtable.store import Store, StoreUnavailable

_BATCH_SECONDS = 0.25
"""Changes are batched for this long, or n spectators arriving together would cost n² frames."""
_SECONDS_WITHOUT_THE_STORE = 0.5

_Occupancy = tuple[int, list[int]]
"""How many are watching, and which players are connected."""
_NOBODY: _Occupancy = (0, [])
_NO_REPORT = (_NOBODY, None)
_NONE_ELSEWHERE = (frozenset[int](), 0)


class Presence:
    def __init__(self, store: Store, code: str) -> None:
        self._store = store
        self._code = code
        self.on_change: Callable[[], object] | None = None
        self.on_attachments: Callable[[list[dict[str, Any]]], object] | None = None
        """Is given what the other servers have attached to their reports."""
        self._attachment: dict[str, Any] | None = None
        self.connected: frozenset[int] = frozenset()
        self._here = Counter[Viewer]()
        self._elsewhere: tuple[frozenset[int], int] = _NONE_ELSEWHERE
        self._loaded_at = now_ms()
        self._left_at: dict[int, int] = {}
        self._listeners: dict[Outbox, _Occupancy] = {}
        """Sockets that asked about presence, with what each was last sent."""
        self._published: tuple[_Occupancy, dict[str, Any] | None] = _NO_REPORT
        self._must_read = self._must_send = self._stopped = False
        self._task: asyncio.Task[None] | None = None

    def count(self, viewer: Viewer, change: int) -> None:
        self._here[viewer] += change
        self._recount()

    def attach(self, attachment: dict[str, Any] | None) -> None:
        """Pass this to the other servers with our report, in place of the last one."""
        if attachment != self._attachment:
            self._attachment, self._must_send = attachment, True
            self._work_soon()

    def inform(self, outbox: Outbox) -> None:
        """Tell this socket who is here, now and whenever that changes."""
        self._listeners[outbox] = occupancy = self._occupancy()
        outbox.send(presence_frame(*occupancy))

    def forget(self, outbox: Outbox) -> None:
        self._listeners.pop(outbox, None)

    def away_since(self, player: int) -> int | None:
        """When this server last saw them connected. None while they are."""
        return None if player in self.connected else self._left_at.get(player, self._loaded_at)

    def changed_elsewhere(self) -> None:
        self._must_read = True
        self._work_soon()

    async def read_other_servers(self) -> None:
        entries = [
            orjson.loads(entry) for entry in await self._store.presence.elsewhere(self._code)
        ]
        attachments = [entry["attachment"] for entry in entries if entry.get("attachment")]
        if attachments and self.on_attachments:
            self.on_attachments(attachments)
        players = frozenset(player for entry in entries for player in entry["connected"])
        elsewhere = (players, sum(entry["watching"] for entry in entries))
        if elsewhere != self._elsewhere:
            self._elsewhere = elsewhere
            self._recount()

    def stop(self) -> None:
        """The table is leaving memory, so this server has nobody at it."""
        self._stopped = True
        self.on_change = self.on_attachments = None
        if self._task:
            self._task.cancel()
        # Removed at once: a later removal could erase the entry of the same table, reloaded.
        if self._published != _NO_REPORT:
            self._task = asyncio.create_task(self._store.presence.announce(self._code, None))

    def _players_here(self) -> list[int]:
        return sorted(player for player, count in self._here.items() if player and count > 0)

    def _recount(self) -> None:
        connected = self._elsewhere[0].union(self._players_here())
        self._must_send = True
        self._work_soon()
        if connected != self.connected:
            self._left_at |= dict.fromkeys(self.connected - connected, now_ms())
            self.connected = connected
            if self.on_change:
                self.on_change()

    def _occupancy(self) -> _Occupancy:
        return self._here[None] + self._elsewhere[1], sorted(self.connected)

    def _work_soon(self) -> None:
        if not (self._task or self._stopped):
            self._task = asyncio.create_task(self._work())

    async def _work(self) -> None:
        try:
            while self._must_read or self._must_send:
                if self._must_read:
                    self._must_read = False
                    try:
                        await self.read_other_servers()
                    except StoreUnavailable:
                        self._must_read = True
                        await asyncio.sleep(_SECONDS_WITHOUT_THE_STORE)
                if self._must_send:
                    self._must_send = False
                    await self._send()
                    await asyncio.sleep(_BATCH_SECONDS)
        finally:
            self._task = None

    async def _send(self) -> None:
        occupancy = self._occupancy()
        frame = presence_frame(*occupancy)
        for outbox, sent in self._listeners.items():
            if sent != occupancy:
                self._listeners[outbox] = occupancy
                outbox.send(frame)
        watching, players = max(0, self._here[None]), self._players_here()
        here = (watching, players), self._attachment
        if here != self._published:
            self._published = here
            report = {"connected": players, "watching": watching, "attachment": self._attachment}
            # Copied, as the store keeps it in memory and orjson's result has 4 kB of spare room.
            entry = bytes(memoryview(orjson.dumps(report)))
            await self._store.presence.announce(self._code, None if here == _NO_REPORT else entry)
