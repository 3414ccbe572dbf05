"""One pack, written as its differences from another.

Each name that differs has `null` (it is gone), `{"value": …}` or, for a list, `{"parts": […]}`.
A part is `[start, stop]`, a run of the old list, or `{"value": …}`, a new entry.
"""

from collections import defaultdict, deque
from collections.abc import Mapping
from typing import Any

from longtable.engine.data.encoding import canonical
from longtable.engine.errors import BadPack


def changes_between(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    changes: dict[str, Any] = {name: None for name in old if name not in new}
    for name, value in new.items():
        if name in old and canonical(old[name]) == canonical(value):
            continue
        are_lists = isinstance(value, list) and isinstance(old.get(name), list)
        changes[name] = {"parts": _parts(old[name], value)} if are_lists else {"value": value}
    return changes


def changed(old: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply the result of `changes_between`. The changes are untrusted input."""
    new = dict(old)
    for name, change in changes.items():
        match change:
            case None if name in new:
                del new[name]
            case {"value": value}:
                new[name] = value
            case {"parts": list(parts)} if isinstance(old.get(name), list):
                new[name] = _joined(old[name], parts)
            case _:
                raise BadPack(f"the change to “{name[:40]}” makes no sense")
    return new


def _parts(old: list[Any], new: list[Any]) -> list[Any]:
    unused: dict[bytes, deque[int]] = defaultdict(deque)
    for place, entry in enumerate(old):
        unused[canonical(entry)].append(place)
    parts: list[Any] = []
    for entry in new:
        if not (places := unused.get(canonical(entry))):
            parts.append({"value": entry})
            continue
        place = places.popleft()
        if parts and isinstance(parts[-1], list) and parts[-1][1] == place:
            parts[-1][1] += 1
        else:
            parts.append([place, place + 1])
    return parts


def _joined(old: list[Any], parts: list[Any]) -> list[Any]:
    new: list[Any] = []
    # Each old entry may be copied only once, so a small change cannot expand into a huge list.
    copied: set[int] = set()
    for part in parts:
        match part:
            case {"value": value}:
                new.append(value)
            case [int(start), int(stop)] if 0 <= start < stop <= len(old) and copied.isdisjoint(
                range(start, stop)
            ):
                copied.update(range(start, stop))
                new += old[start:stop]
            case _:
                raise BadPack("a change to a list makes no sense")
    return new
