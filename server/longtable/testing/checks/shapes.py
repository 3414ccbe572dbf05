"""States can be stored, views can be sent, and cards are where they should be."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from longtable.engine import Pile, Result, Secret
from longtable.engine.data.codec import flatten
from longtable.engine.data.encoding import encode
from longtable.engine.errors import BrokenRule
from longtable.engine.position import Position
from longtable.engine.secrets.redeal import secrets_in
from longtable.table.state import Rules, Table
from longtable.testing.checks.comparing import difference, in_authors_terms, parts_of, plain
from longtable.testing.fault import Fault


def check_state(rules: Rules, position: Position[Any]) -> None:
    if position.state is None:
        raise Fault("crash", "the state is None", "state", "Each step must return the state.")
    for broken in rules.game.broken_invariants(position.state):
        raise Fault("invariant", broken, "broken_invariants")
    piles = (pile for pile in secrets_in(position) if isinstance(pile, Pile))
    for card, places in Counter(card for pile in piles for card in pile).most_common(1):
        if places > 1:
            where = (p for p, part in parts_of(plain(position.state), "state") if part == card)
            advice = "Give each physical card an id of its own, such as “guard.1” and “guard.2”."
            message = f"the card {card} is in {places} places"
            raise Fault("invariant", message, ", ".join(where), advice)


def unstorable(value: Any, path: str) -> Fault | None:
    """The innermost part of `value` that a snapshot cannot hold, if any."""
    try:
        flatten(value)
    except BrokenRule as error:
        parts: list[tuple[str, Any]] = []
        if is_dataclass(value):
            parts = [(f"{path}.{part.name}", getattr(value, part.name)) for part in fields(value)]
        elif type(value) in (dict, list, tuple):
            items = value.items() if type(value) is dict else enumerate(value)
            parts = [(f"{path}[{key!r}]", item) for key, item in items]
        inner = (unstorable(item, where) for where, item in parts)
        return next(filter(None, inner), Fault("crash", str(error), path))
    return None


def check_views(rules: Rules, table: Table) -> None:
    game, position = rules.game, table.dealt
    _checked_view("public_view", "/game", game.public_view, position.scene(None))
    hands: list[str] = []
    for seat in range(len(table.players)):
        scene = position.scene(seat)
        own = _checked_view("seat_view", "/you/game", game.seat_view, scene, seat)
        details = _checked_view("seat_details", "/you/details", game.seat_details, scene, seat)
        hand = _hand_in(own, "/you/game")
        hands += _hand_in(details, "/you/details") or hand
    for card, holders in Counter(hands).most_common(1):
        if holders > 1 and not any(isinstance(s, Pile) and card in s for s in secrets_in(position)):
            advice = "Give each physical card an id of its own, and each seat its own hand."
            message = f"the card {card} is held {holders} times"
            raise Fault("view", message, in_authors_terms("/you/game/hand"), advice)
    for report in table.reports:
        if report.seq == table.seq:
            _sendable({**report.news.details, "text": report.news.text}, "/news")
    if position.result:
        check_result(position.result, len(table.players))


def check_result(result: Result, seats: int) -> None:
    _sendable(result.as_json(), "/table/result")
    winners = result.winners
    if not all(type(seat) is int and 0 <= seat < seats for seat in winners):
        message = f"the winners must be seats, from 0 to {seats - 1}, not {list(winners)}"
        raise Fault("view", message, "/table/result/winners, from flow.finish")


def _checked_view(
    name: str, root: str, build: Callable[..., object], *given: object
) -> Mapping[str, Any]:
    first, second = build(*given), build(*given)
    if not isinstance(first, Mapping):
        message = f"a view must be a dict, not {type(first).__name__}"
        raise Fault("view", message, in_authors_terms(root))
    if _sendable(first, root) != _sendable(second, root):
        field, how = difference(plain(first), plain(second), name) or (name, "")
        raise Fault("nondeterminism", f"the same position gave two views: {how}", field)
    return first


def _hand_in(own: Mapping[str, Any], root: str) -> list[str]:
    hand = own.get("hand", ())
    if not isinstance(hand, list | tuple) or any(type(card) is not str for card in hand):
        message = "a hand must be a list of card ids, which are strings such as “card.7”"
        raise Fault("view", message, in_authors_terms(f"{root}/hand"))
    return list(hand)


def _sendable(value: Any, root: str) -> bytes:
    try:
        return encode(value)
    except TypeError as error:
        for pointer, part in reversed(list(parts_of(value, root))):
            try:
                encode(part)
            except TypeError:
                message = f"a {type(part).__name__} cannot be sent: {error}"
                raise Fault("view", message, in_authors_terms(pointer), _advice(part)) from None
        raise


def _advice(part: object) -> str:
    if isinstance(part, Pile):
        return "Send pile.cards to those who may see it, and len(pile) to the rest."
    if isinstance(part, Secret):
        return "Send secret.value, and only to those who may see it."
    return "Send only dicts with string keys, lists, tuples, strings, numbers, booleans and None."
