"""One worker process, as the server sees it."""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from longtable.catalogue.catalogue import Catalogue
from longtable.history.loading import VersionedTable
from longtable.live.workers import child
from longtable.live.workers.messages import (
    HURRY,
    LENGTH,
    JobFailed,
    JobOverdue,
    Load,
    Pin,
    Run,
    dump_job,
    framed,
)

# Unlike multiprocessing, this does not run the script of an app that mounts Longtable again.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {child.__name__} import main; main()"
_START_SECONDS = 30
_GRACE_SECONDS = 0.5
_RULES_HELD = 8
_PATIENCE = 2
"""A worker times a job itself. It is killed once this many times as long has really passed."""


class WorkerProcess:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._process: asyncio.subprocess.Process | None = None
        self._held: list[Pin] = []
        self._killed = False

    @property
    def alive(self) -> bool:
        return not self._killed and self._process is not None and self._process.returncode is None

    async def start(self) -> None:
        try:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-c", _START, *sys.path),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                # The server's settings may hold the store's password.
                env={k: v for k, v in os.environ.items() if not k.startswith("LONGTABLE_")},
                # Ctrl-C at a terminal is for the server, which stops its workers in good order.
                start_new_session=True,
            )
        except OSError as error:
            raise JobFailed(str(error)) from None
        await self._ask(b"", _START_SECONDS)

    async def load_rules(self, versioned: VersionedTable) -> None:
        if (pin := _pin(versioned)) in self._held:
            return
        kind = type(self._catalogue.offered[pin[0]].game)
        forget = self._held[0] if len(self._held) == _RULES_HELD else None
        path = self._catalogue.loaded_from.get(pin[0])
        load = Load(pin, path, pickle.dumps(kind), versioned.rules.pack, forget)
        await self._ask(framed(load), _PATIENCE * child.LOAD_SECONDS)
        self._held = [*self._held, pin][-_RULES_HELD:]

    async def run(
        self,
        function: Callable[..., Any],
        versioned: VersionedTable,
        seconds: float,
        think_seconds: float | None,
    ) -> Any:
        table = versioned.table
        changes = table.pack.changes if table.pack and table.content else None
        run = Run(_pin(versioned), dump_job(function, table), changes, seconds, think_seconds)
        return await self._ask(framed(run), _PATIENCE * seconds)

    def hurry(self) -> None:
        if self.alive:
            assert self._process and self._process.stdin
            self._process.stdin.write(HURRY)

    def kill(self) -> None:
        self._killed = True
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()

    async def wait(self) -> None:
        if self._process:
            await self._process.communicate()

    async def _ask(self, request: bytes, seconds: float) -> Any:
        assert self._process and self._process.stdin and self._process.stdout
        replies = self._process.stdout
        try:
            async with _timeout_with_grace(seconds):
                self._process.stdin.write(request)
                (length,) = LENGTH.unpack(await replies.readexactly(LENGTH.size))
                reply = await replies.readexactly(length)
        except BaseException as error:
            # Also when the caller gives up: a late reply would be taken for the next job's.
            was_killed = self._killed
            self.kill()
            if isinstance(error, TimeoutError) or (was_killed and isinstance(error, EOFError)):
                raise JobOverdue("the worker did not answer, and was killed") from None
            if isinstance(error, Exception):
                raise JobFailed("the worker died") from None
            raise
        if isinstance(answer := pickle.loads(reply), JobFailed):
            raise answer
        return answer


@asynccontextmanager
async def _timeout_with_grace(seconds: float) -> AsyncIterator[None]:
    """The grace starts when this server sees that the time is up.

    If it was the server that stood still, a reply that came meanwhile is then read in time.
    """
    loop = asyncio.get_running_loop()
    async with asyncio.timeout(None) as limit:
        timer = loop.call_later(seconds, lambda: limit.reschedule(loop.time() + _GRACE_SECONDS))
        try:
            yield
        finally:
            timer.cancel()


def _pin(versioned: VersionedTable) -> Pin:
    created = versioned.table.created
    return created.game, created.rules, versioned.rules.packs
