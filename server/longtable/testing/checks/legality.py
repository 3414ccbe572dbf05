"""Offers are well formed, and nothing outside them is accepted."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from longtable.engine import LAPSE, Action, Ask, Chance, Chooser, Fields, Offer, Refusal
from longtable.engine.moves import read_move
from longtable.engine.offers import fields_after
from longtable.engine.position import Position, lapse
from longtable.table.reducer import apply
from longtable.table.state import Rules, Table
from longtable.testing.fault import Fault
from longtable.testing.simulation import Match, acting

_JUNK: tuple[Any, ...] = (None, True, 0.5, {"a": []}, [["nested"]])


def check_offers(offers: Sequence[Offer]) -> None:
    types = [offer["type"] for offer in offers]
    if len(set(types)) != len(types):
        advice = "Make one offer, with a field that chooses between them."
        raise Fault("offer", f"two offers share a type, among {types}", "type", advice)
    for offer in offers:
        if offer["type"].startswith("table."):
            raise Fault("offer", f"{offer['type']} is named like a table control", "type")
        _check_fields(offer["type"], offer["choose"], ("type", "prompt"))


def _check_fields(where: str, fields: Fields, taken: tuple[str, ...]) -> None:
    for name, chooser in fields.items():
        if name in taken:
            raise Fault("offer", f"{where} uses the field name “{name}” twice", f"{where}.{name}")
        if not isinstance(chooser, dict) or not chooser.keys() & {"one", "some", "text", "max"}:
            message = f"{where}.{name} must be made by one, one_then, some, text or number"
            raise Fault("offer", message, f"{where}.{name}")
        options = chooser.get("one", chooser.get("some", []))
        for odd in (option for option in options if type(option) not in (str, int)):
            message = f"{where}.{name} lists {odd!r}, but options are strings or integers"
            raise Fault("offer", message, f"{where}.{name}")
        if len({str(option) for option in options}) != len(options):
            raise Fault("offer", f"{where}.{name} lists an option twice", f"{where}.{name}")
        most = len(options) - 1 if "one" in chooser else chooser.get("text", chooser.get("max", 0))
        if chooser.get("min", 0) > most:
            advice = "Leave an offer out when there is nothing to choose."
            raise Fault("offer", f"{where}.{name} cannot be filled in", f"{where}.{name}", advice)
        for option, further in chooser.get("then", {}).items():
            _check_fields(f"{where}.{name}={option}", further, (*taken, *fields))


def check_refusals(rules: Rules, table: Table, seat: int, action: Action) -> None:
    """Corrupted copies of the legal `action`, and copies from idle seats, must be refused."""
    offer = next(o for o in table.dealt.offers[seat] if o["type"] == action["type"])
    attempts = [(seat, invalid) for invalid in invalid_actions(offer, action)]
    idle = (other for other in range(len(table.players)) if other not in table.dealt.offers)
    attempts += [(other, action) for other in idle]
    for sender, attempt in attempts:
        if refusal_of(rules, table, sender, attempt) is None:
            raise Fault("refusal", f"seat {sender} was not offered {attempt}, yet it was accepted")


def checked_bot_action(match: Match, seat: int) -> Action:
    try:
        action = match.bot_action(seat)
    except Exception as error:
        raise Fault("bot", f"seat {seat}'s bot raised {error!r}", "bot") from error
    if complaint := why_invalid(match.position, seat, action):
        raise Fault("bot", f"seat {seat}'s bot chose {action!r}. {complaint}", "bot")
    return action


def check_defaults(position: Position[Any], names: Sequence[str]) -> None:
    """Whatever a step does for a seat whose clock runs out must keep the game going."""
    step = position.step
    if step is None or type(step).default is Ask.default:
        return
    field = f"{type(step).__name__}.default"
    for seat in position.awaited:
        try:
            default = step.default(position.state, seat, Chance(f"default/{position.prompt}"))
            if default is LAPSE:
                lapse(position, seat, names)
        except Exception as error:
            message = f"seat {seat} running out of time raised {type(error).__name__}: {error}"
            raise Fault("clock", message, field) from error
        if default is not None and default is not LAPSE:
            if complaint := why_invalid(position, seat, default):
                raise Fault("clock", f"seat {seat}'s default is {default!r}. {complaint}", field)
            if default["type"] in step.asides:
                raise Fault("clock", f"seat {seat}'s default leaves it still asked", field)


def why_invalid(position: Position[Any], seat: int, action: object) -> str | None:
    """Why `action` fills in none of the seat's offers, without running the rules."""
    if not isinstance(action, Mapping):
        return "An action is a dict, such as fill(offer, card=...) makes."
    for offer in position.offers.get(seat, ()):
        if offer["type"] == action.get("type"):
            try:
                read_move(seat, offer, action)
            except Refusal as refusal:
                return refusal.message
            return None
    return "No such move is on offer."


def refusal_of(rules: Rules, table: Table, seat: int, action: Action) -> tuple[str, str] | None:
    try:
        apply(rules, table, acting(table, seat, action))
    except Refusal as refusal:
        return refusal.code, refusal.message
    except Exception as error:
        advice = "why_not is given unchecked input: any field may be missing, or of any type."
        raise Fault("refusal", f"refusing {action} raised {error!r}", "why_not", advice) from error
    return None


def invalid_actions(offer: Offer, action: Action) -> Iterator[Action]:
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
