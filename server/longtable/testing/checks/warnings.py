"""What is often a mistake but can be meant, so that `check` mentions it and still passes."""

from collections.abc import Iterator, Sequence
from typing import Any

from longtable.engine import Pile
from longtable.engine.position import Outcome, Position
from longtable.engine.results import unread_details
from longtable.engine.secrets.redeal import hidden_cards, secrets_in
from longtable.testing.checks.comparing import parts_of, plain


def about_deals(deals: Sequence[Position[Any]]) -> Iterator[str]:
    """A card that one deal hides and another has nowhere was dropped, or publicly left out."""
    hidden = [hidden_cards(secrets_in(deal), None) for deal in deals]
    ever = {card: kind for cards in hidden for card, kind in cards.items()}
    dropped: set[str] = set()
    for deal, cards in zip(deals, hidden, strict=True):
        if missing := ever.keys() - cards.keys():
            missing -= _strings_in(deal)
        dropped |= {ever[card] for card in missing} & set(cards.values())
    for kind in sorted(dropped):
        yield (
            f"Cards of the kind “{kind}” that are not dealt are nowhere in the state. Bots and"
            " hints therefore know which are out of the game, and can work out hidden hands. Unless"
            " players know that too, keep them in a Pile that nobody sees."
        )


def about_move(before: Position[Any], outcome: Outcome[Any]) -> Iterator[str]:
    if not outcome.shown:
        return
    was, now = secrets_in(before), secrets_in(outcome.position)
    for pile in was:
        if not isinstance(pile, Pile) or pile.seen_by is None or pile not in now:
            continue
        if any(card in pile for card in outcome.shown):
            yield (
                f"flow.show declares that everyone saw the whole of a “{pile.kind}” card that stays"
                " hidden where it was, so no leak of it in that move can be found, and bots forget"
                " it. Pile.reveal declares just what is learnt, and bots remember that."
            )


def about_result(position: Position[Any], seats: int) -> Iterator[str]:
    for sentence in unread_details(position.result, seats) if position.result else ():
        yield f"A detail of flow.finish is not used: {sentence}"


def _strings_in(position: Position[Any]) -> set[str]:
    parts = [part for _, part in parts_of(plain((position.state, position.steps)), "")]
    keys = (key for part in parts if isinstance(part, dict) for key in part)
    return {*keys, *(part for part in parts if isinstance(part, str))}
