"""Refusing new tables while the store is nearly full, so that games in progress can finish."""

import logging
import time
from contextlib import suppress
from math import inf

from longtable.engine import Refusal
from longtable.engine.language.phrases import joined, say
from longtable.store import Space, Store, StoreUnavailable

logger = logging.getLogger(__name__)

RESERVED_SHARE, MOST_RESERVED = 0.1, 256 * 1024 * 1024
"""How much of a disk, or of Redis's memory, is kept for games in progress, whatever the quota."""

_AMPLE_ROOM = 64 * 1024 * 1024
_SECONDS_BETWEEN_MEASURES = 1
"""While there is ample room. With less, the store is measured for every new table."""
_SECONDS_BETWEEN_LOG_LINES = 3600


class Quota:
    def __init__(self, store: Store, most_bytes: float = inf) -> None:
        self.most_bytes = most_bytes
        self.used = 0
        self._store = store
        self._room = inf
        self._is_exhausted = False
        self._measured_at = self._logged_at = -inf

    @property
    def is_full(self) -> bool:
        return self._room <= 0

    async def require(self, size: int = 0) -> None:
        """Refuse unless `size` more bytes of new tables would fit."""
        is_stale = time.monotonic() > self._measured_at + _SECONDS_BETWEEN_MEASURES
        if is_stale or self._room < size + _AMPLE_ROOM:
            await self.measure()
        if self._room <= size:
            if self._is_exhausted:
                raise StoreUnavailable("the store has no room even for games in progress")
            if self.is_full:
                why = say("This server has no room for new tables.")
            else:
                why = say("This server has no room for a game of this size.")
            advice = say("Games in progress can go on. Its operator can make room.")
            raise Refusal("store_full", joined([why, advice]))

    async def measure(self) -> None:
        """If the store cannot say, the last figures stand: a write will find out the rest."""
        with suppress(StoreUnavailable):
            self._note(await self._store.space())
        self._measured_at = time.monotonic()

    def _note(self, spaces: list[Space]) -> None:
        was_full, now = self.is_full, time.monotonic()
        self.used = sum(space.used for space in spaces)
        spare = min(s.free - min(RESERVED_SHARE * s.capacity, MOST_RESERVED) for s in spaces)
        self._is_exhausted = all(space.free <= 0 for space in spaces)
        self._room = min(self.most_bytes - self.used, spare)
        # A store at its limit goes in and out of being full, which is not news each time.
        if self.is_full and not was_full and now > self._logged_at + _SECONDS_BETWEEN_LOG_LINES:
            self._logged_at = now
            logger.warning(
                "New tables are refused, as the store holds %.1f MB and %s. Make more room, or"
                " delete old tables with --keep-finished and --keep-abandoned.",
                self.used / 1e6,
                "its disk or memory is nearly full" if spare <= 0 else "has reached --max-store",
            )
