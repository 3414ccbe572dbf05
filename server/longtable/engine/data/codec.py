"""Frozen state to JSON and back, for snapshots. It builds only dataclasses and enums.

The JSON is `[kinds, parts]`. A part is `[kind, items, links]`, where `kind` is a place in `kinds`
and `links` are the places in `items` that hold the number of an earlier part. So a part that is
met twice is written once, and reading is one loop. The last part holds the value itself.
"""

import sys
from collections.abc import Callable, Collection, Iterable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, reduce
from itertools import chain
from operator import attrgetter
from typing import Any

from longtable.engine.content.packs import Content
from longtable.engine.data.memo import Memo
from longtable.engine.errors import BrokenRule
from longtable.engine.language.phrases import Phrase, phrase

_PLAIN = frozenset([str, int, float, bool, type(None)])

_Label = tuple[str, ...]
"""A kind's name, and then its fields if it is a dataclass."""
_Unpacker = Callable[[Any], Iterable[Any]]
_Maker = Callable[[list[Any]], Any]


def flatten(value: Any) -> Any:
    """`value` as JSON values."""
    writer = _Writer()
    writer.write((value,))
    return [writer.labels, writer.parts]


def rebuild(flat: Any, content: Content, packages: Collection[str]) -> Any:
    """The reverse of `flatten`, for classes already imported from the top-level `packages`."""
    labels, parts = flat
    makers = [_maker(tuple(label), content, packages) for label in labels]
    built: list[Any] = []
    for kind, items, links in parts:
        if links:
            items = items.copy()
            for place in links:
                items[place] = built[items[place]]
        built.append(makers[kind](items))
    return built[-1][0]


class _Writer:
    def __init__(self) -> None:
        self.labels: list[_Label] = []
        self.parts: list[tuple[int, list[Any], list[int]]] = []
        self._kinds: dict[type, tuple[int, _Unpacker]] = {}
        self._numbers: dict[int, int] = {}
        self._written: list[Any] = []
        """Keeps each written part alive, so that Python cannot reuse its `id` for another."""

    def write(self, part: Any) -> int:
        kind, unpack = self._kinds.get(type(part)) or self._add_kind(type(part))
        items, links, numbers = list(unpack(part)), [], self._numbers
        for place, item in enumerate(items):
            if type(item) not in _PLAIN:
                number = numbers.get(id(item))
                items[place] = self.write(item) if number is None else number
                links.append(place)
        number = numbers[id(part)] = len(self.parts)
        self.parts.append((kind, items, links))
        self._written.append(part)
        return number

    def _add_kind(self, kind: type) -> tuple[int, _Unpacker]:
        label, unpack = _shape(kind)
        self._kinds[kind] = len(self.labels), unpack
        self.labels.append(label)
        return self._kinds[kind]


@cache
def _shape(kind: type) -> tuple[_Label, _Unpacker]:
    if kind is tuple or kind is list:
        return (kind.__name__,), iter
    if kind is dict:
        return ("dict",), lambda part: chain.from_iterable(part.items())
    if kind is Phrase:
        return ("phrase",), lambda part: (str(part), part.book, part.key, part.gaps)
    if issubclass(kind, Content) or kind is Memo:
        return ("memo" if kind is Memo else "content",), lambda _: ()
    name = f"{kind.__module__}:{kind.__qualname__}"
    if issubclass(kind, Enum):
        return (name,), lambda member: (member.name,)
    if not is_dataclass(kind):
        raise BrokenRule(
            f"state cannot hold a {kind.__name__}: use frozen dataclasses, enums, tuples and dicts"
        )
    names = [field.name for field in fields(kind)]
    if len(names) > 1:
        return (name, *names), attrgetter(*names)
    return (name, *names), lambda part: [getattr(part, field) for field in names]


def _maker(label: _Label, content: Content, packages: Collection[str]) -> _Maker:
    name, *names = label
    if name == "content":
        return lambda _: content
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    kind: type = _find_class(name, packages)
    if _shape(kind)[0] != label:
        raise ValueError(f"{name} has other fields now")
    if issubclass(kind, Enum):
        return lambda items: kind[items[0]]
    if _parameters(kind) == names:
        return lambda items: kind(*items)
    return lambda items: kind(**dict(zip(names, items, strict=True)))


_BUILT_IN: dict[str, _Maker] = {
    "tuple": tuple,
    "list": list,
    "dict": lambda items: dict(zip(items[::2], items[1::2], strict=True)),
    "memo": lambda _: Memo(),
    "phrase": lambda items: phrase(*items),
}


def _parameters(kind: type[Any]) -> list[str]:
    """The constructor's positional parameters. Passing by position is quicker than by name."""
    code = getattr(kind.__init__, "__code__", None)
    return list(code.co_varnames[1 : code.co_argcount]) if code else []


def _find_class(name: str, packages: Collection[str]) -> type[Any]:
    module, _, path = name.partition(":")
    if module.partition(".")[0] in packages:
        found: object = reduce(getattr, path.split("."), sys.modules[module])
        if isinstance(found, type) and (is_dataclass(found) or issubclass(found, Enum)):
            return found
    raise ValueError(f"{name} is not part of this game's state")
