"""Part of a secret that has been revealed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Clue:
    """`seen_by` (None: everyone) know which of `groups` a card or value is in.

    It holds the question and not the answer, which is read from the secret itself. So a clue is
    never false, and stays true when the secret is dealt again for somebody who did not see it.
    """

    groups: tuple[tuple[Any, ...], ...]
    seen_by: tuple[int, ...] | None

    def reaches(self, viewer: int | None) -> bool:
        return self.seen_by is None or viewer in self.seen_by

    def group_of(self, item: object) -> tuple[Any, ...]:
        for group in self.groups:
            if item in group:
                return group
        raise ValueError(f"{item!r} is not among the cards or values that it was said to be")


Clues = tuple[Clue, ...]


def clue_about(part: Callable[[T], Hashable], among: Iterable[T], to: Iterable[int] | None) -> Clue:
    groups: dict[Hashable, list[T]] = {}
    for item in among:
        groups.setdefault(part(item), []).append(item)
    return Clue(tuple(map(tuple, groups.values())), None if to is None else tuple(sorted(set(to))))


def with_clue(clues: Clues, clue: Clue, item: object) -> Clues:
    """Raises `ValueError` if `item` is in none of the clue's groups."""
    clue.group_of(item)
    return clues if clue in clues else (*clues, clue)


def reaching(clues: Clues, viewer: int | None) -> Clues:
    return tuple(clue for clue in clues if clue.reaches(viewer))


def lookalikes(item: T, clues: Clues, among: Sequence[T]) -> tuple[T, ...]:
    """Those of `among` that `clues` do not tell from `item`, in the same order."""
    for clue in clues:
        group = clue.group_of(item)
        among = [other for other in among if other in group]
    return tuple(among)
