"""Offers are well formed, and nothing outside them is accepted."""

from collections.abc import Iterator, Sequence
from typing import Any

from longtable.engine import Action, Chooser, Fields, Offer, Refusal
from longtable.engine.offers import fields_after
from longtable.table.reducer import apply
from longtable.table.state import Rules, Table
from longtable.testing.fault import Fault
from longtable.testing.simulation import acting

_JUNK: tuple[Any, ...] = (None, True, 0.5, {"a": []}, [["nested"]])


def check_offers(offers: Sequence[Offer]) -> None:
    types = [offer["type"] for offer in offers]
    if len(set(types)) != len(types):
        raise Fault("offer", f"two offers share a type, among {types}")
    for offer in offers:
        if offer["type"].startswith("table."):
            raise Fault("offer", f"{offer['type']} is named like a table control")
        _check_fields(offer["type"], offer["choose"], ("type", "prompt"))


def _check_fields(where: str, fields: Fields, taken: tuple[str, ...]) -> None:
    for name, chooser in fields.items():
        if name in taken:
            raise Fault("offer", f"{where} uses the field name “{name}” twice")
        options = chooser.get("one", chooser.get("some", []))
        if len({str(option) for option in options}) != len(options):
            raise Fault("offer", f"{where}.{name} lists an option twice")
        most = len(options) - 1 if "one" in chooser else chooser.get("text", chooser.get("max", 0))
        if chooser.get("min", 0) > most:
            raise Fault("offer", f"{where}.{name} cannot be filled in")
        for option, further in chooser.get("then", {}).items():
            _check_fields(f"{where}.{name}={option}", further, (*taken, *fields))


def check_refusals(rules: Rules, table: Table, seat: int, action: Action) -> None:
    """`action` is legal. Each way of spoiling it, or sending it from an idle seat, is not."""
    assert table.position is not None
    offer = next(o for o in table.position.offers[seat] if o["type"] == action["type"])
    attempts = [(seat, spoilt) for spoilt in spoilt_actions(offer, action)]
    attempts += [(idle, action) for idle in range(len(table.players)) if idle not in table.waiting]
    for sender, attempt in attempts:
        if refusal_of(rules, table, sender, attempt) is None:
            raise Fault("refusal", f"seat {sender} was not offered {attempt}, yet it was accepted")


def refusal_of(rules: Rules, table: Table, seat: int, action: Action) -> tuple[str, str] | None:
    try:
        apply(rules, table, acting(table, seat, action))
    except Refusal as refusal:
        return refusal.code, refusal.message
    except Exception as error:
        raise Fault("refusal", f"refusing {action} raised {error!r}") from error
    return None


def spoilt_actions(offer: Offer, action: Action) -> Iterator[Action]:
    yield {**action, "type": "no-such-move"}
    yield {**action, "prompt": offer["prompt"] - 1}
    yield {**action, "no-such-field": 1}
    for name, chooser in fields_met(offer["choose"], action):
        yield {field: value for field, value in action.items() if field != name}
        for value in (*_JUNK, *_near_misses(chooser)):
            yield {**action, name: value}


def fields_met(fields: Fields, action: Action) -> Iterator[tuple[str, Chooser]]:
    for name, chooser in fields.items():
        yield name, chooser
        yield from fields_met(fields_after(chooser, action[name]), action)


def _near_misses(chooser: Chooser) -> list[Any]:
    if "one" in chooser:
        return ["no-such-option", -999, [chooser["one"][0]]]
    if "some" in chooser:
        options = chooser["some"]
        too_few = [options[: chooser["min"] - 1]] if chooser["min"] else []
        too_many = [options] if len(options) > chooser["max"] else []
        twice = [[options[0], options[0]]] if options else []
        return [["no-such-option"], *too_few, *too_many, *twice]
    if "text" in chooser:
        too_short = ["x" * (chooser["min"] - 1)] if chooser.get("min") else []
        return [7, "x" * (chooser["text"] + 1), *too_short]
    return [chooser["min"] - 1, chooser["max"] + 1, str(chooser["min"])]
