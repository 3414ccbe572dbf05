"""JSON as it is sent to viewers and as it is hashed."""

from functools import partial
from typing import Any, cast

import orjson

from longtable.engine.language.rendering import Language

_STRICTLY = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_STRICT_INTEGER


def encode(value: object, language: Language | None = None) -> bytes:
    """Compact JSON. Raises TypeError on a dataclass, so state cannot slip into a view whole."""
    if language is None:
        return orjson.dumps(value, None, _STRICTLY)
    return orjson.dumps(
        value, partial(_plain, language), _STRICTLY | orjson.OPT_PASSTHROUGH_SUBCLASS
    )


def _plain(language: Language, value: object) -> object:
    """orjson passes on every subclass of a JSON type, and not only phrases."""
    if isinstance(value, str):
        return str.__str__(language.render(value))
    for kind in (dict, list, int):
        if isinstance(value, kind):
            return cast(Any, kind)(value)
    raise TypeError


def canonical(value: object) -> bytes:
    """Compact JSON with sorted keys, for hashing."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
