"""Spectators, who are served after the players and a few at a time."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.patches import spectators_patch
from longtable.table.views.builder import Views

logger = logging.getLogger(__name__)

FEW = 8
"""So many cost too little to keep waiting."""
SENDS_A_TURN = 128
"""To all of a server's crowds, in one turn of the event loop."""


@dataclass(slots=True)
class _Behind:
    """Spectators who last saw the same picture."""

    seen: Views
    outboxes: set[Outbox]
    patch: bytes
    patch_leads_to: Views


class Spectators:
    """One table's spectators. Whoever falls several records behind gets one merged patch."""

    __slots__ = ("_behind", "_broadcaster", "_current", "_picture", "size")

    def __init__(self, picture: Views, broadcaster: "SpectatorBroadcaster") -> None:
        self._picture = picture
        self._broadcaster = broadcaster
        self._current: set[Outbox] = set()
        self._behind: list[_Behind] = []
        self.size = 0

    def __iter__(self) -> Iterator[Outbox]:
        return chain(self._current, *(group.outboxes for group in self._behind))

    def add(self, outbox: Outbox) -> None:
        """It has been shown the latest picture."""
        self._current.add(outbox)
        self.size += 1

    def discard(self, outbox: Outbox) -> None:
        for outboxes in (self._current, *(group.outboxes for group in self._behind)):
            if outbox in outboxes:
                outboxes.remove(outbox)
                self.size -= 1

    def seen_by(self, outbox: Outbox) -> Views:
        for group in self._behind:
            if outbox in group.outboxes:
                return group.seen
        return self._picture

    def show(self, picture: Views, patch: bytes) -> None:
        before, self._picture = self._picture, picture
        if len(self._current) <= FEW and not self._behind:
            for outbox in self._current:
                outbox.send(patch)
        elif self._current:
            self._behind.append(_Behind(before, self._current, patch, picture))
            self._current = set()
            self._broadcaster.call_on(self)

    def start_again(self, picture: Views, state: bytes) -> None:
        self._picture, self._current, self._behind = picture, set(self), []
        for outbox in self._current:
            outbox.send(state)

    def serve(self, most: int) -> tuple[int, bool]:
        """Bring some up to date, the longest waiting first: how many, and whether any are left."""
        if not self._behind:
            return 0, False
        group = self._behind[0]
        if group.patch_leads_to is not self._picture:
            self._merge(group)
        served = [group.outboxes.pop() for _ in range(min(most, len(group.outboxes)))]
        for outbox in served:
            outbox.send(group.patch)
        self._current.update(served)
        if not group.outboxes:
            del self._behind[0]
        return len(served), bool(self._behind)

    def _merge(self, group: _Behind) -> None:
        """It never raises, as that would stop the usher for every crowd on the server."""
        group.patch_leads_to = self._picture
        try:
            group.patch = spectators_patch(group.seen, self._picture)
        except Exception:
            logger.exception("Table %s cannot merge patches.", self._picture.table.created.code)
            for outbox in group.outboxes:
                outbox.close(Close.TRY_AGAIN)


class SpectatorBroadcaster:
    """Serves all of a server's crowds in rotation, so that however large they get, a player's
    command waits for only a few sends."""

    def __init__(self) -> None:
        self._waiting: deque[Spectators] = deque()
        self._called: set[Spectators] = set()

    def call_on(self, crowd: Spectators) -> None:
        if crowd not in self._called:
            if not self._called:
                asyncio.get_running_loop().call_soon(self._serve)
            self._called.add(crowd)
            self._waiting.append(crowd)

    def _serve(self) -> None:
        sends = SENDS_A_TURN
        while self._waiting and sends > 0:
            crowd = self._waiting.popleft()
            served, more = crowd.serve(sends)
            sends -= served
            if more:
                self._waiting.append(crowd)
            else:
                self._called.remove(crowd)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._serve)
