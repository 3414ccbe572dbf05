"""How much one table accepts from its players, each set well above what a real game needs."""

import time
from dataclasses import dataclass
from math import inf

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.table.limits import MOST_RECORDS
from longtable.table.state import Table

Rate = tuple[float, int]
"""Tokens a second, and the size of the first burst."""


@dataclass(frozen=True, slots=True)
class Limits:
    rate_limited: bool = True
    """When this is off, none of the other limits applies."""
    moves: Rate = (50, 1000)
    """For each seat. It is high enough for a program to play a whole game at full speed."""
    controls: Rate = (5, 100)
    chat: Rate = (1, 15)
    """For each seat in each channel, and for each spectator."""
    crowd_chat: Rate = (5, 50)
    """For all of a table's spectators on one server, together."""
    audience: Rate = (1, 10)
    """For each spectator's reactions, and as many votes."""
    frames: Rate = (200, 2000)
    """For each socket, counting frames of any kind."""
    records: int = MOST_RECORDS

    @property
    def most_records(self) -> float:
        return self.records if self.rate_limited else inf

    def is_full(self, table: Table, share: float = 1) -> bool:
        return self.rate_limited and table.seq >= share * self.records


class TokenBucket:
    """Holds `burst` tokens at most, and gains `per_second` of them."""

    __slots__ = ("_burst", "_filled_at", "_per_second", "_tokens")

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._tokens = burst
        self._filled_at = time.monotonic()

    def take(self) -> bool:
        """Take one token, if there is one."""
        if allowed := self._refill() >= 1:
            self._tokens -= 1
        return allowed

    def charge(self, amount: float) -> None:
        """For a cost known only afterwards, so it may run into debt. A negative one refunds."""
        self._tokens = self._refill() - amount

    def seconds_to_wait(self) -> float:
        """Until there is a whole token: 0 if there is one now."""
        return max(0, 1 - self._refill()) / self._per_second

    def _refill(self) -> float:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._filled_at) * self._per_second)
        self._filled_at = now
        return self._tokens


class Allowances:
    """A bucket for each player and kind of command, made when it is first needed."""

    __slots__ = ("_buckets", "_limits")

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._buckets: dict[tuple[int | None, str], TokenBucket] = {}

    def allows(self, player: int | None, kind: str, rate: Rate) -> bool:
        if not self._limits.rate_limited:
            return True
        if (bucket := self._buckets.get((player, kind))) is None:
            bucket = self._buckets[player, kind] = TokenBucket(*rate)
        return bucket.take()


def too_fast() -> Refusal:
    return Refusal("rate_limited", say("That is too fast. Wait a moment and try again."))


def too_long(limits: Limits) -> Refusal:
    return Refusal(
        "table_too_long",
        say(
            "This table has reached its limit of {records, number} records.", records=limits.records
        ),
    )
