"""Copies of a dataclass, a tuple or a dict with a part changed, for updating frozen state."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from inspect import isfunction, signature
from typing import TYPE_CHECKING, Any, TypeVar, overload

__all__ = ["with_changes", "with_fields", "with_item"]

K = TypeVar("K")
T = TypeVar("T")

_HOOKS = ("__new__", "__post_init__", "__init_subclass__")

if TYPE_CHECKING:
    # mypy checks the field names and types that are passed to `dataclasses.replace`.
    from dataclasses import replace as with_changes
else:

    def with_changes(original: Any, /, **changes: Any) -> Any:
        """The same as `dataclasses.replace`, and several times quicker for a plain dataclass."""
        kind = original.__class__
        names, draft_of = _drafter(kind)
        if not (draft_of and names.issuperset(changes)):
            return replace(original, **changes)
        draft = draft_of(original)
        for name in changes:
            setattr(draft, name, changes[name])
        draft.__class__ = kind
        return draft


@cache
def _drafter(kind: type) -> tuple[frozenset[str], Callable[[Any], Any] | None]:
    """The fields' names, and a function that copies them into a subclass that is not frozen.

    Its source is generated, as a dataclass's own methods are: a loop takes three times as long.
    """
    if not _is_plain(kind):
        return frozenset(), None
    names = [field.name for field in fields(kind)]
    thawed = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    scope: dict[str, Any] = {"new": object.__new__, "Draft": type(kind.__name__, (kind,), thawed)}
    copying = "".join(f"draft.{name} = original.{name}; " for name in names)
    exec(f"def draft_of(original): draft = new(Draft); {copying}return draft", scope)
    return frozenset(names), scope["draft_of"]


def _is_plain(kind: Any) -> bool:
    """Whether it is a frozen dataclass whose constructor does nothing but store its arguments."""
    if not (_is_generated(kind.__init__) and _is_generated(kind.__setattr__)):
        return False
    return (
        type(kind) is type
        and set(signature(kind).parameters) == {field.name for field in fields(kind)}
        and not any(hook in vars(base) for base in kind.__mro__[:-1] for hook in _HOOKS)
    )


def _is_generated(method: object) -> bool:
    return isfunction(method) and method.__code__.co_filename == "<string>"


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
    return with_item(items, key, with_changes(items[key], **changes))
