"""Frozen state to JSON and back, for snapshots. It builds only dataclasses and enums."""

import sys
from collections.abc import Collection
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import reduce
from typing import Any

from longtable.engine.errors import BrokenRule
from longtable.engine.packs import Content

_PLAIN = (str, int, float, bool, type(None))


def flatten(value: object) -> Any:
    """`value` as JSON values. Tuples become arrays; anything else is an object with one key."""
    kind = type(value)
    if kind in _PLAIN:
        return value
    if type(value) is tuple:
        return [flatten(item) for item in value]
    if type(value) is list:
        return {"list": [flatten(item) for item in value]}
    if type(value) is dict:
        return {"dict": [[flatten(key), flatten(item)] for key, item in value.items()]}
    if isinstance(value, Content):
        return {"content": None}
    name = f"{kind.__module__}:{kind.__qualname__}"
    if isinstance(value, Enum):
        return {name: value.name}
    if is_dataclass(value):
        return {name: {field.name: flatten(getattr(value, field.name)) for field in fields(value)}}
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
            return {build(key): build(item) for key, item in inner}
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
