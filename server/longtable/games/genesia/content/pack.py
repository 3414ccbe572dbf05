"""Reads a pack, checks that it can be played, and indexes it for the rules."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from longtable.engine import BadPack, Content, Mistake, by_id, read_as
from longtable.games.genesia.content import powers
from longtable.games.genesia.content.cards import AGE_NAMES, Card, Objective, Rank
from longtable.games.genesia.content.deeds import Aimed
from longtable.games.genesia.content.maps import Drawing, Map, mistakes_in, peoples_at

MOST_SEATS = 5
CARDS_DEALT = 6
OBJECTIVES_DEALT = 2


@dataclass(frozen=True, slots=True)
class _Listing:
    cards: tuple[Card, ...]
    objectives: tuple[Objective, ...]
    maps: tuple[Drawing, ...]
    ranks: tuple[Rank, ...]


class GenesiaContent(Content):
    """A pack that has been checked to be playable, indexed for the rules."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        listing = read_as(_Listing, data)
        self.cards = by_id(listing.cards)
        self.objectives = by_id(listing.objectives)
        self.ranks = sorted(listing.ranks, key=lambda rank: rank.least)
        if mistakes := [*_mistakes_in_maps(listing.maps), *self._mistakes()]:
            raise BadPack(*mistakes)
        self.maps = {drawing.seats: Map(drawing) for drawing in listing.maps}

    def deck(self, age: int, seats: int) -> tuple[str, ...]:
        """An age's cards. A solo game leaves out those that need a rival."""
        cards = (card for card in self.cards.values() if card.age == age)
        return tuple(card.id for card in cards if seats > 1 or not card.needs_rival)

    def objective_deck(self, seats: int) -> tuple[str, ...]:
        return tuple(o.id for o in self.objectives.values() if seats > 1 or not o.needs_rival)

    def _mistakes(self) -> Iterable[str]:
        # A table of one leaves some cards out, so it may run short where a full one does not.
        for seats in (MOST_SEATS, 1):
            decks = [("objectives", self.objective_deck(seats), OBJECTIVES_DEALT)]
            for age, name in enumerate(AGE_NAMES, 1):
                decks.append((f"{name} cards", self.deck(age, seats), CARDS_DEALT))
            for name, deck, each in decks:
                if len(deck) < (needed := peoples_at(seats) * each):
                    yield f"too few {name} for a table of {seats}: {len(deck)} of {needed}"
        if not self.ranks or self.ranks[0].least:
            yield "the lowest solo rank must begin at 0"
        for card in self.cards.values():
            if not card.effects:
                yield f"{card.id} does nothing"
            if any(isinstance(deed, Aimed) for deed in card.deeds[1:]):
                yield f"{card.id}: only a card’s first deed may choose a region"
            scores = any(isinstance(power, powers.Score) for power in card.powers)
            if scores and (card.phase, card.lasts) != ("end", "age"):
                yield f"{card.id}: “score” belongs on an end-of-age card that does not last"


def _mistakes_in_maps(drawings: Sequence[Drawing]) -> Iterable[str | Mistake]:
    sizes = [drawing.seats for drawing in drawings]
    for seats in range(1, MOST_SEATS + 1):
        if seats not in sizes:
            yield f"there is no map for {seats}"
    for number, drawing in enumerate(drawings):
        if not 1 <= drawing.seats <= MOST_SEATS or drawing.seats in sizes[:number]:
            cause = f"there is one map for each number of seats, from 1 to {MOST_SEATS}"
            yield Mistake(cause, ("maps", number, "seats"))
        for mistake in mistakes_in(drawing):
            yield Mistake(mistake.cause, ("maps", number, *mistake.at))
