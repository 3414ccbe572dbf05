"""Sending patches to spectators: after the players, and a limited number at a time."""

import asyncio
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.patches import spectators_patch
from longtable.table.views.builder import Views
from longtable.table_log import table_logger

logger = table_logger(__name__)

FEW = 8
"""With this few spectators, send at once: queueing them would cost more."""
SENDS_A_TURN = 128
"""The most patches that a server sends to spectators in one turn of the event loop."""


@dataclass(slots=True)
class _Lagging:
    """Spectators who were last sent the same views, and wait for a patch to the latest."""

    outboxes: set[Outbox]
    seen: Views
    latest: Views
    patch: bytes | None
    """None once a further record has outdated it."""


class Spectators:
    """One table's spectators. Whoever falls several records behind gets one merged patch."""

    __slots__ = ("_broadcaster", "_lagging", "_up_to_date", "size")

    def __init__(self, broadcaster: "SpectatorBroadcaster") -> None:
        self._broadcaster = broadcaster
        self._up_to_date: set[Outbox] = set()
        self._lagging: list[_Lagging] = []
        self.size = 0

    def __iter__(self) -> Iterator[Outbox]:
        return chain(self._up_to_date, *(group.outboxes for group in self._lagging))

    def add(self, outbox: Outbox) -> None:
        """Add a socket that has just been sent the latest state."""
        self._up_to_date.add(outbox)
        self.size += 1

    def discard(self, outbox: Outbox) -> None:
        for outboxes in (self._up_to_date, *(group.outboxes for group in self._lagging)):
            if outbox in outboxes:
                outboxes.remove(outbox)
                self.size -= 1

    def lagging_seq(self, outbox: Outbox) -> int | None:
        for group in self._lagging:
            if outbox in group.outboxes:
                return group.seen.table.shown_seq
        return None

    def send(self, before: Views, after: Views, patch: bytes) -> None:
        for group in self._lagging:
            group.latest, group.patch = after, None
        if len(self._up_to_date) <= FEW and not self._lagging:
            for outbox in self._up_to_date:
                outbox.send(patch)
        elif self._up_to_date:
            self._lagging.append(_Lagging(self._up_to_date, before, after, patch))
            self._up_to_date = set()
            self._broadcaster.enqueue(self)

    def send_afresh(self, state: bytes) -> None:
        self._up_to_date, self._lagging = set(self), []
        for outbox in self._up_to_date:
            outbox.send(state)

    def send_some(self, most: int) -> tuple[int, bool]:
        """Serve those who have waited longest. Returns how many, and whether any still wait."""
        if not self._lagging:
            return 0, False
        group = self._lagging[0]
        patch = group.patch = group.patch or _merged_patch(group)
        served = [group.outboxes.pop() for _ in range(min(most, len(group.outboxes)))]
        for outbox in served:
            if patch:
                outbox.send(patch)
            else:
                outbox.close(Close.TRY_AGAIN)
        self._up_to_date.update(served)
        if not group.outboxes:
            del self._lagging[0]
        return len(served), bool(self._lagging)


def _merged_patch(group: _Lagging) -> bytes | None:
    """None if it cannot be made: raising would stop the broadcaster for every other table too."""
    try:
        return spectators_patch(group.seen, group.latest)
    except Exception:
        logger.exception("Table %s cannot merge patches.", group.latest.table.created.code)
        return None


class SpectatorBroadcaster:
    """Serves the spectators of all a server's tables in rotation. However many there are, a
    player's command waits behind only `SENDS_A_TURN` sends."""

    def __init__(self) -> None:
        self._rotation: deque[Spectators] = deque()
        self._enqueued: set[Spectators] = set()

    def enqueue(self, spectators: Spectators) -> None:
        if spectators not in self._enqueued:
            if not self._enqueued:
                asyncio.get_running_loop().call_soon(self._serve)
            self._enqueued.add(spectators)
            self._rotation.append(spectators)

    def _serve(self) -> None:
        sends = SENDS_A_TURN
        while self._rotation and sends > 0:
            spectators = self._rotation.popleft()
            served, more = spectators.send_some(sends)
            sends -= served
            if more:
                self._rotation.append(spectators)
            else:
                self._enqueued.remove(spectators)
        if self._rotation:
            asyncio.get_running_loop().call_soon(self._serve)
