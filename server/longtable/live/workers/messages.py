"""What a server and its workers send each other: pickles, each after its length."""

import io
import pickle
import struct
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from longtable.engine import Content
from longtable.engine.content.packs import Pack
from longtable.engine.data.memo import Memo
from longtable.table.state import Table

LENGTH = struct.Struct("!I")
HURRY = LENGTH.pack(0)
"""An empty message, which asks a search to answer with what it has."""

Pin = tuple[str, int, tuple[str, ...]]
"""A game's id, a version of its rules, and the hashes of its packs."""


class JobFailed(Exception):
    """The job raised an exception, or its worker died. The message has any traceback."""


class JobOverdue(JobFailed):
    """The job did not return in time."""


@dataclass(frozen=True, slots=True)
class Load:
    """Sent once to each worker that needs these rules."""

    pin: Pin
    path: Path | None
    """Where the game is, unless it can be imported."""
    kind: bytes
    """The game's class, which can be unpickled only once `path` is loaded."""
    pack: Pack
    forget: Pin | None


@dataclass(frozen=True, slots=True)
class Run:
    pin: Pin
    job: bytes
    """See `dump_job`."""
    changes: str | None
    """How the table's pack differs from the pinned one."""
    seconds: float
    think_seconds: float | None


def framed(message: object) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body


def dump_job(function: Callable[..., Any], table: Table) -> bytes:
    """The table goes without its content, which the worker has, or what no job needs."""
    players = tuple(replace(player, token_hash=None) for player in table.players)
    created = replace(table.created, token_hash=None)
    requests = tuple(request for request in table.requests if not request.claim)
    bare = replace(
        table,
        created=created,
        players=players,
        requests=requests,
        handovers=(),
        past=(),
        chat=(),
        reports=(),
    )
    _Pickler(file := io.BytesIO()).dump((function, bare))
    return file.getvalue()


def load_job(job: bytes, content: Content) -> tuple[Callable[..., Any], Table]:
    class Unpickler(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            found = super().find_class(module, name)
            return (lambda: content) if found is Content else found

    function, table = Unpickler(io.BytesIO(job)).load()
    return function, table


class _Pickler(pickle.Pickler):
    def reducer_override(self, part: object) -> Any:
        if isinstance(part, Content):
            return Content, ()
        return (Memo, ()) if type(part) is Memo else NotImplemented
