"""Secrets, declared in the state so that the engine can check that no view leaks them."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, Generic, Self, TypeVar

from longtable.engine.chance import Chance
from longtable.engine.data.memo import Memo
from longtable.engine.secrets.clues import Clues, clue_about, lookalikes, reaching, with_clue
from longtable.engine.secrets.matching import deal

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
        self._require(cards)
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

    def reveal(
        self,
        part: Callable[[str], Hashable],
        among: Iterable[str],
        *,
        only: Iterable[str] | None = None,
        to: Iterable[int] | None = None,
    ) -> "Pile":
        """The pile once everyone, or the seats in `to`, know `part(card)` for each of its cards.

        `among` is every card that could be here, and `only` limits it to some of the pile's cards.
        What is known of a card lasts until it leaves the pile, or the pile is shuffled.
        """
        chosen = self.cards if only is None else tuple(only)
        self._require(chosen)
        clue = clue_about(part, among, to)
        clues = (
            with_clue(own, clue, card) if card in chosen else own
            for card, own in zip(self.cards, clues_by_place(self), strict=True)
        )
        return PileWithClues(self.kind, self.cards, self.seen_by, tuple(clues))

    def possible(self, among: Sequence[str], seat: int | None = None) -> list[tuple[str, ...]]:
        """For each card, those of `among` that fit what was revealed to everyone or to `seat`."""
        return [
            lookalikes(card, reaching(own, seat), among)
            for card, own in zip(self.cards, clues_by_place(self), strict=True)
        ]

    def dealt_as(self, cards: Iterable[str]) -> Self:
        """For the engine: as many other cards, with whatever is known of each place."""
        return self.holding(cards)

    def _require(self, cards: Iterable[str]) -> None:
        if missing := [card for card in cards if card not in self.cards]:
            raise ValueError(f"this {self.kind} pile does not hold {missing}")


@dataclass(frozen=True, slots=True)
class PileWithClues(Pile):
    """What `Pile.reveal` returns. A class of its own, so that other piles store nothing more."""

    clues: tuple[Clues, ...] = ()
    """For each of `cards`."""

    def __post_init__(self) -> None:
        if len(self.clues) != len(self.cards):
            raise ValueError("change the cards of a partly revealed pile with its own methods")

    def holding(self, cards: Iterable[str]) -> Self:
        cards, known = tuple(cards), dict(zip(self.cards, self.clues, strict=True))
        return self._with(cards, tuple(known.get(card, ()) for card in cards))

    # These two go by place: undo takes any look at a card, even its hash, for a use of the secret.
    def take(self, count: int) -> tuple[tuple[str, ...], Self]:
        return self.cards[:count], self._with(self.cards[count:], self.clues[count:])

    def plus(self, *cards: str) -> Self:
        return self._with(self.cards + cards, self.clues + ((),) * len(cards))

    def shuffled(self, chance: Chance) -> Self:
        return self._without_clues(chance.shuffled(self.cards))

    def with_shuffled_in(self, cards: Iterable[str], chance: Chance) -> Self:
        return self._without_clues(
            Pile(self.kind, self.cards).with_shuffled_in(cards, chance).cards
        )

    def face_up(self) -> Self:
        return replace(self, seen_by=None)

    def dealt_as(self, cards: Iterable[str]) -> Self:
        return self._with(tuple(cards), self.clues)

    def _with(self, cards: tuple[str, ...], clues: tuple[Clues, ...]) -> Self:
        return type(self)(self.kind, cards, self.seen_by, clues)

    def _without_clues(self, cards: tuple[str, ...]) -> Self:
        return self._with(cards, ((),) * len(cards))


def clues_by_place(pile: Pile) -> tuple[Clues, ...]:
    return pile.clues if isinstance(pile, PileWithClues) else ((),) * len(pile)


@dataclass(frozen=True, slots=True)
class Secret(Generic[T]):
    """A value that only `seen_by` know. To anyone else it could be any of `among`."""

    value: T
    among: tuple[T, ...]
    seen_by: tuple[int, ...] = ()

    def reveal(
        self, part: Callable[[T], Hashable], *, to: Iterable[int] | None = None
    ) -> "Secret[T]":
        """The secret once everyone, or the seats in `to`, know `part(value)`."""
        clues = with_clue(clues_of(self), clue_about(part, self.among, to), self.value)
        return SecretWithClues(self.value, self.among, self.seen_by, clues)

    def possible(self, seat: int | None = None) -> tuple[T, ...]:
        """Those of `among` that fit what was revealed to everyone or to `seat`."""
        clues = clues_of(self)
        return lookalikes(self.value, reaching(clues, seat), self.among) if clues else self.among


@dataclass(frozen=True, slots=True)
class SecretWithClues(Secret[T]):
    """What `Secret.reveal` returns."""

    clues: Clues = ()


def clues_of(secret: Secret[Any]) -> Clues:
    return secret.clues if isinstance(secret, SecretWithClues) else ()


Hidden = Pile | Secret[Any]

_LEAVES = (str, int, bool, float, type(None))


def redrawn(secret: Hidden, chance: Chance) -> Hidden:
    """The pile shuffled, or the value drawn again, within what anyone has been told of it."""
    if isinstance(secret, PileWithClues):
        places = zip(secret.cards, secret.clues, strict=True)
        allowed = [lookalikes(card, own, secret.cards) if own else None for card, own in places]
        return secret.dealt_as(deal(secret.cards, allowed, chance))
    if isinstance(secret, Pile):
        return secret.shuffled(chance)
    return replace(
        secret, value=chance.pick(lookalikes(secret.value, clues_of(secret), secret.among))
    )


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
