"""Frozen state to JSON and back, for snapshots. It builds only dataclasses and enums."""

import sys
from collections.abc import Collection
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, reduce
from itertools import chain
from typing import Any

from longtable.engine.errors import BrokenRule
from longtable.engine.packs import Content

_PLAIN = frozenset([str, int, float, bool, type(None)])


def flatten(value: Any) -> Any:
    """`value` as JSON values. Tuples become arrays; anything else is an object with one key."""
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if kind is tuple:
        return [item if type(item) in _PLAIN else flatten(item) for item in value]
    if kind is dict:
        return {"dict": flatten(tuple(chain.from_iterable(value.items())))}
    if kind is list:
        return {"list": flatten(tuple(value))}
    if isinstance(value, Content):
        return {"content": None}
    name, field_names = _shape(kind)
    if field_names is None:
        return {name: value.name}
    return {
        name: {
            field: item if type(item := getattr(value, field)) in _PLAIN else flatten(item)
            for field in field_names
        }
    }


@cache
def _shape(kind: type) -> tuple[str, tuple[str, ...] | None]:
    """A class's name in a snapshot, and its fields unless it is an enum."""
    name = f"{kind.__module__}:{kind.__qualname__}"
    if issubclass(kind, Enum):
        return name, None
    if is_dataclass(kind):
        return name, tuple(field.name for field in fields(kind))
    raise BrokenRule(
        f"state cannot hold a {kind.__name__}: use frozen dataclasses, enums, tuples and dicts"
    )


def rebuild(flat: Any, content: Content, packages: Collection[str]) -> Any:
    """The reverse of `flatten`, for classes already imported from the top-level `packages`."""

    def build(value: Any) -> Any:
        if type(value) is list:
            return tuple([build(item) for item in value])
        if type(value) is not dict:
            return value
        ((name, inner),) = value.items()
        if name == "list":
            return [build(item) for item in inner]
        if name == "dict":
            flat_items = build(inner)
            return dict(zip(flat_items[::2], flat_items[1::2], strict=True))
        if name == "content":
            return content
        kind = _find_class(name, packages)
        if issubclass(kind, Enum):
            return kind[inner]
        return kind(**{field: build(item) for field, item in inner.items()})

    return build(flat)


def _find_class(name: str, packages: Collection[str]) -> type[Any]:
    module, _, path = name.partition(":")
    if module.partition(".")[0] in packages:
        found: object = reduce(getattr, path.split("."), sys.modules[module])
        if isinstance(found, type) and (is_dataclass(found) or issubclass(found, Enum)):
            return found
    raise ValueError(f"{name} is not part of this game's state")
