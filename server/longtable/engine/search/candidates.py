"""The moves that a search considers: all of a small offer tree, or a sample of a large one."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice
from typing import Any

from longtable.engine.chance import Chance
from longtable.engine.moves import Move
from longtable.engine.offers import Action, Chooser, Fields, Offer, fields_after, random_action
from longtable.engine.position import Position, legal_move

_MOST_LISTED = 128

WAITS = "table.wait"
"""The type of the placeholder move that stands for making no optional move. It is never played."""


def open_offers(position: Position[Any], seat: int) -> Sequence[Offer]:
    """The seat's offers without its asides, which a search could repeat for ever."""
    step, offers = position.step, position.asked[seat]
    if step and step.asides:
        return [offer for offer in offers if offer["type"] not in step.asides] or offers
    return offers


def move_or_wait(position: Position[Any], seat: int, action: Action) -> Move:
    """Like `legal_move`, for an action that a search has suggested."""
    return Move(seat, WAITS, {}) if action["type"] == WAITS else legal_move(position, seat, action)


def offered_moves(seat: int, offers: Sequence[Offer], chance: Chance) -> Iterator[Move]:
    """Different legal moves in random order: every one, unless there are very many."""
    every = (
        Move(seat, offer["type"], values)
        for offer in offers
        for values in _fillings(list(offer["choose"].items()))
    )
    listed = list(islice(every, _MOST_LISTED + 1))
    if len(listed) <= _MOST_LISTED:
        while listed:
            yield listed.pop(chance.below(len(listed)))
        return
    seen = set()
    for _ in range(_MOST_LISTED):
        offer = chance.pick(offers)
        action = random_action([offer], chance)
        move = as_move(seat, {**action, **_blank_texts(offer["choose"], action)})
        if (key := move_key(move)) not in seen:
            seen.add(key)
            yield move


def as_move(seat: int, action: Action) -> Move:
    """The move for an action that is known to be legal, without building the offers."""
    fields = {
        name: tuple(value) if type(value) is list else value
        for name, value in action.items()
        if name not in ("type", "prompt")
    }
    return Move(seat, action["type"], fields)


def as_action(move: Move, prompt: int) -> Action:
    fields = {name: list(v) if type(v) is tuple else v for name, v in move.fields.items()}
    return {"type": move.type, "prompt": prompt, **fields}


def move_key(move: Move) -> Hashable:
    return move.type, frozenset(move.fields.items())


def has_text(move: Move, offers: Sequence[Offer]) -> bool:
    return any(
        _blank_texts(offer["choose"], move.fields) for offer in offers if offer["type"] == move.type
    )


def _fillings(fields: list[tuple[str, Chooser]]) -> Iterator[dict[str, Any]]:
    if not fields:
        yield {}
        return
    (name, chooser), *rest = fields
    for value in _values(chooser):
        further = [*fields_after(chooser, value).items(), *rest]
        if not further:
            yield {name: value}
            continue
        for values in _fillings(further):
            yield {name: value, **values}


def _values(chooser: Chooser) -> Iterator[Any]:
    if "one" in chooser:
        yield from chooser["one"]
    elif "some" in chooser:
        for count in range(chooser["min"], chooser["max"] + 1):
            yield from combinations(chooser["some"], count)
    elif "text" in chooser:
        yield _blank(chooser)
    else:
        yield from range(chooser["min"], chooser["max"] + 1)


def _blank(chooser: Chooser) -> str:
    """A search cannot write, so all texts count as one choice: the shortest row of dots."""
    return "." * min(max(chooser.get("min", 0), 3), chooser["text"])


def _blank_texts(fields: Fields, values: Action) -> dict[str, str]:
    blanks = {}
    for name, chooser in fields.items():
        if "text" in chooser:
            blanks[name] = _blank(chooser)
        blanks |= _blank_texts(fields_after(chooser, values[name]), values)
    return blanks
