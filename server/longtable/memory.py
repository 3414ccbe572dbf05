"""Telling a lack of memory, which passes, from a fault in the data or the rules, which stays."""

import orjson


def is_out_of_memory(error: BaseException | None) -> bool:
    """Whether `error`, or one that led to it, came from a lack of memory."""
    if error is None:
        return False
    # orjson reports a failed allocation as a mistake in the JSON.
    is_parsers = isinstance(error, orjson.JSONDecodeError) and "memory" in error.msg
    return isinstance(error, MemoryError) or is_parsers or is_out_of_memory(error.__context__)


def raise_if_out_of_memory(error: BaseException) -> None:
    """Call this before blaming `error` on a log, a file or a game."""
    if is_out_of_memory(error):
        raise MemoryError from error
