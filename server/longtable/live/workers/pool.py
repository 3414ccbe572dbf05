"""Running a pure function of a table in a worker process, with a deadline and a priority."""

import asyncio
import logging
import os
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, TypeVar

from longtable.catalogue.catalogue import Catalogue
from longtable.history.loading import VersionedTable
from longtable.live.overload import OverloadMonitor
from longtable.live.workers.messages import JobFailed, JobOverdue
from longtable.live.workers.process import WorkerProcess

logger = logging.getLogger(__name__)

T = TypeVar("T")

DEADLINE_SECONDS = 5.0
SPARE_WORKERS = 3
"""How many workers may be started, beyond the pool's size, because others are held by slow jobs."""
SLOW_SECONDS = 0.3
"""A job that has run this long, and does not hurry, makes way for a spare worker."""
EVICT_SECONDS = 1.0
"""With no spare worker left, a job that has run this long is killed for one that waits."""
BARRED_SECONDS = 60
"""After a job is overdue, its table's jobs of that priority fail at once for this long."""
IDLE_SECONDS = 60
_RETRY_START_SECONDS = 2
_REVIEW_SECONDS = 0.1


class Priority(IntEnum):
    MOVE = 0
    """A whole table waits for it."""
    REQUEST = 1
    """One person waits for it."""
    BACKGROUND = 2
    """One runs at a time, beside the others. It is never hurried, or killed to make room."""


@dataclass(eq=False, slots=True)
class _Job:
    priority: Priority
    game: str
    admitted: asyncio.Future[None]
    worker: WorkerProcess | None = None
    began: float | None = None
    """None until its worker has started and has loaded the rules."""
    hurried: bool = False

    def age(self) -> float:
        return 0 if self.began is None else time.monotonic() - self.began


class WorkerPool:
    """Workers start when there is a job for them, and stop when they have been idle a while."""

    worker_type: ClassVar[type[WorkerProcess]] = WorkerProcess

    def __init__(
        self, catalogue: Catalogue, overload: OverloadMonitor, size: int | None = None
    ) -> None:
        self._catalogue = catalogue
        self._overload = overload
        # One processor is left for the event loop.
        self._size = size or min(4, max(1, (os.cpu_count() or 1) - 1))
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []
        self._idle: dict[WorkerProcess, asyncio.TimerHandle] = {}
        self._dying: set[asyncio.Task[None]] = set()
        self._barred: dict[tuple[str, Priority], float] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._retry_start_at = 0.0
        self._stopped = False
        self.up = True
        """False if the latest attempt to start a worker failed."""
        self.outcomes: Counter[str] = Counter()

    @property
    def processes(self) -> int:
        busy = [job.worker for job in self._running if job.worker]
        return sum(worker.alive for worker in (*busy, *self._idle))

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def run(
        self,
        function: Callable[..., T],
        versioned: VersionedTable,
        *,
        priority: Priority = Priority.MOVE,
        seconds: float | None = None,
        think_seconds: float | None = None,
        in_secret: bool = False,
    ) -> T:
        """The result of `function(rules, table)`, or `JobFailed`.

        The function and its result are pickled, so use a `partial` of a module's function. The
        table lacks its undo history, news, chat and token hashes. `seconds` is the deadline, from
        when the job begins. With `think_seconds`, the function also gets the keyword
        `should_stop`, which says yes after that long, or sooner if the server is busy.
        A job done `in_secret` is not counted in the metrics, which anyone may read.
        """
        bar = versioned.code, priority
        if time.monotonic() < self._barred.get(bar, 0):
            self.outcomes["barred"] += 1
            raise JobOverdue("an earlier job of this table did not return")
        loop = asyncio.get_running_loop()
        job = _Job(priority, versioned.table.created.game, loop.create_future())
        self._waiting.append(job)
        try:
            self._review()
            await job.admitted
            worker = job.worker = self._take_idle() or await self._start()
            await worker.load_rules(versioned)
            job.began = time.monotonic()
            result: T = await worker.run(
                function, versioned, seconds or DEADLINE_SECONDS, think_seconds
            )
        except JobOverdue:
            self.outcomes["overdue"] += 1
            now = time.monotonic()
            self._barred = {key: until for key, until in self._barred.items() if until > now}
            self._barred[bar] = now + BARRED_SECONDS
            raise
        except Exception:
            self.outcomes["failed"] += 1
            raise
        finally:
            (self._running if job in self._running else self._waiting).remove(job)
            if job.worker:
                self._release(job.worker)
            self._review()
        if not in_secret:
            self.outcomes["done"] += 1
        return result

    async def can_start(self) -> bool:
        """After a failure this tries again, as a server that is marked unhealthy gets no jobs."""
        if not self.up:
            try:
                self._release(await self._start())
            except JobFailed:
                return False
        return True

    def stop(self) -> None:
        self._stopped = True
        for worker in list(self._idle):
            self._retire(worker)
        for job in self._running:
            if job.worker:
                job.worker.kill()

    async def close(self) -> None:
        self.stop()
        await asyncio.sleep(0)  # Jobs that were just cancelled give their workers back.
        await asyncio.gather(*self._dying)

    def _review(self) -> None:
        """Admit the jobs for which there is room, and make room for the rest."""
        while job := self._next_to_admit():
            self._waiting.remove(job)
            self._running.append(job)
            job.admitted.set_result(None)
        is_wanted = any(job.priority is not Priority.BACKGROUND for job in self._waiting)
        urgent = self._urgent()
        for job in urgent if is_wanted or self._overload.overloaded else ():
            if job.worker and job.began and not job.hurried:
                job.hurried = True
                job.worker.hurry()
        if is_wanted and len(urgent) >= self._size + SPARE_WORKERS:
            oldest = max(urgent, key=_Job.age)
            if oldest.worker and oldest.age() > EVICT_SECONDS:
                oldest.worker.kill()
        if self._running and not self._timer:
            self._timer = asyncio.get_running_loop().call_later(_REVIEW_SECONDS, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._review()

    def _urgent(self) -> list[_Job]:
        return [job for job in self._running if job.priority is not Priority.BACKGROUND]

    def _next_to_admit(self) -> _Job | None:
        urgent = self._urgent()
        brisk = sum(not (job.hurried and job.age() > SLOW_SECONDS) for job in urgent)
        has_room = brisk < self._size and len(urgent) < self._size + SPARE_WORKERS
        background_is_free = len(urgent) == len(self._running)
        if not (has_room or background_is_free):
            return None
        ready = (
            job
            for job in self._waiting
            if (background_is_free if job.priority is Priority.BACKGROUND else has_room)
            and not job.admitted.cancelled()
        )
        # A game that holds fewer workers goes first, so one whose bots hang delays no other.
        held = Counter(job.game for job in urgent)
        return min(ready, key=lambda job: (job.priority, held[job.game]), default=None)

    def _take_idle(self) -> WorkerProcess | None:
        # The latest is taken, so that workers which are no longer needed stay idle and stop.
        while self._idle:
            worker, timer = self._idle.popitem()
            timer.cancel()
            if worker.alive:
                return worker
            self._retire(worker)
        return None

    async def _start(self) -> WorkerProcess:
        if not self.up and time.monotonic() < self._retry_start_at:
            raise JobFailed("no worker can be started")
        self._retry_start_at = time.monotonic() + _RETRY_START_SECONDS
        worker = self.worker_type(self._catalogue)
        try:
            await worker.start()
        except JobFailed as error:
            if self.up:
                logger.error("No worker can be started, so bots play at random: %s.", error)
            self.up = False
            raise JobFailed("no worker can be started") from None
        finally:
            if not worker.alive:
                self._retire(worker)
        if not self.up:
            logger.warning("Workers can be started again.")
        self.up = True
        return worker

    def _release(self, worker: WorkerProcess) -> None:
        if worker.alive and not self._stopped:
            loop = asyncio.get_running_loop()
            self._idle[worker] = loop.call_later(IDLE_SECONDS, self._retire, worker)
        else:
            self._retire(worker)

    def _retire(self, worker: WorkerProcess) -> None:
        if timer := self._idle.pop(worker, None):
            timer.cancel()
        worker.kill()
        self._dying.add(task := asyncio.create_task(worker.wait()))
        task.add_done_callback(self._dying.discard)
