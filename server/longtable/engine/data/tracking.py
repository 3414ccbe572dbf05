"""Functions of a game's state that run again only when something that they read has changed.

The function is given a stand-in for the state, which notes each field that is read. The result is
kept in the state's `Memo` for as long as all those reads give the very same objects.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, cached_property, partial, wraps
from inspect import getmembers_static
from operator import attrgetter
from typing import Any, TypeVar, cast

import orjson

from longtable.engine.data.memo import Read

F = TypeVar("F", bound=Callable[..., Any])

_MOST_RESULTS = 1024
"""For one table. It matters only if a game passes ever new arguments."""
_ABSENT = object()
_BY_IDENTITY = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_SUBCLASS


def tracked(function: F) -> F:
    """For `function(state, *names)`, where the state has a `memo` and names are such as a seat.

    It may use nothing else that changes, and nobody may change what it returns.
    """

    @wraps(function)
    def kept(state: Any, *names: Any) -> Any:
        if type(state) in _RECORDERS:
            return state._note(lambda later: kept(later, *names))
        results, slot = state.memo.results, (function, names)
        if earlier := results.get(slot):
            for read, found in earlier[0]:
                if read(state) is not found:
                    break
            else:
                return earlier[1]
        elif len(results) >= _MOST_RESULTS:
            results.clear()
        reads: list[Read] = []
        result = function(_recorder(state, reads), *names)
        if earlier and _is_same(earlier[1], result):
            result = earlier[1]  # So what depends on it is kept too, and the diff skips it.
        results[slot] = reads, result
        return result

    return cast(F, kept)


def _is_same(earlier: object, later: object) -> bool:
    """Equal is not enough: a replay that starts with an empty memo must meet the same key order."""
    try:
        return earlier == later and _exactly(earlier) == _exactly(later)
    except TypeError:
        return False


def _exactly(value: object) -> bytes:
    return orjson.dumps(value, id, _BY_IDENTITY | orjson.OPT_NON_STR_KEYS)


_RECORDERS: set[type] = set()


def _recorder(state: Any, reads: list[Read]) -> Any:
    kind: type = type(state)
    recorder: Any = object.__new__(_recorder_class(kind))
    vars(recorder).update(_state=state, _reads=reads)
    return recorder


@cache
def _recorder_class(kind: type) -> type:
    """A subclass of the state's class, so that its methods and properties are followed too."""
    cached = getmembers_static(kind, lambda member: isinstance(member, cached_property))
    names = [*(field.name for field in fields(kind)), *(name for name, _ in cached)]
    members: dict[str, Any] = {name: _Field(name) for name in names}
    made = type(kind.__name__, (kind,), {**members, "__class__": kind, "_note": _note})
    _RECORDERS.add(made)
    return made


def _note(recorder: Any, read: Callable[[Any], Any]) -> Any:
    found = read(recorder._state)
    recorder._reads.append((read, found))
    return found


class _Field:
    """Only the first read comes here: after it, the value is in the recorder's own `__dict__`."""

    def __init__(self, name: str) -> None:
        self._name, self._read = name, attrgetter(name)

    def __get__(self, recorder: Any, _: object = None) -> Any:
        found = self._read(recorder._state)
        if type(found) in (tuple, dict) and _holds_dataclasses(found):
            found = _Items(found, self._read, recorder._reads)
        else:
            recorder._reads.append((self._read, found))
        recorder.__dict__[self._name] = found
        return found


def _holds_dataclasses(items: Any) -> bool:
    return bool(items) and _is_dataclass(
        type(next(iter(items.values())) if type(items) is dict else items[0])
    )


_is_dataclass: Callable[[type], bool] = cache(is_dataclass)


class _Items:
    """A tuple or dict of dataclasses, such as the players. Reading one item depends on it alone.

    Any other use depends on them all.
    """

    __slots__ = ("_is_noted", "_items", "_read", "_reads", "_seen")

    def __init__(self, items: Any, read: Callable[[Any], Any], reads: list[Read]) -> None:
        self._items, self._read, self._reads = items, read, reads
        self._seen: dict[Any, Any] = {}
        self._is_noted = False

    def __getitem__(self, key: Any) -> Any:
        if type(key) is not int and type(key) is not str:
            return self._all()[key]
        if (item := self._seen.get(key, _ABSENT)) is _ABSENT:
            try:
                item = self._seen[key] = self._items[key]
            except LookupError:
                self._all()
                raise
            self._reads.append((partial(_item, self._read, key), item))
        return item

    def _all(self) -> Any:
        if not self._is_noted:
            self._is_noted = True
            self._reads.append((self._read, self._items))
        return self._items

    def __getattr__(self, name: str) -> Any:
        return getattr(self._all(), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`."""
        return type(self._all())

    def __iter__(self) -> Any:
        return iter(self._all())

    def __reversed__(self) -> Any:
        return reversed(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __contains__(self, item: object) -> bool:
        return item in self._all()

    def __eq__(self, other: object) -> bool:
        return bool(self._all() == other)

    def __hash__(self) -> int:
        return hash(self._all())

    def __add__(self, other: Any) -> Any:
        return self._all() + other

    def __radd__(self, other: Any) -> Any:
        return other + self._all()

    def __or__(self, other: Any) -> Any:
        return self._all() | other

    def __ror__(self, other: Any) -> Any:
        return other | self._all()

    def __repr__(self) -> str:
        return repr(self._all())


def _item(read: Callable[[Any], Any], key: Any, state: Any) -> Any:
    try:
        return read(state)[key]
    except (LookupError, TypeError):
        return _ABSENT
