"""What a move let anyone see, worked out from the secrets that a state declares.

Whether an undo needs consent depends on this, so a change here changes how logs replay.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NoReturn, cast

from longtable.engine.moves import Move
from longtable.engine.position import LAPSED, Outcome, Position, advance
from longtable.engine.secrets.clues import Clue
from longtable.engine.secrets.hidden import (
    Hidden,
    Pile,
    PileWithClues,
    Secret,
    SecretWithClues,
    change_secrets,
)
from longtable.engine.secrets.redeal import hides, in_sight, secrets_in
from longtable.engine.steps import Answers, Together

Seats = tuple[int, ...] | None
"""Seat numbers, or None for everyone."""


@dataclass(slots=True)
class Revealed:
    chance: bool = False
    cards: Counter[Seats] = field(default_factory=Counter)
    """How many hidden cards came into sight, by who newly saw them."""
    values: bool = False
    parts: bool = False
    """Part of a card or value was revealed to somebody who cannot see it."""
    answers: bool = False
    """A step's sealed answers were opened."""
    hint: bool = False
    """Nothing was shown, but what happened depended on something hidden from the viewer."""

    def __bool__(self) -> bool:
        return any((self.chance, self.cards, self.values, self.parts, self.answers, self.hint))


def revealed_by(
    moves: Sequence[tuple[Position[Any], Move]], viewer: int, names: Sequence[str]
) -> Revealed:
    """All that `moves` revealed, each made from its own position, and any hint to `viewer`."""
    revealed = Revealed()
    for before, move in moves:
        outcome = advance(before, move, names)
        was, now = secrets_in(before), secrets_in(outcome.position)
        revealed.chance |= outcome.position.draws != before.draws
        revealed.cards += _cards_seen(was, now, outcome.shown)
        revealed.values |= _values_seen(was, now, outcome.shown)
        revealed.parts |= reveals_a_part(was, now)
        revealed.answers |= opens_answers(before, outcome.position)
        # Look for a hint only if nothing more definite has been revealed.
        revealed.hint |= not revealed and _depends_on_hidden(before, move, outcome, viewer, names)
    return revealed


def is_sealed(position: Position[Any]) -> bool:
    return isinstance(step := position.step, Together) and step.answers is not Answers.OPEN


def opens_answers(before: Position[Any], after: Position[Any]) -> bool:
    held = any(answer.type != LAPSED for answer in before.answers)
    return held and is_sealed(before) and after.prompt != before.prompt


def reveals_a_part(was: list[Hidden], now: list[Hidden]) -> bool:
    earlier = list(_clues_given(was))
    for given in _clues_given(now):
        if given not in earlier:
            return True
        earlier.remove(given)
    return False


def _clues_given(secrets: list[Hidden]) -> Iterator[tuple[object, Clue]]:
    """Each card or value with each clue to it, except those given only to seats that see it."""
    for secret in secrets:
        if isinstance(secret, PileWithClues):
            items = list(zip(secret.cards, secret.clues, strict=True))
        elif isinstance(secret, SecretWithClues):
            items = [(secret.value, secret.clues)]
        else:
            continue
        for item, clues in items:
            for clue in clues:
                audience = (None,) if clue.seen_by is None else clue.seen_by
                if any(hides(secret, viewer) for viewer in audience):
                    yield item, clue


def _cards_seen(was: list[Hidden], now: list[Hidden], shown: Sequence[object]) -> Counter[Seats]:
    audiences = {card: pile.seen_by for pile in now if isinstance(pile, Pile) for card in pile}
    seen = Counter[Seats]()
    for pile in was:
        if isinstance(pile, Pile) and pile.seen_by is not None:
            for card in pile:
                # A card that is no longer in any pile is public.
                audience = None if card in shown else audiences.get(card)
                if audience is None:
                    seen[None] += 1
                elif newly := tuple(seat for seat in audience if seat not in pile.seen_by):
                    seen[newly] += 1
    return seen


def _values_seen(was: list[Hidden], now: list[Hidden], shown: Sequence[object]) -> bool:
    kept = [(secret.among, secret.seen_by) for secret in now if isinstance(secret, Secret)]
    for secret in was:
        if isinstance(secret, Secret):
            if secret in shown or (secret.among, secret.seen_by) not in kept:
                return True
            kept.remove((secret.among, secret.seen_by))
    return False


class _Unseen:
    """Stands for a hidden card or value. It can be moved about, but any look at it raises."""

    def _looked_at(self, *_: object) -> NoReturn:
        raise LookupError("this is hidden")

    __eq__ = __ne__ = __hash__ = __bool__ = __str__ = __repr__ = __format__ = _looked_at


def _depends_on_hidden(
    before: Position[Any], move: Move, outcome: Outcome[Any], viewer: int, names: Sequence[str]
) -> bool:
    """Catches a question such as “have you a seven?”, whose answer moves no card."""

    def blind(secret: Hidden) -> Hidden:
        if not hides(secret, viewer):
            return secret
        if isinstance(secret, Pile):
            return secret.dealt_as(cast(str, _Unseen()) for _ in secret)
        return replace(secret, value=_Unseen())

    def learnt(after: Outcome[Any]) -> object:
        return in_sight(after.position, viewer), [n for n in after.news if n.reaches(viewer)]

    state, steps = change_secrets((before.state, before.steps), blind)
    try:
        blinded = advance(replace(before, state=state, steps=steps), move, names)
        return learnt(blinded) != learnt(outcome)
    except Exception:
        return True
