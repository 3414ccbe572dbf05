"""Secrets, declared in the state so that the engine can check that no view leaks them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, Generic, Self, TypeVar

from longtable.engine.chance import Chance
from longtable.engine.data.memo import Memo

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pile:
    """Face-down cards, top first: a deck if nobody sees them, a hand if its owner does.

    Each card is a string that names one physical card. To anyone outside `seen_by`, a card here
    could be any other hidden card of the same `kind`. The pile's size is public. `seen_by` is
    None when the pile lies face up, for spectators too.
    """

    kind: str
    cards: tuple[str, ...] = ()
    seen_by: tuple[int, ...] | None = ()

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[str]:
        return iter(self.cards)

    def __contains__(self, card: object) -> bool:
        return card in self.cards

    def holding(self, cards: Iterable[str]) -> Self:
        """The same pile with other cards in it."""
        return type(self)(self.kind, tuple(cards), self.seen_by)

    def take(self, count: int) -> tuple[tuple[str, ...], Self]:
        """The top `count` cards, or all if there are fewer, and the pile that is left."""
        return self.cards[:count], self.holding(self.cards[count:])

    def plus(self, *cards: str) -> Self:
        """The pile with `cards` at the bottom."""
        return self.holding(self.cards + cards)

    def without(self, *cards: str) -> Self:
        if missing := [card for card in cards if card not in self.cards]:
            raise ValueError(f"this {self.kind} pile does not hold {missing}")
        return self.holding(card for card in self.cards if card not in cards)

    def shuffled(self, chance: Chance) -> Self:
        return self.holding(chance.shuffled(self.cards))

    def with_shuffled_in(self, cards: Iterable[str], chance: Chance) -> Self:
        """Each card goes to a random place: as good as a shuffle, if the pile was shuffled."""
        order = list(self.cards)
        for card in cards:
            order.insert(chance.below(len(order) + 1), card)
        return self.holding(order)

    def face_up(self) -> Self:
        return type(self)(self.kind, self.cards, None)


@dataclass(frozen=True, slots=True)
class Secret(Generic[T]):
    """A value that only `seen_by` know. To anyone else it could be any of `among`."""

    value: T
    among: tuple[T, ...]
    seen_by: tuple[int, ...] = ()


Hidden = Pile | Secret[Any]

_LEAVES = (str, int, bool, float, type(None))


def redrawn(secret: Hidden, chance: Chance) -> Hidden:
    """The pile shuffled, or the value drawn again."""
    if isinstance(secret, Pile):
        return secret.shuffled(chance)
    return replace(secret, value=chance.pick(secret.among))


def change_secrets(value: Any, change: Callable[[Hidden], Hidden]) -> Any:
    """`value` with each secret in it changed, sharing the parts that hold none."""
    kind = type(value)
    if kind in _LEAVES:
        return value
    if isinstance(value, Pile | Secret):
        return change(value)
    if kind is tuple or kind is list:
        items = [item if type(item) in _LEAVES else change_secrets(item, change) for item in value]
        same = all(new is old for new, old in zip(items, value, strict=True))
        return value if same else kind(items)
    if kind is dict:
        parts = value
    elif is_dataclass(value):
        parts = {name: getattr(value, name) for name in value.__dataclass_fields__}
    else:
        return value
    changed = {
        name: new
        for name, old in parts.items()
        if type(old) not in _LEAVES and (new := change_secrets(old, change)) is not old
    }
    if not changed:
        return value
    # Reset memos: a value cached from the old secrets would hide a view's dependence on them.
    changed |= {name: Memo() for name, old in parts.items() if type(old) is Memo}
    return {**value, **changed} if kind is dict else replace(value, **changed)
