"""Leaks that re-dealing cannot show: of secrets that were never declared, or only just drawn."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

import orjson

from longtable.engine import Chance, Pile, Refusal
from longtable.engine.data.encoding import encode
from longtable.engine.position import Outcome, Position
from longtable.engine.secrets import redeal
from longtable.table.state import Rules
from longtable.table.views.builder import view_with_details_apart
from longtable.testing.checks.comparing import in_authors_terms, parts_of, plain
from longtable.testing.checks.warnings import about_deals
from longtable.testing.fault import Fault
from longtable.testing.simulation import Match

Viewer = int | None

_DEALS = 24
_NAMED_AS_SECRET = re.compile(r"deck|draw_?pile|stock|solution|secrets?(_\w+)?|hidden(_\w+)?")


def who(viewer: Viewer) -> str:
    return "a spectator" if viewer is None else f"seat {viewer}"


def check_fresh_secrets(
    again: Callable[[], Outcome[Any]],
    outcome: Outcome[Any],
    draws: Iterable[int],
    viewers: Iterable[Viewer],
) -> None:
    """If a different result of one random draw changes only a secret, the news must not change."""
    if outcome.shown or not outcome.news:
        return
    for draw in draws:
        try:
            with _with_other_draw(draw):
                other = again()
        except Refusal:
            continue
        if other.news == outcome.news or _secrets(other) == _secrets(outcome):
            continue
        for viewer in viewers:
            heard, told = ([n for n in o.news if n.reaches(viewer)] for o in (outcome, other))
            known = (redeal.known_to(o.position, viewer) for o in (outcome, other))
            if heard != told and next(known) == next(known):
                raise told_a_secret([news for news in heard if news not in told] or told, viewer)


def told_a_secret(news: list[Any], viewer: Viewer) -> Fault:
    return Fault(
        "leak",
        f"the news “{news[0].text}” tells {who(viewer)} a secret",
        f"the news “{news[0].type}”, from flow.tell",
        "Tell it only to=[those who may know], or declare what is learnt: with reveal for a secret"
        " that stays hidden, and otherwise with flow.show.",
    )


def _secrets(outcome: Outcome[Any]) -> object:
    return redeal.secrets_in(outcome.position)


@contextmanager
def _with_other_draw(draw: int) -> Iterator[None]:
    below = Chance.below

    def nudged(chance: Chance, bound: int) -> int:
        is_the_one = chance.draws == draw
        return (below(chance, bound) + is_the_one) % bound

    with patch.object(Chance, "below", nudged):
        yield


def check_deals(rules: Rules, seats: int, options: Mapping[str, Any]) -> list[str]:
    """Over many deals, nothing dealt to one seat alone may turn up in what others are sent.

    Returns any warnings.
    """
    matches = [Match(rules, seats, f"deal/{number}", options) for number in range(_DEALS)]
    for written in (encode, _in_any_order):
        _compare_deals(matches, seats, written)
    return list(about_deals([match.position for match in matches]))


def _compare_deals(matches: list[Match], seats: int, written: Callable[[Any], bytes]) -> None:
    viewers: list[Viewer] = [None, *range(seats)]
    dealt = {viewer: _varying([_sent(m, viewer, written) for m in matches]) for viewer in viewers}
    position = matches[0].position
    for pointer, values in dealt[None].items():
        is_card_count = values[0].isdigit() and not re.search("secret|hidden|solution", pointer)
        named = _NAMED_AS_SECRET.fullmatch(pointer.rpartition("/")[2])
        if named and not is_card_count and not _shared_with(None, values[0], position):
            raise Fault(
                "leak",
                "everyone is sent what was dealt into a field that is named like a secret",
                in_authors_terms(pointer),
                "Keep it in a Pile or a Secret, and send at most its size; or else rename it.",
            )
    for seat in range(seats):
        for own, values in dealt[seat].items():
            if own.count("/") != 3 or not own.startswith("/you/"):
                continue
            # What every seat is given alike is common knowledge, whichever view it comes in.
            if all(dealt[other].get(own) == values for other in range(seats)):
                continue
            # Seats' booleans often match harmlessly, so compare those only with a spectator's.
            for viewer in [None] if values[0] in (b"true", b"false") else viewers:
                if viewer != seat and not _shared_with(viewer, values[0], position):
                    _require_absent(values, dealt[viewer], own, seat, viewer)


def _require_absent(
    values: tuple[bytes, ...],
    sent: dict[str, tuple[bytes, ...]],
    own: str,
    seat: int,
    viewer: Viewer,
) -> None:
    for pointer, others in sent.items():
        if others == values and pointer != own:
            raise Fault(
                "leak",
                f"{who(viewer)} is sent what seat {seat} was dealt as “{own.rpartition('/')[2]}”",
                in_authors_terms(pointer),
                "Keep it in a Pile or a Secret, and send it only from seat_view. If everyone may"
                " know it, leave it out of seat_view.",
            )


def _sent(match: Match, viewer: Viewer, written: Callable[[Any], bytes]) -> dict[str, bytes]:
    seen = orjson.loads(encode(view_with_details_apart(match.rules, match.table, viewer)))
    parts = [*parts_of(seen["game"], "/game"), *parts_of(match.news(viewer), "/news")]
    if you := seen["you"]:
        parts += [*parts_of(you["game"], "/you/game"), *parts_of(you["details"], "/you/details")]
    return {pointer: written(part) for pointer, part in parts}


def _in_any_order(part: Any) -> bytes:
    """Encode a list ignoring order: a hand may be sorted for its owner but leaked unsorted."""
    return encode(sorted(part, key=encode) if isinstance(part, list) else part)


def _varying(deals: list[dict[str, bytes]]) -> dict[str, tuple[bytes, ...]]:
    """The fields that chance decides, each with its value in every deal."""
    fields = {pointer: tuple(deal.get(pointer, b"") for deal in deals) for pointer in deals[0]}
    # Skip a field that is nearly constant, as it could match another by accident.
    return {
        pointer: values
        for pointer, values in fields.items()
        if max(map(values.count, values)) <= len(deals) - 3
    }


def _shared_with(viewer: Viewer, value: bytes, position: Position[Any]) -> bool:
    """Whether the state declares that `viewer` sees this very pile or value."""
    return any(
        written(plain(secret.cards if isinstance(secret, Pile) else secret.value)) == value
        for secret in redeal.secrets_in(position)
        if not redeal.hides(secret, viewer)
        for written in (encode, _in_any_order)
    )
