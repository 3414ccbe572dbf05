"""Offers: what a seat may do, in the shape that clients receive, and filling one in."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NotRequired, TypeAlias, TypeVar

from typing_extensions import TypedDict

from longtable.engine.chance import Chance

Option: TypeAlias = str | int
Action: TypeAlias = Mapping[str, Any]
"""A filled-in offer: `type`, `prompt` if the offer has one, and a value for each field."""

K = TypeVar("K", bound=Option)

# Includes what tends to break things: markup, quotes, JSON Pointer escapes and a surrogate pair.
_LETTERS = "aeinorst <>&\"'/~{}\\é\U0001f30d"
_LONGEST_RANDOM_TEXT = 24


class Chooser(TypedDict, total=False):
    """How one field is filled in. Build it with `one`, `some`, `text` or `number`."""

    one: list[Option]
    then: dict[str, dict[str, "Chooser"]]
    some: list[Option]
    text: int
    min: int
    max: int


Fields: TypeAlias = dict[str, Chooser]


class Offer(TypedDict):
    type: str
    prompt: NotRequired[int]
    label: str
    choose: Fields
    optional: NotRequired[bool]


def offer(type: str, label: str, choose: Fields | None = None) -> Offer:
    """A move that a seat may make. Every way of filling in `choose` must be legal."""
    return {"type": type, "label": label, "choose": choose or {}}


def one(options: Iterable[Option]) -> Chooser:
    return {"one": list(options)}


def one_then(branches: Mapping[K, Fields]) -> Chooser:
    """One of the keys of `branches`, and then the fields that it leads to."""
    return {
        "one": list(branches),
        "then": {str(option): fields for option, fields in branches.items() if fields},
    }


def some(options: Iterable[Option], least: int, most: int | None = None) -> Chooser:
    """From `least` to `most` different options; `most` shrinks to as many as there are."""
    listed = list(options)
    most = len(listed) if most is None else min(most, len(listed))
    return {"some": listed, "min": least, "max": most}


def text(most: int, *, least: int = 0) -> Chooser:
    """A string of `least` to `most` code points."""
    return {"text": most, "min": least} if least else {"text": most}


def number(least: int, most: int) -> Chooser:
    return {"min": least, "max": most}


def fields_after(chooser: Chooser, value: object) -> Fields:
    """The further fields that choosing `value` opens."""
    return chooser["then"].get(str(value), {}) if "then" in chooser else {}


def fill(offer: Offer, /, **values: Any) -> Action:
    """The action that answers `offer` with `values`."""
    cited = {"prompt": offer["prompt"]} if "prompt" in offer else {}
    return {"type": offer["type"], **cited, **values}


def random_action(offers: Sequence[Offer], chance: Chance) -> Action:
    offer = chance.pick(offers)
    return fill(offer, **_random_values(offer["choose"], chance))


def _random_values(fields: Fields, chance: Chance) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for field, chooser in fields.items():
        values[field] = _random_value(chooser, chance)
        values |= _random_values(fields_after(chooser, values[field]), chance)
    return values


def _random_value(chooser: Chooser, chance: Chance) -> Any:
    if "one" in chooser:
        return chance.pick(chooser["one"])
    if "some" in chooser:
        count = chance.between(chooser["min"], chooser["max"])
        return list(chance.shuffled(chooser["some"])[:count])
    if "text" in chooser:
        least = chooser.get("min", 0)
        length = chance.between(least, min(chooser["text"], least + _LONGEST_RANDOM_TEXT))
        return "".join(chance.pick(_LETTERS) for _ in range(length))
    return chance.between(chooser["min"], chooser["max"])
