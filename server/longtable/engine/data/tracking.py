"""Functions of a game's state that run again only when something that they read has changed.

The result is kept in the state's `Memo` for as long as all those reads give the very same objects.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import orjson

from longtable.engine.data.recording import RECORDERS, record

F = TypeVar("F", bound=Callable[..., Any])

_MOST_RESULTS = 1024
"""For one table. It matters only if a game passes ever new arguments."""
_EXACTLY = (
    orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_SUBCLASS | orjson.OPT_NON_STR_KEYS
)


def tracked(function: F) -> F:
    """For `function(state, *names)`, where the state has a `memo` and names are such as a seat.

    It may use nothing else that changes, and nobody may change what it returns.
    """

    @wraps(function)
    def kept(state: Any, *names: Any) -> Any:
        if type(state) in RECORDERS:
            return state._recording.note(lambda later: kept(later, *names))
        results, slot = state.memo.results, (function, names)
        if earlier := results.get(slot):
            try:
                for read, key, found in earlier[0]:
                    if (read(state) if key is None else read(state)[key]) is not found:
                        break
                else:
                    return earlier[1]
            except (LookupError, TypeError):
                pass  # An item has gone. Any other cause is met again when the function runs.
        elif len(results) >= _MOST_RESULTS:
            results.clear()
        reads, result = record(function, state, names)
        if earlier and _is_same(earlier[1], result):
            result = earlier[1]  # So what depends on it is kept too, and the diff skips it.
        results[slot] = reads, result
        return result

    return cast(F, kept)


def _is_same(earlier: object, later: object) -> bool:
    """Equal is not enough: a replay that starts with an empty memo must meet the same key order.

    Whatever is not plain JSON is written as its `id`, so it must be the same object.
    """
    try:
        return earlier == later and (
            orjson.dumps(earlier, id, _EXACTLY) == orjson.dumps(later, id, _EXACTLY)
        )
    except TypeError:
        return False
