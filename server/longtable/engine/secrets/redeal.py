"""Re-dealing whatever one viewer may not know, using the secrets that a state declares."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from longtable.engine.chance import Chance
from longtable.engine.moves import Move, read_move
from longtable.engine.offers import random_action
from longtable.engine.position import LAPSED, Position
from longtable.engine.secrets.clues import Clues, lookalikes, reaching
from longtable.engine.secrets.hidden import (
    Hidden,
    Pile,
    PileWithClues,
    SecretWithClues,
    change_secrets,
)
from longtable.engine.secrets.matching import deal
from longtable.engine.steps import Answers, Together, Window


def secrets_in(position: Position[Any]) -> list[Hidden]:
    found: list[Hidden] = []

    def note(secret: Hidden) -> Hidden:
        found.append(secret)
        return secret

    change_secrets((position.state, position.steps), note)
    return found


def hides(secret: Hidden, viewer: int | None) -> bool:
    return secret.seen_by is not None and viewer not in secret.seen_by


def hidden_cards(secrets: list[Hidden], viewer: int | None) -> dict[str, str]:
    """Each card that `viewer` cannot see, with its kind."""
    piles = (pile for pile in secrets if isinstance(pile, Pile) and hides(pile, viewer))
    return {card: pile.kind for pile in piles for card in pile}


def card_clues(secrets: list[Hidden], viewer: int | None) -> dict[str, Clues]:
    """Each card that `viewer` cannot see but knows part of, with its clues."""
    return {
        card: seen
        for pile in secrets
        if isinstance(pile, PileWithClues) and hides(pile, viewer)
        for card, clues in zip(pile.cards, pile.clues, strict=True)
        if (seen := reaching(clues, viewer))
    }


def dealt_within(cards: Sequence[str], clues: Mapping[str, Clues], chance: Chance) -> list[str]:
    """`cards` in a random order that fits `clues`, and does not depend on their present order."""
    pool = sorted(cards)
    allowed = [lookalikes(card, clues[card], pool) if card in clues else None for card in cards]
    return deal(pool, allowed, chance)


def exchanges(
    cards: Mapping[str, str], chance: Chance, clues: Mapping[str, Clues]
) -> dict[str, str]:
    """For each card, one of the same kind to take its place, which `clues` do not tell from it."""
    swaps: dict[str, str] = {}
    for kind in dict.fromkeys(cards.values()):
        alike = [card for card in cards if cards[card] == kind]
        if not clues.keys().isdisjoint(alike):
            swaps.update(zip(alike, dealt_within(alike, clues, chance), strict=True))
            continue
        # Rotating the list moves every card, and is far cheaper than a shuffle.
        turn = chance.between(1, len(alike) - 1) if len(alike) > 1 else 0
        swaps.update(zip(alike, alike[turn:] + alike[:turn], strict=True))
    return swaps


def redeal(
    position: Position[Any],
    viewer: int | None,
    swaps: Mapping[str, str],
    chance: Chance,
    keep: Collection[object] = (),
) -> Position[Any]:
    """The position with cards swapped, and with hidden values drawn anew unless in `keep`."""

    def change(secret: Hidden) -> Hidden:
        if not hides(secret, viewer):
            return secret
        if isinstance(secret, Pile):
            return secret.dealt_as([swaps.get(card, card) for card in secret])
        if secret in keep:
            return secret
        return replace(secret, value=chance.pick(secret.possible(viewer)))

    state, steps = change_secrets((position.state, position.steps), change)
    answers = tuple(replace(m, fields=swapped(m.fields, swaps)) for m in position.answers)
    return replace(position, state=state, steps=steps, answers=answers)


def swapped(fields: Mapping[str, Any], swaps: Mapping[str, str]) -> dict[str, Any]:
    def swap(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(swap(item) for item in value)
        return swaps.get(value, value)

    return {name: value if name == "type" else swap(value) for name, value in fields.items()}


def reanswer(position: Position[Any], viewer: int | None, chance: Chance) -> Position[Any]:
    """The position with others' unseen answers chosen again at random."""
    step = position.step
    if not isinstance(step, Together) or step.answers is Answers.OPEN:
        return position
    if isinstance(step, Window):
        # Who has answered is secret too, so it follows only from who would be asked.
        own = [move for move in position.answers if move.seat == viewer]
        others = (seat for seat in sorted(step.seats(position.state)) if seat != viewer)
        given = own + [random_answer(step, position.state, seat, chance) for seat in others]
        return replace(position, answers=tuple(sorted(given, key=lambda move: move.seat)))
    answers = tuple(
        move
        if move.seat == viewer or move.type == LAPSED
        else random_answer(step, position.state, move.seat, chance)
        for move in position.answers
    )
    return replace(position, answers=answers)


def random_answer(step: Together[Any], state: Any, seat: int, chance: Chance) -> Move:
    offers = step.offers(state, seat)
    offer = chance.pick([offer for offer in offers if offer["type"] not in step.asides])
    return read_move(seat, offer, random_action([offer], chance))


def known_to(position: Position[Any], viewer: int | None) -> object:
    """All that `viewer` may know of a position, in a form that can be compared."""
    return in_sight(position, viewer), parts_known(secrets_in(position), viewer)


def in_sight(position: Position[Any], viewer: int | None) -> object:
    """The position without what is hidden from `viewer`. It looks at no hidden card or value."""
    parts = change_secrets((position.state, position.steps), lambda each: blanked(each, viewer))
    return parts, position.result


def blanked(secret: Hidden, viewer: int | None) -> Hidden:
    if not hides(secret, viewer):
        return secret
    if isinstance(secret, Pile):
        return secret.dealt_as("?" * len(secret))
    return replace(secret, value=None)


def parts_known(secrets: list[Hidden], viewer: int | None) -> list[object]:
    """The answer to each clue that `viewer` has."""
    cards = card_clues(secrets, viewer).items()
    values = (s for s in secrets if isinstance(s, SecretWithClues) and hides(s, viewer))
    return [
        *(clue.group_of(card) for card, clues in cards for clue in clues),
        *(secret.possible(viewer) for secret in values),
    ]
