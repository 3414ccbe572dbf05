"""Remembering across restarts which tables' code could not be interrupted, and ended the server.

No Python runs once code is stuck, so each call is named beforehand, in a file that is mapped into
memory. The watchdog appends to that file only while the process is stuck, which tells such a death
from a `kill -9` that happens to land in a call.
"""

import fcntl
import hashlib
import mmap
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from longtable.catalogue.plugins import code_fingerprint
from longtable.engine import Game
from longtable.table_log import table_logger

logger = table_logger(__name__)

_LINE = 64
_SIZE = 64 * _LINE
"""The first line names the call in progress, and the others the latest calls that got stuck."""
_BLANK = b" " * _LINE

_lines: mmap.mmap | None = None
_stuck: set[bytes] = set()
_met: set[bytes] = set()


@contextmanager
def remembered(server: str) -> Iterator[int | None]:
    """Keep the file of the server that this text identifies. Gives its descriptor, if it can."""
    global _lines
    name = hashlib.sha256(os.fsencode(f"{os.getuid()} {server}")).hexdigest()[:16]
    with ExitStack() as stack:
        try:
            path = Path(tempfile.gettempdir(), f"longtable-stuck-{name}")
            file = os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | os.O_NOFOLLOW, 0o600)
            stack.callback(os.close, file)
            if os.fstat(file).st_uid != os.getuid():
                raise PermissionError(f"{path} belongs to another user")
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _take_over(file, path)
            _lines = stack.enter_context(mmap.mmap(file, _SIZE))
        except OSError as error:
            logger.info("A table that ends this server will not be remembered: %s.", error)
        try:
            yield file if _lines else None
        finally:
            if _lines and not _stuck:
                path.unlink(missing_ok=True)
            _lines = None


def _take_over(file: int, path: Path) -> None:
    found = os.pread(file, _SIZE + 1, 0)
    last, earlier = found[:_LINE], found[_LINE:_SIZE]
    if len(found) > _SIZE and last != _BLANK:
        earlier = last + earlier
        logger.error(
            "Table %s ended the server with code that could not be interrupted. It is set aside"
            " until its game's code changes, or the server is started without %s.",
            last.decode(errors="replace").split()[0],
            path,
        )
    lines = (_BLANK + earlier).ljust(_SIZE)[:_SIZE]
    os.ftruncate(file, 0)
    if os.write(file, lines) < _SIZE:
        raise OSError(f"there is no room for {path}")
    _stuck.update({lines[at : at + _LINE] for at in range(0, _SIZE, _LINE)} - {_BLANK})


def begin_call(game: Game[Any, Any], code: str, part: str) -> bool:
    """False if this call has ended the server before, under the same code."""
    if _lines is not None:
        line = f"{code} {part} {code_fingerprint(type(game))}".encode()[:_LINE]
        if line in _stuck:
            _met.add(line)
            return False
        _lines[:_LINE] = line
    return True


def end_call() -> None:
    if _lines is not None:
        _lines[:_LINE] = _BLANK


def count() -> int:
    """How many have been refused since the server started."""
    return len(_met)
