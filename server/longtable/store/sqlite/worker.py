"""The thread that uses the database. All that is waiting is committed with one sync."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from longtable.store.interface import StoreUnavailable
from longtable.store.sqlite import appending
from longtable.store.sqlite.appending import MOST_AT_ONCE, Row
from longtable.store.sqlite.folder import Folder
from longtable.store.values import Appended

logger = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

_PROBE_BYTES = 128 * 1024


@dataclass(slots=True)
class _Batch:
    """Each request, under the future that gets its outcome."""

    rows: dict[asyncio.Future[Any], Row] = field(default_factory=dict)
    writes: dict[asyncio.Future[Any], Job[Any]] = field(default_factory=dict)
    reads: dict[asyncio.Future[Any], Job[Any]] = field(default_factory=dict)


class Worker:
    """Runs one batch at a time; whatever arrives meanwhile forms the next."""

    def __init__(self, folder: Folder) -> None:
        self._failing = False
        self._folder = folder
        self._db = db = folder.db
        self._displaced: str | None = None
        self._next: _Batch | None = None
        self._busy = False
        self._closed = False
        self._inbox = SimpleQueue[tuple[asyncio.AbstractEventLoop, _Batch] | None]()
        db.executescript(appending.CREATE_VIEW)
        self._thread = threading.Thread(target=self._work, name="sqlite", daemon=True)
        self._thread.start()

    def append(self, row: Row) -> asyncio.Future[Appended]:
        batch, future = self._join()
        batch.rows[future] = row
        return future

    def write(self, job: Job[T]) -> asyncio.Future[T]:
        """All of the job happens or none. It may be run again after a rollback."""
        batch, future = self._join()
        batch.writes[future] = job
        return future

    def read(self, job: Job[T]) -> asyncio.Future[T]:
        """Runs outside the transaction, so it sees only what is durable, even on a full disk."""
        batch, future = self._join()
        batch.reads[future] = job
        return future

    def query(self, sql: str, *values: object) -> asyncio.Future[list[Any]]:
        return self.read(lambda db: db.execute(sql, values).fetchall())

    def change(self, sql: str, *values: object) -> asyncio.Future[int]:
        return self.write(lambda db: db.execute(sql, values).rowcount)

    async def prove_writable(self) -> None:
        """After a failed write, keep raising until a trial write succeeds."""

        def probe(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO packs VALUES ('', zeroblob(?))", (_PROBE_BYTES,))
            db.execute("DELETE FROM packs WHERE hash = ''")

        if self._failing:
            await self.write(probe)
            self._failing = False

    async def close(self) -> None:
        """Finish what was submitted, and take no more."""
        if not self._closed:
            last = self.read(lambda _: None)
            self._closed = True
            with suppress(StoreUnavailable):
                await last
            self._inbox.put(None)
            self._thread.join()

    def _join(self) -> tuple[_Batch, asyncio.Future[Any]]:
        if self._closed:
            raise StoreUnavailable("The store is closed.")
        loop = asyncio.get_running_loop()
        if self._next is None:
            self._next = _Batch()
            if not self._busy:
                self._busy = True
                loop.call_soon(self._hand_over, loop)
        return self._next, loop.create_future()

    def _hand_over(self, loop: asyncio.AbstractEventLoop) -> None:
        batch, self._next = self._next, None
        self._busy = batch is not None
        if batch and self._check_folder():
            self._settle(loop, batch, [])
        elif batch:
            self._inbox.put((loop, batch))

    def _check_folder(self) -> str | None:
        """Runs on the event loop, as the thread would wait for the interpreter's lock each time."""
        was, self._displaced = self._displaced, self._folder.displaced()
        if self._displaced and not was:
            logger.error("Cannot use the database: %s.", self._displaced)
        return self._displaced

    def _settle(self, loop: asyncio.AbstractEventLoop, batch: _Batch, outcomes: list[Any]) -> None:
        futures = (*batch.rows, *batch.writes, *batch.reads)
        # The files may also have gone while the batch ran.
        if displaced := self._displaced or self._check_folder():
            outcomes = [StoreUnavailable(displaced)] * len(futures)
        for future, outcome in zip(futures, outcomes, strict=True):
            if future.done():
                continue
            if isinstance(outcome, Exception):
                cause = self._folder.explain(outcome)
                future.set_exception(StoreUnavailable(f"Cannot use the database: {cause}."))
            else:
                future.set_result(outcome)
        # Let the callers just answered run first, so that their next requests join the batch.
        loop.call_soon(self._hand_over, loop)

    def _work(self) -> None:
        while handed := self._inbox.get():
            loop, batch = handed
            rows, writes = list(batch.rows.values()), list(batch.writes.values())
            outcomes = self._commit(rows, writes) if rows or writes else []
            outcomes += [self._attempt(job) for job in batch.reads.values()]
            if not loop.is_closed():
                loop.call_soon_threadsafe(self._settle, loop, batch, outcomes)

    def _commit(self, rows: list[Row], writes: list[Job[Any]]) -> list[Any]:
        outcomes = self._attempt(lambda db: _write(db, rows, writes))
        if not isinstance(outcomes, Exception):
            return list(outcomes)
        count = len(rows) + len(writes)
        if count == 1 or getattr(outcomes, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            self._failing |= isinstance(outcomes, sqlite3.OperationalError | MemoryError)
            return [outcomes] * count
        # Retry each write alone, so that one that cannot be stored does not fail the others.
        alone = [self._commit([row], []) for row in rows] + [self._commit([], [w]) for w in writes]
        return [outcome for (outcome,) in alone]

    def _attempt(self, job: Job[Any]) -> Any:
        try:
            try:
                return job(self._db)
            finally:
                if self._db.in_transaction:
                    self._db.rollback()
        except Exception as error:
            return error


def _write(db: sqlite3.Connection, rows: list[Row], writes: list[Job[Any]]) -> list[Any]:
    if not writes and len(rows) <= MOST_AT_ONCE and appending.append_all(db, rows):
        return [Appended.STORED] * len(rows)
    db.execute("BEGIN IMMEDIATE")
    outcomes: list[Any] = []
    for start in range(0, len(rows), MOST_AT_ONCE):
        some = rows[start : start + MOST_AT_ONCE]
        if appending.append_all(db, some):
            outcomes += [Appended.STORED] * len(some)
        else:
            outcomes += map(partial(appending.append_one, db), some)
    outcomes += [job(db) for job in writes]
    db.execute("COMMIT")
    return outcomes
