"""What differs between two states, as text that depends on their values alone.

Logs hold hashes of this text, so it can never change for values that it already describes. It
does not depend on which objects are shared, on the names of classes, on the order of fields or
keys, on the hash seed, or on the version of Python or Unicode.
"""

from collections.abc import Callable, Container, Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from itertools import compress, repeat
from operator import is_not
from typing import Any, TypeVar

from longtable.engine.content.packs import Content
from longtable.engine.language.phrases import Phrase

K = TypeVar("K")

_STRINGS = frozenset([str, Phrase])
_PLAIN = frozenset([*_STRINGS, int, bool, bytes, type(None)])
_DEEPEST = 40
_QUICKER_TO_WALK = 6

ABSENT = object()


def changed_keys(old: Mapping[K, Any], new: Mapping[K, Any]) -> list[K]:
    """The keys of `new` that held another object in `old`, or none. It runs no loop in Python."""
    return list(compress(new, map(is_not, new.values(), map(old.get, new, repeat(ABSENT)))))


class Comparison:
    """Walks two values in tandem. A part that they share is skipped, so a small change is cheap.

    A dataclass's field is named with the field that holds the dataclass, as in `players.coins`.
    Only the `known` fields are compared.
    """

    __slots__ = ("_known", "unknown")

    def __init__(self, known: Container[str]) -> None:
        self._known = known
        self.unknown: set[str] = set()
        """The fields that were left out, of those that only the later value has."""

    def change(self, old: Any, new: Any, holder: str, depth: int = 0) -> str:
        """Empty if the two are equal. `holder` is the name of the field that holds them."""
        kind: type = type(new)
        if kind in _PLAIN:
            # Unlike `repr`, `ascii` does not ask Unicode's tables what is printable.
            is_alike = type(old) is kind or (kind in _STRINGS and type(old) in _STRINGS)
            return "" if is_alike and old == new else ascii(new)
        if old is new or depth > _DEEPEST:
            return ""
        old_kind: type = type(old)
        compare = _comparer(kind)
        if old_kind is not kind and _comparer(old_kind) is not compare:
            old = ABSENT
        return compare(self, old, new, holder, depth + 1)

    def _dataclass(self, old: Any, new: Any, holder: str, depth: int) -> str:
        kind: type = type(new)
        old_kind: type = type(old)
        names, parts = _fields(kind, holder), []
        had = names if old_kind is kind else _fields(old_kind, holder)
        for name, full_name in names.items():
            was, now = getattr(old, name) if name in had else ABSENT, getattr(new, name)
            if was is now:
                continue
            if full_name in self._known:
                if change := self.change(was, now, name, depth):
                    parts.append(f"{name}={change}")
            elif was is ABSENT:
                self.unknown.add(full_name)
        if had is not names:
            parts += [f"{n}=" for n in had if n not in names and had[n] in self._known]
        return f"({','.join(parts)})" if parts or old is ABSENT else ""

    def _mapping(self, old: Any, new: Any, holder: str, depth: int) -> str:
        had, parts, added = {} if old is ABSENT else old, [], 0
        for key in changed_keys(had, new) if len(new) > _QUICKER_TO_WALK else new:
            if (was := had.get(key, ABSENT)) is not (now := new[key]):
                added += was is ABSENT
                if change := self.change(was, now, holder, depth):
                    name = (
                        ascii(key) if type(key) is str else self.change(ABSENT, key, holder, depth)
                    )
                    parts.append(f"{name}:{change}")
        if len(had) + added != len(new):
            parts += [f"{self.change(ABSENT, k, holder, depth)}:" for k in had if k not in new]
        parts.sort()
        return f"{{{','.join(parts)}}}" if parts or old is ABSENT else ""

    def _sequence(self, old: Any, new: Any, holder: str, depth: int) -> str:
        had, new, parts = () if old is ABSENT else tuple(old), tuple(new), []
        if _PLAIN.issuperset(map(type, new)):
            # One card drawn moves all the others, so a plain list is written whole unless it grew.
            if old is ABSENT or new[: len(had)] != had:
                return ascii(new)
            return f"+{new[len(had) :]!a}" if len(new) > len(had) else ""
        for place, now in enumerate(new):
            was = had[place] if place < len(had) else ABSENT
            if was is not now and (change := self.change(was, now, holder, depth)):
                parts.append(f"{place}:{change}")
        return f"[{len(new)};{','.join(parts)}]" if parts or len(new) != len(had) else ""

    def _whole(self, old: Any, new: Any, holder: str, depth: int) -> str:
        text = self._text(new, holder, depth)
        return "" if old is not ABSENT and self._text(old, holder, depth) == text else text

    def _text(self, value: Any, holder: str, depth: int) -> str:
        if isinstance(value, Enum):
            return f"<{value.name}>"
        if isinstance(value, float):
            # The last digits vary with the platform. Adding zero turns -0.0 into 0.0.
            return f"{value + 0.0:.12g}"
        if isinstance(value, set | frozenset):
            return f"<{','.join(sorted(self.change(ABSENT, v, holder, depth) for v in value))}>"
        return ascii(value) if type(value) in _PLAIN else "?"


@cache
def _comparer(kind: type) -> Callable[[Comparison, Any, Any, str, int], str]:
    if issubclass(kind, Content | Enum):
        return Comparison._whole
    if is_dataclass(kind):
        return Comparison._dataclass
    if issubclass(kind, Mapping):
        return Comparison._mapping
    return Comparison._sequence if issubclass(kind, tuple | list) else Comparison._whole


@cache
def _fields(kind: type, holder: str) -> dict[str, str]:
    """Each compared field's name, in alphabetical order, with its full name."""
    names = [field.name for field in fields(kind) if field.compare] if is_dataclass(kind) else []
    return {name: f"{holder}.{name}" for name in sorted(names)}
