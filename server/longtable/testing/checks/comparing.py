"""Naming the field in which two states, views or items of news differ."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any

from longtable.engine import Content, Memo
from longtable.table.state import Rules, Table

_LEAVES = (str, int, float, bool, type(None))
_LONGEST_QUOTE = 60


def plain(value: Any) -> Any:
    """`value` as dicts and lists, under the names that its author gave its parts."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, _LEAVES):
        return value
    if isinstance(value, Content | Memo):
        return None
    if isinstance(value, Mapping):
        return {key if type(key) is str else repr(key): plain(item) for key, item in value.items()}
    if is_dataclass(value):
        parts = {field.name: plain(getattr(value, field.name)) for field in fields(value)}
        return {"__class__": type(value).__name__, **parts}
    return [plain(item) for item in value]


def observe(rules: Rules, table: Table) -> Any:
    """The state, news, offers and views. State is first, so a diff finds the root cause first."""
    position, seats = table.dealt, range(len(table.players))
    news = [report.news for report in table.reports if report.seq == table.seq]
    return plain(
        {
            "state": position.state,
            "steps": position.steps,
            "result": position.result,
            "draws": position.draws,
            "news": news,
            "offers": position.offers,
            "public_view": rules.game.public_view(position.scene(None)),
            "seat_view": [rules.game.seat_view(position.scene(seat), seat) for seat in seats],
            "seat_details": [rules.game.seat_details(position.scene(seat), seat) for seat in seats],
        }
    )


def difference(first: Any, second: Any, path: str = "") -> tuple[str, str] | None:
    """The first field that differs between two `plain` values, and how."""
    if isinstance(first, dict) and isinstance(second, dict):
        if list(first) != list(second):
            return path, f"its keys were {_quote(list(first))}, and then {_quote(list(second))}"
        parts = [(f"{path}.{key}".lstrip("."), first[key], second[key]) for key in first]
    elif isinstance(first, list) and isinstance(second, list) and len(first) == len(second):
        parts = [(f"{path}[{n}]", *pair) for n, pair in enumerate(zip(first, second, strict=True))]
    elif first == second:
        return None
    else:
        return path, f"it was {_quote(first)}, and then {_quote(second)}"
    return next(filter(None, (difference(a, b, where) for where, a, b in parts)), None)


def parts_of(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    """A part of a view and everything in it, each with its JSON pointer."""
    yield path, value
    if isinstance(value, dict | list | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from parts_of(item, f"{path}/{key}")


def in_authors_terms(pointer: str) -> str:
    """A JSON pointer into a view, with the method that made that part."""
    makers = {
        "/game": "public_view",
        "/you/game": "seat_view",
        "/you/details": "seat_details",
        "/you/offers": "the step's offers",
        "/table/waiting": "the step's seats, which only a Window keeps secret",
        "/you/channels": "secret_channels",
        "/news": "flow.tell",
    }
    maker = next((makers[root] for root in makers if f"{pointer}/".startswith(f"{root}/")), None)
    return f"{pointer}, from {maker}" if maker else pointer


def _quote(value: object) -> str:
    said = repr(value)
    return said if len(said) <= _LONGEST_QUOTE else f"{said[:_LONGEST_QUOTE]}…"
