"""Log lines about one table. Each begins "Table %s", and is not repeated for every request."""

import logging
import time
import traceback

QUIET_SECONDS = 600
_LINES_REMEMBERED = 10_000

_written: dict[object, tuple[float, int]] = {}
"""When each line was last written, and how often it has been dropped since. The oldest is first."""


def table_logger(name: str) -> logging.Logger:
    """A logger whose lines about a table get the field `table`, and are dropped if repeated."""
    logger = logging.getLogger(name)
    logger.addFilter(_is_new)
    return logger


def _is_new(record: logging.LogRecord) -> bool:
    if not (str(record.msg).startswith("Table %s") and isinstance(record.args, tuple)):
        return True
    record.table = record.args[0]
    line, now = (record.args[0], record.msg, _origin(record)), time.monotonic()
    at, repeats = _written.get(line, (now - QUIET_SECONDS, 0))
    if now < at + QUIET_SECONDS and line in _written:
        _written[line] = at, repeats + 1
        return False
    _written.pop(line, None)
    _written[line] = now, 0
    if len(_written) > _LINES_REMEMBERED:
        del _written[next(iter(_written))]
    if repeats:
        record.msg = f"{record.msg} (And {repeats} more like it since this was last logged.)"
    return True


def _origin(record: logging.LogRecord) -> object:
    """Where a line's exception arose, so that a second fault at the same table is still logged."""
    kind, _, trace = record.exc_info or (None, None, None)
    return kind, [None, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace))][-1]
