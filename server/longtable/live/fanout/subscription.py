"""One socket's stay at a table."""

import time

from longtable.live.fanout.outbox import Outbox
from longtable.live.table import LiveTable
from longtable.live.timers import Timer, soon_after
from longtable.table.state import Player

QUIET_SECONDS: float = 8
"""A sleeping phone's browser may keep its socket open, so its page must show that it is awake."""


class Subscription:
    """Shown the table and counted as there until `end`. With `presence`, call `heard` often."""

    __slots__ = ("_counted", "_heard_at", "_outbox", "_timer", "presence", "table", "viewer")

    def __init__(
        self, table: LiveTable, player: Player | None, outbox: Outbox, since: int, presence: bool
    ) -> None:
        table.admit(outbox, player, since)
        self.viewer = player.id if player else None
        self.table = table
        self._outbox = outbox
        self.presence = presence
        self._counted = False
        self._heard_at = 0.0
        self._timer: Timer | None = None
        self.heard()
        if self.presence:
            self.table.presence.inform(self._outbox)

    def end(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.table.subscribers.release(self._outbox)
        self.table.presence.forget(self._outbox)
        self.table.chat.forget(self._outbox)
        self.table.last_used = time.monotonic()
        if self._counted:
            self.table.presence.count(self.viewer, -1)

    def heard(self) -> None:
        self._heard_at = time.monotonic()
        if not self._counted:
            self._counted = True
            self.table.presence.count(self.viewer, +1)
            if self.presence:
                self._listen()

    def _listen(self) -> None:
        left = self._heard_at + QUIET_SECONDS - time.monotonic()
        if left > 0:
            self._timer = soon_after(left, self._listen)
        else:
            self._counted = False
            self.table.presence.count(self.viewer, -1)
