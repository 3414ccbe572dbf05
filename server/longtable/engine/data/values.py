"""Dataclasses for the server's own values, of which every move makes several.

The type checker treats them as frozen, but at run time they are not, because a frozen dataclass is
several times slower to construct. Values that a game's code receives are really frozen.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

__all__ = ["copy_with", "value"]

T = TypeVar("T")

_READERS: dict[type, Callable[[Any], tuple[Any, ...]]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def value(kind: type[T]) -> type[T]:
    made: Any = dataclass(slots=True, unsafe_hash=True)(kind)
    _READERS[made] = attrgetter(*(field.name for field in fields(made)))
    return made  # type: ignore[no-any-return]


if TYPE_CHECKING:
    # mypy checks the field names and types that are passed to `dataclasses.replace`.
    from dataclasses import replace as copy_with
else:

    def copy_with(original: Any, /, **changes: Any) -> Any:
        """A quicker `dataclasses.replace`, for a `value` of two fields or more."""
        kind = type(original)
        copy = kind(*_READERS[kind](original))
        for name, new in changes.items():
            setattr(copy, name, new)
        return copy
