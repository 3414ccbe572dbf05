"""Copies of a tuple or a dict with one item changed, for updating nested frozen state."""

from dataclasses import replace
from typing import Any, TypeVar, overload

K = TypeVar("K")
T = TypeVar("T")


@overload
def with_item(items: tuple[T, ...], key: int, item: T, /) -> tuple[T, ...]: ...
@overload
def with_item(items: dict[K, T], key: K, item: T, /) -> dict[K, T]: ...
def with_item(items: Any, key: Any, item: Any, /) -> Any:
    """A copy of `items` with `item` at `key`. A dict may gain a key; a tuple keeps its length."""
    if isinstance(items, dict):
        return {**items, key: item}
    copy = list(items)
    copy[key] = item
    return tuple(copy)


@overload
def with_fields(items: tuple[T, ...], key: int, /, **changes: Any) -> tuple[T, ...]: ...
@overload
def with_fields(items: dict[K, T], key: K, /, **changes: Any) -> dict[K, T]: ...
def with_fields(items: Any, key: Any, /, **changes: Any) -> Any:
    """A copy of `items` in which the dataclass at `key` has these fields changed."""
    return with_item(items, key, replace(items[key], **changes))
