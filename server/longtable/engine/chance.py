"""Random draws that replay the same under any Python, and that anyone can check from the seed."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence
from typing import TypeVar

import orjson

T = TypeVar("T")

_SPAN = 1 << 64


def hash_seed(seed: str) -> str:
    """The hash that is published when a table is made, so the seed cannot be swapped later."""
    return hashlib.sha256(seed.encode()).hexdigest()


def derive_key(*parts: str) -> str:
    """The key of one stream of draws.

    The parts are hashed as a JSON array, so that ("ab", "c") and ("a", "bc") give different keys.
    """
    return hashlib.sha256(orjson.dumps(parts)).hexdigest()


class Chance:
    """Draw number `n` is the first eight bytes of HMAC-SHA256(key, n in decimal)."""

    def __init__(self, key: str, draws: int = 0) -> None:
        self._key = key.encode()
        self.draws = draws

    def below(self, bound: int) -> int:
        """An integer from 0 to `bound` - 1, each as likely."""
        if not 0 < bound <= _SPAN:
            raise ValueError(f"cannot draw a number below {bound}")
        # Draws past the last whole multiple of `bound` would favour small results.
        limit = _SPAN - _SPAN % bound
        while True:
            draw = int.from_bytes(hmac.digest(self._key, b"%d" % self.draws, "sha256")[:8])
            self.draws += 1
            if draw < limit:
                return draw % bound

    def between(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def new_key(self) -> str:
        """The key of another stream of draws."""
        return f"{self.below(_SPAN):016x}"

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> tuple[T, ...]:
        """Fisher–Yates, from the last place down."""
        order = list(items)
        for place in range(len(order) - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return tuple(order)
