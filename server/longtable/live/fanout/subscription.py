"""One socket's subscription to a table."""

import time

from longtable.live.fanout.outbox import Outbox
from longtable.live.table import LiveTable
from longtable.live.timers import Timer, soon_after
from longtable.table.state import Player

QUIET_SECONDS: float = 8
"""A page that sends nothing for this long counts as away: a sleeping phone may keep its socket."""


class Subscription:
    """The socket gets the table's frames, and counts as connected, until `end` is called.

    With `presence`, it also gets presence frames, and `heard` must be called for each message.
    """

    __slots__ = ("_counted", "_heard_at", "_outbox", "_timer", "presence", "table", "viewer")

    def __init__(
        self,
        table: LiveTable,
        player: Player | None,
        outbox: Outbox,
        since: int,
        presence: bool,
        is_brief: bool = False,
    ) -> None:
        table.admit(outbox, player, since, is_brief)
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
        self.table.audience.forget(self._outbox)
        self.table.last_used = time.monotonic()
        if self._counted:
            self.table.presence.count(self.viewer, -1)

    def heard(self) -> None:
        self._heard_at = time.monotonic()
        if not self._counted:
            self._counted = True
            self.table.presence.count(self.viewer, +1)
            if self.presence:
                self._check_for_silence()

    def _check_for_silence(self) -> None:
        left = self._heard_at + QUIET_SECONDS - time.monotonic()
        if left > 0:
            self._timer = soon_after(left, self._check_for_silence)
        else:
            self._counted = False
            self.table.presence.count(self.viewer, -1)
