"""Sampling a position that a viewer cannot tell from the real one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from longtable.engine.chance import Chance
from longtable.engine.position import Position
from longtable.engine.secrets.hidden import Hidden, Pile, change_secrets
from longtable.engine.secrets.redeal import (
    card_clues,
    dealt_within,
    hidden_cards,
    hides,
    reanswer,
    secrets_in,
)

S = TypeVar("S")


def sample_position(position: Position[S], viewer: int | None, chance: Chance) -> Position[S]:
    """The position with new hidden cards, hidden values, sealed answers and future chance.

    The result depends only on `chance` and on what `viewer` may know. This function is all that
    stands between a search and the real secrets.
    """
    secrets = secrets_in(position)
    unseen: dict[str, list[str]] = {}
    for card, kind in hidden_cards(secrets, viewer).items():
        unseen.setdefault(kind, []).append(card)
    clues = card_clues(secrets, viewer)
    decks: dict[str, Iterator[str]] = {}
    # Sorted first, so that where the cards really lie has no effect on the shuffle.
    for kind, cards in sorted(unseen.items(), key=lambda each: min(each[1])):
        if clues and not clues.keys().isdisjoint(cards):
            decks[kind] = iter(dealt_within(cards, clues, chance))
        else:
            decks[kind] = iter(chance.shuffled(sorted(cards)))

    def draw(secret: Hidden) -> Hidden:
        if not hides(secret, viewer):
            return secret
        if isinstance(secret, Pile):
            return secret.dealt_as(islice(decks.get(secret.kind, ()), len(secret)))
        return replace(secret, value=chance.pick(secret.possible(viewer)))

    state, steps = change_secrets((position.state, position.steps), draw)
    sampled = replace(position, state=state, steps=steps, key=chance.new_key(), draws=0)
    return reanswer(sampled, viewer, chance)
