"""JSON as it is sent to viewers and as it is hashed."""

import orjson

_STRICTLY = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_STRICT_INTEGER


def encode(value: object) -> bytes:
    """Compact JSON. Raises TypeError on a dataclass, so state cannot slip into a view whole."""
    return orjson.dumps(value, None, _STRICTLY)


def canonical(value: object) -> bytes:
    """Compact JSON with sorted keys, for hashing."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)
