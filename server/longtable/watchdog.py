"""Interrupting code that does not return.

Entering a `TimeLimit` only stores it in a dict. One thread looks at that dict a few times a second,
and charges each limit for the time that its code has spent working or asleep. Time for which the
process was paused, or waited for a processor, is not charged.
"""

import atexit
import ctypes
import faulthandler
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import get_ident
from types import FrameType
from typing import Any, Self

_TICK_SECONDS = 0.05
STUCK_SECONDS = 10


class Overdue(BaseException):
    """Not an `Exception`, so that a game's own handlers let it through."""

    def __str__(self) -> str:
        return "the game's code does not return"


class TimeLimit:
    """Raises `Overdue` in the code inside its `with`, which must not await."""

    __slots__ = ("_outer", "_seconds", "_usage")

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds

    def __enter__(self) -> Self:
        thread = get_ident()
        if thread not in _running:
            _watch_this_thread()
        self._usage: _Usage | None = None
        self._outer, _running[thread] = _running[thread], self
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _running[get_ident()] = self._outer
        if self._usage and self._usage.interruptions:
            if sys.gettrace() is _trace_nothing:
                sys.settrace(None)
            if not isinstance(error, Overdue):
                raise Overdue  # The code caught it, so whatever it went on to do is unsound.

    def restart(self) -> None:
        self._usage = None

    def _seconds_over(self, asleep: float = 0) -> float:
        """Charge the time since the last look, and return how far past the limit that is."""
        if (usage := self._usage) is None:
            usage = self._usage = _Usage()
        else:
            before, usage.worked = usage.worked, time.process_time()
            # The cap keeps a long garbage collection from being blamed on the code that it paused.
            usage.seconds += max(asleep, min(usage.worked - before, 4 * _TICK_SECONDS))
        return usage.seconds - self._seconds

    def _count_interruption(self) -> int:
        usage = self._usage = self._usage or _Usage()
        usage.interruptions += 1
        return usage.interruptions


class _Usage:
    def __init__(self) -> None:
        self.worked = time.process_time()
        self.seconds = 0.0
        self.interruptions = 0


_running: dict[int, TimeLimit | None] = {}
"""The innermost limit of each thread that has ever had one."""
_starting = threading.Lock()
_stuck_seconds = 0.0
_evidence: tuple[int, int] | None = None
"""A file's descriptor, and its size while the process is not stuck."""


def end_process_if_stuck(seconds: float = STUCK_SECONDS) -> None:
    """From now on, code that cannot be interrupted ends the process, with a traceback.

    Only for the main thread of a process that is Longtable's own.
    """
    global _stuck_seconds
    faulthandler.register(signal.SIGPROF, file=2, all_threads=True, chain=True)
    _stuck_seconds = seconds
    if get_ident() not in _running:
        _watch_this_thread()
    signal.setitimer(signal.ITIMER_PROF, seconds)


@contextmanager
def evidence_in(file: int | None) -> Iterator[None]:
    """If `end_process_if_stuck` ends the process, it leaves this file longer than it is now."""
    global _evidence
    if file is not None:
        faulthandler.register(signal.SIGALRM, file=file)
        _evidence = file, os.fstat(file).st_size
    try:
        yield
    finally:
        with _starting:
            _evidence = None
            signal.setitimer(signal.ITIMER_REAL, 0)


def _postpone_evidence() -> None:
    with _starting, suppress(OSError):
        if _evidence:
            signal.setitimer(signal.ITIMER_REAL, _stuck_seconds / 2)
            file, size = _evidence
            if os.fstat(file).st_size > size:
                os.ftruncate(file, size)  # The process was only paused, or has come unstuck.


def _watch_this_thread() -> None:
    with _starting:
        if not _running:
            threading.Thread(target=_watch, name="longtable-watchdog", daemon=True).start()
        _running[get_ident()] = None
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGVTALRM, _on_signal)
        # A regular expression lets no other thread run, but does heed this timer's signal.
        signal.setitimer(signal.ITIMER_VIRTUAL, 4 * _TICK_SECONDS, 4 * _TICK_SECONDS)


def _watch() -> None:
    while True:
        began = time.monotonic()
        time.sleep(_TICK_SECONDS)
        was_prompt = time.monotonic() - began < _TICK_SECONDS + sys.getswitchinterval()
        if _stuck_seconds:
            # This goes off only if code that holds the GIL keeps this thread from putting it back.
            signal.setitimer(signal.ITIMER_PROF, _stuck_seconds)
        if _evidence:
            _postpone_evidence()
        for ident, limit in _running.copy().items():
            if limit is None:
                continue
            is_asleep = limit._usage is not None and _is_asleep(ident, was_prompt)
            over = limit._seconds_over(_TICK_SECONDS if is_asleep else 0)
            if 0 < _stuck_seconds < over:
                if _evidence:
                    signal.raise_signal(signal.SIGALRM)
                signal.raise_signal(signal.SIGPROF)
            if over > 0:
                _interrupt(ident, limit)


def _is_asleep(ident: int, was_prompt: bool) -> bool:
    native = next((t.native_id for t in threading.enumerate() if t.ident == ident), None)
    try:
        return Path(f"/proc/self/task/{native}/stat").read_bytes().rpartition(b") ")[2][:1] == b"S"
    except OSError:
        # Only Linux has that file. Working code would have kept this thread waiting for the GIL.
        return was_prompt


def _interrupt(ident: int, limit: TimeLimit) -> None:
    if ident == threading.main_thread().ident:
        signal.pthread_kill(ident, signal.SIGVTALRM)
    elif _is_interruptible(sys._current_frames().get(ident)) and _running[ident] is limit:
        limit._count_interruption()
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(ident), ctypes.py_object(Overdue))


def _on_signal(_: int, frame: FrameType | None) -> None:
    limit = _running.get(get_ident())
    if limit and _is_interruptible(frame) and limit._seconds_over() > 0:
        if limit._count_interruption() > 1:
            _raise_in_handler(frame)
        raise Overdue


def _is_interruptible(frame: FrameType | None) -> bool:
    """An exception on the way into or out of a limit would leave that limit in force."""
    return frame is not None and frame.f_code.co_name not in ("__enter__", "__exit__", "_on_signal")


def _raise_in_handler(frame: FrameType | None) -> None:
    """Get past a bare `except:` in a loop, by raising again on the first line of its body."""

    def trace(_frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            raise Overdue  # Python also stops tracing when a trace function raises.
        return trace

    # Longtable's own frames are left alone: raising there could skip a limit's `__exit__`.
    foreign = []
    while frame and not frame.f_globals.get("__name__", "").startswith("longtable."):
        foreign.append(frame)
        frame = frame.f_back
    if frame:
        sys.settrace(_trace_nothing)
        for frame in foreign:
            frame.f_trace = trace


def _trace_nothing(*_: object) -> None:
    """A frame's own trace function is called only while the thread has one too."""


def _stop_timers() -> None:
    """Python takes its signal handlers away as it exits, and either signal would then kill it."""
    global _stuck_seconds
    _stuck_seconds = 0
    if _running:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)


atexit.register(_stop_timers)
# A forked process has neither the thread nor the timers.
os.register_at_fork(after_in_child=_running.clear)
