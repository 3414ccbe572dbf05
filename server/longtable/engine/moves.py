"""Moves: actions that have been checked against an offer."""

from dataclasses import dataclass
from typing import Any, cast

from longtable.engine.errors import Refusal
from longtable.engine.language.phrases import say
from longtable.engine.offers import Action, Chooser, Fields, Offer, fields_after

_ENVELOPE = ("type", "prompt")


@dataclass(frozen=True, slots=True)
class Move:
    """What a seat chose. Every value is one that its offer allowed."""

    seat: int
    type: str
    fields: dict[str, Any]

    def text(self, field: str) -> str:
        """The string chosen by `one`, or written in a `text`."""
        return cast(str, self.fields[field])

    def number(self, field: str) -> int:
        """The integer chosen by `one` or `number`."""
        return cast(int, self.fields[field])

    def texts(self, field: str) -> tuple[str, ...]:
        """The strings chosen by `some`."""
        return cast(tuple[str, ...], self.fields[field])

    def numbers(self, field: str) -> tuple[int, ...]:
        """The integers chosen by `some`."""
        return cast(tuple[int, ...], self.fields[field])


def read_move(seat: int, offer: Offer, action: Action) -> Move:
    """The move that `action` makes, or a `Refusal` if it is not a way of filling in `offer`."""
    values: dict[str, Any] = {}
    _read_fields(offer["choose"], action, values)
    for field in action:
        if field not in values and field not in _ENVELOPE:
            raise Refusal(
                "bad_choice", say("This move has no “{field}” to choose.", field=field[:40])
            )
    return Move(seat, offer["type"], values)


def _read_fields(fields: Fields, action: Action, values: dict[str, Any]) -> None:
    for field, chooser in fields.items():
        if field not in action:
            raise Refusal("bad_choice", say("This move needs a choice for “{field}”.", field=field))
        value = action[field]
        if complaint := _complaint(chooser, value):
            raise Refusal(
                "bad_choice", say("For “{field}”, {complaint}.", field=field, complaint=complaint)
            )
        values[field] = tuple(value) if "some" in chooser else value
        _read_fields(fields_after(chooser, value), action, values)


def _complaint(chooser: Chooser, value: object) -> str | None:
    if "one" in chooser:
        allowed = _is_option(value) and value in chooser["one"]
        return None if allowed else say("that is not one of your choices")
    if "some" in chooser:
        return _complaint_about_list(chooser, value)
    if "text" in chooser:
        least, most = chooser.get("min", 0), chooser["text"]
        allowed = isinstance(value, str) and least <= len(value) <= most
        return None if allowed else say("write {span} characters", span=_span(least, most))
    least, most = chooser["min"], chooser["max"]
    allowed = type(value) is int and least <= value <= most
    return (
        None
        if allowed
        else say("choose a whole number from {least} to {most}", least=least, most=most)
    )


def _complaint_about_list(chooser: Chooser, value: object) -> str | None:
    least, most = chooser["min"], chooser["max"]
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        return say("choose {span}", span=_span(least, most))
    if not all(_is_option(item) and item in chooser["some"] for item in value):
        return say("one of those is not among your choices")
    return None if len(set(value)) == len(value) else say("choose each only once")


def _is_option(value: object) -> bool:
    # Compare exact types, because True and 1.0 both equal 1.
    return type(value) is str or type(value) is int


def _span(least: int, most: int) -> str:
    if least == most:
        return say("exactly {most}", most=most)
    if least:
        return say("from {least} to {most}", least=least, most=most)
    return say("up to {most}", most=most)
