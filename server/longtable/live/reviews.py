"""Working out each finished game's review once, in the workers, and keeping it in the store."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import orjson

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.plugins import code_fingerprint
from longtable.catalogue.runaways import GameCode, require_not_suspended
from longtable.clock import now_ms
from longtable.engine import Content, Refusal
from longtable.engine.data.codec import flatten, rebuild
from longtable.engine.language.phrases import say
from longtable.history import loading
from longtable.history.loading import VersionedTable
from longtable.live.overload import OverloadMonitor
from longtable.live.workers.pool import Priority, WorkerPool
from longtable.live.workers.timing import timed
from longtable.store import Store, StoreUnavailable
from longtable.table.review.analysis import Analysis
from longtable.table.review.moves import Decision, StandingMoves
from longtable.table.review.shapes import Review, empty_review
from longtable.table.state import Table
from longtable.table_log import table_logger

logger = table_logger(__name__)

T = TypeVar("T")

NOTE = "review"
AT_ONCE = 2
"""Each holds its game's positions in memory. The others wait at a progress of 0."""
RETRY_SECONDS = 60
"""How long a review that failed is refused, before it may be tried again."""
_LEASE_SECONDS = 9
"""Other servers report a review's progress instead of starting it, until its note is this old."""
_THINK_SECONDS, _JOB_SECONDS = 12, 20


@dataclass(slots=True)
class _Jobs:
    """Runs one review's pieces, and charges for each."""

    workers: WorkerPool
    overload: OverloadMonitor
    game: VersionedTable
    charge: Callable[[float], None]
    seconds: float = 0

    async def run(self, function: Callable[..., T], table: Table) -> T:
        while self.overload.overloaded:  # noqa: ASYNC110 (the monitor itself only polls)
            await asyncio.sleep(1)
        began, seconds = time.monotonic(), None
        try:
            result: T
            result, seconds = await self.workers.run(
                partial(timed, function),
                replace(self.game, table=table),
                priority=Priority.BACKGROUND,
                seconds=_JOB_SECONDS,
                think_seconds=_THINK_SECONDS,
            )
        finally:
            self.spend(time.monotonic() - began if seconds is None else seconds)
        return result

    def spend(self, seconds: float) -> None:
        self.seconds += seconds
        self.charge(seconds)


@dataclass(slots=True)
class _Work:
    analysis: Analysis
    asker: str
    task: asyncio.Task[None]


class Reviews:
    def __init__(
        self, store: Store, catalogue: Catalogue, workers: WorkerPool, overload: OverloadMonitor
    ) -> None:
        self._store, self._catalogue = store, catalogue
        self._workers, self._overload = workers, overload
        self._work: dict[str, _Work] = {}
        self._failed: dict[str, tuple[str, str]] = {}
        self._turns = asyncio.Semaphore(AT_ONCE)

    @property
    def askers(self) -> list[str]:
        """Who started each review that is unfinished."""
        return [work.asker for work in self._work.values()]

    async def find(self, game: VersionedTable) -> Review | None:
        """The review as far as any server has got, or None if it has yet to be started."""
        game.require_finished(say("A review would give away secrets."))
        if failure := self._failed.get(game.code):
            raise Refusal(*failure)
        if work := self._work.get(game.code):
            return work.analysis.review
        with suppress(LookupError, TypeError, ValueError):
            note = orjson.loads((await self._store.blobs.notes(game.code))[NOTE])
            is_fresh = abs(now_ms() - note["at"]) < 1000 * _LEASE_SECONDS
            if note["tag"] == _tag(game):
                review: Review = rebuild(note["review"], Content(), ())
                if review["progress"] == 1 or is_fresh:
                    return review
        # Another request may have started it while the store was being read.
        work = self._work.get(game.code)
        return work.analysis.review if work else None

    def start(self, game: VersionedTable, asker: str, charge: Callable[[float], None]) -> Review:
        """`charge` is told of the processor time that the review takes, as it goes."""
        require_not_suspended(game.rules.game, clients_pack=True)
        jobs = _Jobs(self._workers, self._overload, game, charge)
        analysis = Analysis(game.rules.game, jobs)
        task = asyncio.create_task(self._work_out(jobs, analysis))
        self._work[game.code] = _Work(analysis, asker, task)
        task.add_done_callback(lambda _: self._work.pop(game.code))
        return analysis.review

    def forget(self, code: str) -> None:
        if work := self._work.get(code):
            work.task.cancel()

    def stop(self) -> None:
        for code in self._work:
            self.forget(code)

    async def _work_out(self, jobs: _Jobs, analysis: Analysis) -> None:
        game = jobs.game
        lease = asyncio.create_task(self._keep_lease(game, analysis.review))
        try:
            async with self._turns:
                await analysis.run(await self._decisions(game, jobs.charge), game.table)
            lease.cancel()
            await self._save(game, analysis.review)
        except StoreUnavailable:
            logger.warning("Table %s has no stored review, as the store did not answer.", game.code)
            lease.cancel()
            if analysis.review["progress"] == 1:
                await asyncio.sleep(RETRY_SECONDS)  # Whoever is waiting can still collect it.
        except Refusal as refusal:
            self._refuse_for_a_while(game.code, refusal.code, refusal.message)
        except Exception:
            logger.exception("Table %s could not be reviewed.", game.code)
            message = say("This game could not be reviewed. The server's log says why.")
            self._refuse_for_a_while(game.code, "no_review", message)
        finally:
            lease.cancel()

    async def _decisions(
        self, game: VersionedTable, charge: Callable[[float], None]
    ) -> list[Decision]:
        moves, code = StandingMoves(game.rules, game.table), game.code
        before = await loading.first_version(self._store, self._catalogue, code)
        records = loading.records_after(self._store, code, before.head, game.table.ended)
        async for record, head in records:
            # Each record is timed alone, as other tables' work runs between them.
            began = time.thread_time()
            after = loading.applied(before, record, head)
            with GameCode(game.rules.game, game.table, "review"):
                moves.note(before.table, record, after.table)
            before = after
            charge(time.thread_time() - began)
        return moves.decisions

    async def _keep_lease(self, game: VersionedTable, review: Review) -> None:
        while True:
            with suppress(StoreUnavailable):
                await self._save(game, empty_review(review["progress"]))
            await asyncio.sleep(_LEASE_SECONDS / 3)

    async def _save(self, game: VersionedTable, review: Review) -> None:
        # Plain JSON would keep only the English of its phrases.
        note = {"tag": _tag(game), "at": now_ms(), "review": flatten(review)}
        await self._store.blobs.set_note(game.code, NOTE, orjson.dumps(note))

    def _refuse_for_a_while(self, table_code: str, code: str, message: str) -> None:
        self._failed[table_code] = code, message
        asyncio.get_running_loop().call_later(RETRY_SECONDS, self._failed.pop, table_code, None)


def _tag(game: VersionedTable) -> str:
    """Names the code that reviews, and the game: a backup may put another under the same code."""
    return f"{code_fingerprint(type(game.rules.game))}/{game.table.digest}"
