"""Re-dealing whatever one viewer may not know, using the secrets that a state declares."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from longtable.engine.chance import Chance
from longtable.engine.moves import Move, read_move
from longtable.engine.offers import random_action
from longtable.engine.position import LAPSED, Position
from longtable.engine.secrets.hidden import Hidden, Pile, change_secrets
from longtable.engine.steps import Answers, Together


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


def exchanges(cards: Mapping[str, str], chance: Chance) -> dict[str, str]:
    """For each card, one of the same kind to take its place."""
    swaps: dict[str, str] = {}
    for kind in dict.fromkeys(cards.values()):
        alike = [card for card in cards if cards[card] == kind]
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
            return secret.holding([swaps.get(card, card) for card in secret])
        return secret if secret in keep else replace(secret, value=chance.pick(secret.among))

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

    def blank(secret: Hidden) -> Hidden:
        if not hides(secret, viewer):
            return secret
        if isinstance(secret, Pile):
            return secret.holding("?" * len(secret))
        return replace(secret, value=None)

    return change_secrets((position.state, position.steps), blank), position.result
