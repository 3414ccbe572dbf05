"""Filling in offers: with chosen values for bots, and at random for simulations and tests."""

from collections.abc import Sequence
from typing import Any

from longtable.engine.chance import Chance
from longtable.engine.offers import Action, Chooser, Fields, Offer, fields_after

# Includes what tends to break things: markup, quotes, JSON Pointer escapes and a surrogate pair.
_LETTERS = "aeinorst <>&\"'/~{}\\é\U0001f30d"
_LONGEST_RANDOM_TEXT = 24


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
