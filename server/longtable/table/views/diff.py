"""The RFC 6902 operations that turn one view into the next."""

from collections.abc import Collection, Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from longtable.engine.data.changes import ABSENT, changed_keys
from longtable.engine.data.encoding import encode
from longtable.engine.language.phrases import Phrase

_SEQUENCES = (list, tuple)
_SCALARS = frozenset([int, str, Phrase, bool, type(None)])
_SHORT_LIST = 32
_QUICKER_TO_WALK = 4
"""An object in which at most this many members are new is not first compared whole."""


class Operation(TypedDict):
    op: Literal["add", "remove", "replace"]
    path: str
    value: NotRequired[Any]


def diff(
    before: object, after: object, path: str = "", whole: str | None = None
) -> list[Operation]:
    """Parts that the two share by identity are never looked into.

    If their member named `whole` differs, it is replaced in one operation.
    """
    operations: list[Operation] = []
    if before is not after:
        _compare(before, after, path, operations, whole)
    return operations


def _same(before: object, after: object) -> bool:
    # Python holds that [1] == [True] == [1.0]; their encodings tell them apart.
    return before is after or (before == after and encode(before) == encode(after))


def _compare(
    before: Any, after: Any, path: str, operations: list[Operation], whole: str | None = None
) -> None:
    if not (isinstance(after, dict) and isinstance(before, dict)):
        if isinstance(after, _SEQUENCES) and isinstance(before, _SEQUENCES):
            if not _same(before, after):
                _compare_arrays(before, after, path, operations)
        elif before != after or type(before) is not type(after):
            operations.append({"op": "replace", "path": path, "value": after})
        return
    keys: Collection[str] = after
    if len(after) > _QUICKER_TO_WALK:
        keys = changed_keys(before, after)
        if len(keys) > _QUICKER_TO_WALK and _same(before, after):
            return
    start, added = len(operations), 0
    for key in keys:
        if (old := before.get(key, ABSENT)) is (value := after[key]):
            continue
        member = _member(path, key) if "/" in key or "~" in key else f"{path}/{key}"
        if old is ABSENT:
            added += 1
            operations.append({"op": "add", "path": member, "value": value})
        elif key == whole:
            if not _same(old, value):
                operations.append({"op": "replace", "path": member, "value": value})
        elif type(value) not in _SCALARS:
            _compare(old, value, member, operations)
        elif old != value or type(old) is not type(value):
            operations.append({"op": "replace", "path": member, "value": value})
    if len(before) + added > len(after):
        operations += [{"op": "remove", "path": _member(path, k)} for k in before if k not in after]
    edits = len(operations) - start
    # Replacing the whole object may be shorter. A view's top two levels are too big to try it.
    if edits > 1 and 2 * edits >= len(after) and path.count("/") > 2:
        _replace_if_shorter(after, path, operations, start)


def _member(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"


def _compare_arrays(
    before: Sequence[Any], after: Sequence[Any], path: str, operations: list[Operation]
) -> None:
    old, new = len(before), len(after)
    # A short list of numbers takes no more bytes whole than two operations would.
    if not old or not new or (old != new and new <= _SHORT_LIST and type(after[0]) is int):
        if old or new:
            operations.append({"op": "replace", "path": path, "value": after})
        return
    # Setting aside a common tail makes one insertion or removal cost one operation.
    while old != new and old and new and _same(before[old - 1], after[new - 1]):
        old, new = old - 1, new - 1
    start = len(operations)
    for index in range(min(old, new)):
        if before[index] is not after[index]:
            _compare(before[index], after[index], f"{path}/{index}", operations)
    if old > new:
        operations += ({"op": "remove", "path": f"{path}/{i}"} for i in range(old - 1, new - 1, -1))
    for index in range(old, new):
        operations.append({"op": "add", "path": f"{path}/{index}", "value": after[index]})
    if len(operations) - start > 1:
        _replace_if_shorter(after, path, operations, start)


def _replace_if_shorter(after: object, path: str, operations: list[Operation], start: int) -> None:
    whole: Operation = {"op": "replace", "path": path, "value": after}
    if len(encode(whole)) < len(encode(operations[start:])):
        operations[start:] = [whole]
