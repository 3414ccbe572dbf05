"""Finding out what a function reads of a state, by giving it a proxy that notes each read."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cache, cached_property
from inspect import getmembers_static
from typing import Any

from longtable.engine.data.memo import Memo, Read
from longtable.engine.errors import BrokenRule

RECORDERS: set[type] = set()
"""The classes of the proxies for states."""

_FINISHED = object()
"""Takes the place of a recording's state once its function has returned."""


def record(
    function: Callable[..., Any], state: Any, names: Sequence[Any]
) -> tuple[list[Read], Any]:
    """What `function(state, *names)` read, in order, and its result."""
    kind: type = type(state)
    recorder: Any = object.__new__(_recorder_class(kind))
    recording = recorder.__dict__["_recording"] = _Recording(state)
    try:
        result = function(recorder, *names)
        return recording.reads, result._all() if type(result) in _PROXIES.values() else result
    finally:
        recording.state = _FINISHED


class _Recording:
    __slots__ = ("reads", "state")

    def __init__(self, state: Any) -> None:
        self.state = state
        self.reads: list[Read] = []

    def look(self, read: Callable[[Any], Any]) -> Any:
        if self.state is _FINISHED:
            raise BrokenRule(
                "a tracked function's result still reads the state, and would go stale:"
                " copy what it needs with tuple(…), list(…) or dict(…)"
            )
        return read(self.state)

    def note(self, read: Callable[[Any], Any]) -> Any:
        found = self.look(read)
        self.reads.append((read, None, found))
        return found


@cache
def _recorder_class(kind: type) -> type:
    """A subclass of the state's class, so that its methods and properties are followed too."""
    cached = getmembers_static(kind, lambda member: isinstance(member, cached_property))
    names = [*(field.name for field in fields(kind)), *(name for name, _ in cached)]
    members: dict[str, Any] = {name: _Field(name) for name in names}
    made = type(kind.__name__, (kind,), {**members, "__class__": kind})
    RECORDERS.add(made)
    return made


class _Field:
    """Only the first read comes here: after it, the value is in the recorder's own `__dict__`."""

    def __init__(self, name: str) -> None:
        read = operator.attrgetter(name)
        self._name, self._read, self._read_type = name, read, lambda state: type(read(state))

    def __get__(self, recorder: Any, _: object = None) -> Any:
        recording, read = recorder._recording, self._read
        found = recording.look(read)
        kind = type(found)
        if kind in _PROXIES and found and _is_dataclass(type(_first(found))):
            # A proxy cannot see `is None`, so merely fetching the field depends on its type.
            recording.reads.append((self._read_type, None, kind))
            found = _PROXIES[kind](found, read, recording)
        elif kind is not Memo:  # The memo keeps the reads, so that would be a cycle.
            recording.reads.append((read, None, found))
        recorder.__dict__[self._name] = found
        return found


def _first(items: Any) -> Any:
    return next(iter(items.values())) if type(items) is dict else items[0]


_is_dataclass: Callable[[type], bool] = cache(is_dataclass)


def _on_all(operation: Callable[..., Any]) -> Any:
    return lambda proxy, *arguments: operation(proxy._all(), *arguments)


class _Items:
    """A tuple or dict of dataclasses, such as the players. Reading one item depends on it alone.

    Any other use depends on them all.
    """

    __slots__ = ("_is_noted", "_items", "_place", "_read", "_recording", "_seen")

    def __init__(self, items: Any, read: Callable[[Any], Any], recording: _Recording) -> None:
        self._items, self._read, self._recording = items, read, recording
        self._seen: dict[Any, Any] = {}
        self._is_noted = False
        self._place = len(recording.reads) - 1
        """Where the read of the field's type is. The first use covers it, and takes its place."""

    def _note(self, key: int | str | None, found: Any) -> None:
        recording = self._recording
        recording.look(self._read)
        if self._seen:
            recording.reads.append((self._read, key, found))
        else:
            recording.reads[self._place] = self._read, key, found

    def __getitem__(self, key: Any) -> Any:
        if self._is_noted or (type(key) is not int and type(key) is not str):
            return self._all()[key]
        if key not in self._seen:
            try:
                found = self._items[key]
            except (LookupError, TypeError):
                return self._all()[key]
            self._note(key, found)
            self._seen[key] = found
        return self._seen[key]

    def _all(self) -> Any:
        if not self._is_noted:
            self._note(None, self._items)
            self._is_noted = True
        return self._items

    def __getattr__(self, name: str) -> Any:
        return getattr(self._all(), name)

    __class__ = property(_on_all(type))
    __iter__, __reversed__, __len__ = _on_all(iter), _on_all(reversed), _on_all(len)
    __contains__, __eq__ = _on_all(operator.contains), _on_all(operator.eq)
    __hash__, __repr__ = _on_all(hash), _on_all(repr)


@Sequence.register
class _TupleItems(_Items):
    __slots__ = ()
    __add__, __radd__ = _on_all(operator.add), _on_all(lambda own, other: other + own)
    __mul__ = __rmul__ = _on_all(operator.mul)


@Mapping.register
class _DictItems(_Items):
    __slots__ = ()
    __or__, __ror__ = _on_all(operator.or_), _on_all(lambda own, other: other | own)


_PROXIES: dict[type, Any] = {tuple: _TupleItems, dict: _DictItems}
