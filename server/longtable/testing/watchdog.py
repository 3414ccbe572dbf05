"""Interrupting a game's code that does not return. It needs a process's main thread."""

import faulthandler
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Self

_AGAIN_SECONDS = 0.05
_STUCK_SECONDS = 15
_IDLE_SHARE = 0.002


class Overdue(BaseException):
    """Not an `Exception`, so that a game's own handlers let it through."""


class Watchdog:
    """Inside its `with`, raises `Overdue` when it has not been fed for too long."""

    _hard_timeout_armed: ClassVar[float | None] = None

    @classmethod
    def arm_hard_timeout(cls) -> None:
        """From now on, exit with a traceback if code hangs where no exception can reach it."""
        cls._hard_timeout_armed = time.monotonic()
        faulthandler.dump_traceback_later(_STUCK_SECONDS, exit=True)

    @classmethod
    @contextmanager
    def hard_timeout_suspended(cls) -> Iterator[None]:
        """Suspend the hard timeout while waiting for a worker process, which has its own."""
        if cls._hard_timeout_armed:
            faulthandler.cancel_dump_traceback_later()
        try:
            yield
        finally:
            if cls._hard_timeout_armed:
                cls.arm_hard_timeout()

    def __init__(self, busy_seconds: float = 3, idle_seconds: float = 10) -> None:
        # Work is measured in processor time, so that a loaded machine fails no game.
        self._busy_seconds = busy_seconds
        self._idle_seconds = idle_seconds
        self._watching = False
        self._worked: float | None = None

    def __enter__(self) -> Self:
        self._handlers = {
            number: signal.signal(number, self._on_timer)
            for number in (signal.SIGPROF, signal.SIGALRM)
        }
        self._alarm = signal.getitimer(signal.ITIMER_REAL)
        self._watching = True
        self.feed()
        return self

    def __exit__(self, *_: object) -> None:
        self._watching = False
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, *self._alarm)
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def feed(self) -> None:
        signal.setitimer(signal.ITIMER_PROF, self._busy_seconds, _AGAIN_SECONDS)
        signal.setitimer(signal.ITIMER_REAL, self._idle_seconds / 2, _AGAIN_SECONDS)
        self._worked = None
        if self._hard_timeout_armed and time.monotonic() - self._hard_timeout_armed > 1:
            self.arm_hard_timeout()

    def _on_timer(self, number: int, _: object) -> None:
        if not self._watching:
            return
        if number == signal.SIGPROF:
            raise Overdue("the game's code runs on and does not return")
        worked = time.process_time()
        if self._worked is not None and worked - self._worked < _IDLE_SHARE * self._idle_seconds:
            raise Overdue("the game's code waits on and does not return")
        # The code may only be starved of CPU, so wait again. SIGPROF still catches a busy loop.
        self._worked = worked
        signal.setitimer(signal.ITIMER_REAL, self._idle_seconds / 2, _AGAIN_SECONDS)
        if self._hard_timeout_armed and signal.getitimer(signal.ITIMER_PROF)[0] > _AGAIN_SECONDS:
            self.arm_hard_timeout()
