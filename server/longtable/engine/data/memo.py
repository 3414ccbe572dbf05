"""A cache that belongs to one table, so that busy tables cannot evict each other's results."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

Read = tuple[Callable[[Any], Any], int | str | None, Any]
"""How to read a part of a state, the key of the item that was picked if any, and what that gave."""


class Memo:
    """Holds the latest results of `tracked` functions and `keep`. Each state passes it on.

    A game that needs the speed gives its state a field `memo: Memo = field(default_factory=Memo)`.
    It is no part of the game: all memos are equal, and a snapshot holds an empty one.
    """

    __slots__ = ("_kept", "results")

    def __init__(self) -> None:
        self.results: dict[Hashable, tuple[list[Read], Any]] = {}
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def keep(self, slot: Hashable, basis: object, make: Callable[[], T]) -> T:
        """Calls `make`, unless `basis` equals last time's: then the same object is returned.

        `basis` must cover all that `make` reads and that can change in a game, which `tracked`
        works out by itself. No slot is ever emptied, so a game must use a bounded number.
        """
        kept = self._kept.get(slot)
        if kept is None or kept[0] != basis:
            kept = self._kept[slot] = basis, make()
        result: T = kept[1]
        return result

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Memo)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return "Memo()"
