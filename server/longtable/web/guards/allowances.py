"""Counting what each address uses, in bounded memory."""

from collections import Counter, OrderedDict
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Network, ip_address
from math import ceil
from typing import TypeVar

from starlette.requests import HTTPConnection

from longtable.engine import Refusal
from longtable.engine.language.phrases import joined, say
from longtable.live.limits import TokenBucket
from longtable.web.limits import AddressLimits, Rate

K = TypeVar("K")
V = TypeVar("V")

MOST_REMEMBERED = 20_000

_WHEN_USED_UP = {
    "requests": say("Too many requests have come from your network."),
    "tables": say("Your network has made too many tables."),
    "copies": say("Your network has copied too many games."),
    "claims": say("Your network has asked for too many seats."),
    "wrong_codes": say("Too many wrong table codes have come from your network."),
    "wrong_passwords": say("Too many wrong passwords have come from your network."),
    "profiles": say("Your network has made too many profiles."),
    "wrong_secrets": say("Too many wrong tokens, links or phrases have come from your network."),
    "club_changes": say("Your network has made too many changes to clubs."),
    "work_seconds": say("Your network has asked for too many replays."),
    "hints": say("Your network has asked for too many hints."),
    "seat_hints": say("You have asked for too many hints."),
    "review_seconds": say("Your network has asked for too many reviews."),
}


class OverLimit(Refusal):
    """A refusal that is worth retrying after `seconds`. `limit` names it in metrics and logs."""

    def __init__(self, limit: str, message: str, seconds: float = 5, code: str = "rate_limited"):
        self.limit, self.seconds = limit, max(1, ceil(seconds))
        wait = say(
            "Try again in {count, plural, one {a second} other {{seconds} seconds}}.",
            count=self.seconds,
            seconds=str(self.seconds),
        )
        super().__init__(code, joined([message, wait]))


def overloaded(limit: str) -> OverLimit:
    return OverLimit(limit, say("The server is too busy just now."), code="overloaded")


@lru_cache(maxsize=4096)
def address_of(host: str) -> str:
    """The address that limits count against. An IPv6 subscriber has a whole /64."""
    with suppress(ValueError):
        address = ip_address(host)
        if isinstance(address, IPv4Address):
            return str(address)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return "unknown"


def client_address(connection: HTTPConnection) -> str:
    return address_of(connection.client.host if connection.client else "")


class Recent(OrderedDict[K, V]):
    """A mapping that forgets whatever was set longest ago."""

    def __init__(self, most: int = MOST_REMEMBERED) -> None:
        super().__init__()
        self._most = most

    def set(self, key: K, value: V) -> None:
        self[key] = value
        self.move_to_end(key)
        if len(self) > self._most:
            self.popitem(last=False)


class Allowance:
    """A token bucket for each address, filled at the rate that `limit` names in `limits`."""

    def __init__(self, limits: AddressLimits, limit: str) -> None:
        self._limit, self._message = limit, _WHEN_USED_UP[limit]
        self._rate: Rate = getattr(limits, limit)
        self._buckets: Recent[str, TokenBucket] = Recent()

    def require(self, address: str) -> None:
        """Raise unless the address has at least one token left."""
        if (bucket := self._buckets.get(address)) and (seconds := bucket.seconds_to_wait()):
            raise OverLimit(self._limit, self._message, seconds)

    def charge(self, address: str, amount: float) -> None:
        rate = self._rate
        bucket = self._buckets.get(address) or TokenBucket(rate.a_minute / 60, rate.at_once)
        bucket.charge(amount)
        self._buckets.set(address, bucket)

    def take(self, address: str) -> None:
        self.require(address)
        self.charge(address, 1)


class OpenCounts:
    """How many of something each address has open. One that has none takes no memory."""

    def __init__(self) -> None:
        self.total = 0
        self._counts: Counter[str] = Counter()

    def by(self, address: str) -> int:
        return self._counts[address]

    def add(self, address: str, count: int = 1) -> None:
        self.total += count
        self._counts[address] += count

    def remove(self, address: str, count: int = 1) -> None:
        self.total -= count
        self._counts[address] -= count
        if not self._counts[address]:
            del self._counts[address]
