"""The jobs that wait for one table's task: players' commands, and the server's own records."""

import asyncio
from collections import deque
from collections.abc import Callable
from enum import Enum, auto

from longtable.engine import Action, Refusal
from longtable.engine.data.values import value
from longtable.live.fanout.outbox import Outbox
from longtable.table.records import Record
from longtable.table.state import Player, Table

Propose = Callable[[Table], Record | None]
"""Makes the record that would follow a table, or None if there is nothing to store.

It is called again if another server appends first.
"""


@value
class Command:
    """What a player sent. Its ack or error goes to `sender`."""

    player: int
    id: str
    action: Action
    sender: Outbox | None
    within_rate: bool
    """Decided on arrival, so that time spent in the queue earns a sender nothing."""
    seated: tuple[Player, ...]
    """Who sat at the table when the command arrived."""

    @property
    def key(self) -> str:
        """What the store remembers, so that the command is stored only once."""
        for player in self.seated:
            if player.claimed and player.id == self.player:
                # A seat's new holder cannot know which ids its last holder used.
                return f"{player.claimed}:{self.id}"
        return f"{self.player}:{self.id}"

    def has_lost_its_seat(self, table: Table) -> bool:
        """Whether the token that the command came with was revoked while it was queued."""
        if table.players is self.seated:
            return False
        return self._token_among(table.players) != self._token_among(self.seated)

    def _token_among(self, players: tuple[Player, ...]) -> str | None:
        return next((player.token_hash for player in players if player.id == self.player), None)


class Upkeep(Enum):
    """Jobs that store no record, but must not run during an append."""

    CATCH_UP = auto()
    UPDATE_DUE_ENTRY = auto()


Job = Command | Propose | Upkeep
Answer = asyncio.Future[Refusal | None]
"""A refusal is a result and not an exception, because a socket does not await its commands."""


class CommandQueue:
    """Unlike in an `asyncio.Queue`, a job stays queued while it runs, so `close` answers it too."""

    __slots__ = ("_held", "_jobs", "_wakeup", "closed")

    def __init__(self) -> None:
        self._jobs: deque[tuple[Job, Answer]] = deque()
        self._held: list[tuple[Job, Answer]] = []
        self._wakeup: asyncio.Future[None] | None = None
        self.closed: Exception | None = None

    def length_for(self, sender: Outbox | None) -> int:
        """Other senders' held commands are not counted, as one may be a secret answer."""
        own = sum(isinstance(job, Command) and job.sender is sender for job, _ in self._held)
        return len(self._jobs) + own

    def put(self, job: Job, *, held: bool = False) -> Answer:
        """A job that is `held` joins the queue at the next `release`.

        Until then other jobs go ahead of it, as a delay would show an onlooker that someone had
        just answered in secret.
        """
        answer: Answer = asyncio.get_running_loop().create_future()
        if self.closed:
            _fail(answer, self.closed)
        elif held:
            self._held.append((job, answer))
        else:
            self._jobs.append((job, answer))
            self.wake()
        return answer

    def release(self) -> None:
        """Move the held jobs to the end of the queue."""
        if self._held:
            self._jobs.extend(self._held)
            self._held.clear()
            self.wake()

    async def run(self, job: Job) -> None:
        """Queue a job and wait for it, raising its refusal."""
        if refusal := await self.put(job):
            raise refusal

    def first(self) -> Job | None:
        """The job to do now. Those whose callers have given up are dropped."""
        while self._jobs and self._jobs[0][1].done():
            self._jobs.popleft()
        return self._jobs[0][0] if self._jobs else None

    def answer_first(self, refusal: Refusal | None) -> None:
        if not (answer := self._jobs.popleft()[1]).done():
            answer.set_result(refusal)

    def fail_first(self, error: Exception) -> None:
        _fail(self._jobs.popleft()[1], error)

    def wait(self) -> asyncio.Future[None]:
        """Done when a job joins the queue, or at the next `wake`."""
        self._wakeup = asyncio.get_running_loop().create_future()
        return self._wakeup

    def wake(self) -> None:
        if self._wakeup and not self._wakeup.done():
            self._wakeup.set_result(None)

    def close(self, error: Exception) -> None:
        """Fail every job, queued, held or still to come, with `error`."""
        self.closed = error
        self.release()
        while self._jobs:
            self.fail_first(error)


def _fail(answer: Answer, error: Exception) -> None:
    if not answer.done():
        answer.set_exception(error)
        # Reading the exception stops asyncio from logging it when nobody awaits the answer.
        answer.exception()
