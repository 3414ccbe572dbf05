"""Taking table codes out of JSON. Every frame and reply for a watch link passes through here."""

import re
from functools import lru_cache
from typing import Any

import orjson

from longtable.table.state import Table
from longtable.tokens import CODE_LENGTH, CODE_LETTERS
from longtable.web.watching.links import WatchLinks

MASK = "•" * CODE_LENGTH

_NAMES_A_TABLE = ("code", "rematch")
_MAY_HOLD_ANY_CODE = (*_NAMES_A_TABLE, "text")
"""A fork's history names the tables before its parent too. Other fields are left to the game."""


def _as_a_word(pattern: str) -> str:
    return f"(?<![0-9A-Za-z])(?:{pattern})(?![0-9A-Za-z])"


_HALF_A_CODE = f"[{CODE_LETTERS}]{{{CODE_LENGTH // 2}}}"
_PRINTED_CODE = re.compile(_as_a_word(_HALF_A_CODE * 2))
_TYPED_CODE = re.compile(_as_a_word(f"{_HALF_A_CODE}[ -]?{_HALF_A_CODE}"), re.IGNORECASE)


def codes_in(table: Table) -> tuple[str, ...]:
    """The table's own code, and those of the tables that it leads to."""
    related = (table.rematch, table.fork.parent if table.fork else None)
    return (table.created.code, *filter(None, related))


# Cached, because all of a table's spectators are sent the same patch.
@lru_cache(maxsize=8)
def without_codes(message: bytes, codes: tuple[str, ...], links: WatchLinks) -> bytes:
    """A field that names one of these tables gets its watch id. Any other mention is masked."""
    mention = re.compile(_as_a_word("|".join("[ -]?".join(code) for code in codes)), re.IGNORECASE)

    def clean(value: Any, field: str) -> Any:
        if isinstance(value, str) and len(value) >= CODE_LENGTH:
            if field in _NAMES_A_TABLE and value in codes:
                return links.id_of(value)
            value = mention.sub(MASK, value)
            return _PRINTED_CODE.sub(MASK, value) if field in _MAY_HOLD_ANY_CODE else value
        if isinstance(value, list):
            return [clean(item, field) for item in value]
        if isinstance(value, dict):
            # In a patch's operation, the path says which field the value is for.
            target = str(value.get("path")).rpartition("/")[2] if "op" in value else "value"
            return {
                clean(key, ""): clean(item, target if key == "value" else key)
                for key, item in value.items()
            }
        return value

    return orjson.dumps(clean(orjson.loads(message), ""))


def without_likely_codes(text: str) -> str:
    """For words that a viewer may have sent: masking only the real code would confirm a guess."""
    return _TYPED_CODE.sub(MASK, text)


@lru_cache(maxsize=8)
def echo_without_codes(message: bytes) -> bytes:
    def clean(value: Any) -> Any:
        if isinstance(value, list):
            return [*map(clean, value)]
        if isinstance(value, dict):
            return {key: clean(item) for key, item in value.items()}
        return without_likely_codes(value) if isinstance(value, str) else value

    return orjson.dumps(clean(orjson.loads(message)))
