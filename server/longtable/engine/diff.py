"""Encoding views, and the RFC 6902 operations that turn one into the next."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

import orjson
from typing_extensions import TypedDict

_SEQUENCES = (list, tuple)


class Operation(TypedDict):
    op: Literal["add", "remove", "replace"]
    path: str
    value: NotRequired[Any]


def encode(value: object) -> bytes:
    """Compact JSON. Raises TypeError on a dataclass, so state cannot slip into a view whole."""
    return orjson.dumps(value, option=orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_STRICT_INTEGER)


def canonical(value: object) -> bytes:
    """Compact JSON with sorted keys, for hashing."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def diff(before: object, after: object, path: str = "") -> list[Operation]:
    operations: list[Operation] = []
    _compare(before, after, path, operations)
    return operations


def _same(before: object, after: object) -> bool:
    # Python holds that [1] == [True] == [1.0]; their encodings tell them apart.
    return before is after or (
        before == after and (type(before) is str or encode(before) == encode(after))
    )


def _compare(before: object, after: object, path: str, operations: list[Operation]) -> None:
    if _same(before, after):
        return
    if isinstance(before, dict) and isinstance(after, dict):
        _compare_objects(before, after, path, operations)
    elif isinstance(before, _SEQUENCES) and isinstance(after, _SEQUENCES):
        _compare_arrays(before, after, path, operations)
    else:
        operations.append({"op": "replace", "path": path, "value": after})


def _compare_objects(
    before: dict[str, Any], after: dict[str, Any], path: str, operations: list[Operation]
) -> None:
    for key in before:
        if key not in after:
            operations.append({"op": "remove", "path": _member(path, key)})
    for key, value in after.items():
        if key not in before:
            operations.append({"op": "add", "path": _member(path, key), "value": value})
        elif before[key] is not value:
            _compare(before[key], value, _member(path, key), operations)


def _member(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def _compare_arrays(
    before: Sequence[Any], after: Sequence[Any], path: str, operations: list[Operation]
) -> None:
    old, new = len(before), len(after)
    # Setting aside a common tail makes one insertion or removal cost one operation.
    while old != new and old and new and _same(before[old - 1], after[new - 1]):
        old, new = old - 1, new - 1
    edits: list[Operation] = []
    for index in range(min(old, new)):
        if before[index] is not after[index]:
            _compare(before[index], after[index], f"{path}/{index}", edits)
    for index in range(old - 1, new - 1, -1):
        edits.append({"op": "remove", "path": f"{path}/{index}"})
    for index in range(old, new):
        edits.append({"op": "add", "path": f"{path}/{index}", "value": after[index]})
    if len(edits) > 1:
        whole: Operation = {"op": "replace", "path": path, "value": after}
        if len(encode(whole)) < len(encode(edits)):
            edits = [whole]
    operations.extend(edits)
