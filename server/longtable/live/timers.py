"""Coarse timers, for the timeouts that every socket has.

Timers that fall due in the same tick share one event loop timer. Twenty thousand event loop timers,
each set again every few seconds, would take a good part of a full server's time.
"""

import asyncio
import logging
from collections.abc import Callable
from weakref import WeakValueDictionary

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.05
"""The most by which a timer is late on an idle server."""


class Timer:
    __slots__ = ("callback",)

    def __init__(self, callback: Callable[[], object] | None) -> None:
        self.callback = callback

    def cancel(self) -> None:
        self.callback = None


class _Tick(list[Timer]):
    """Unlike a plain list, this can be held weakly, so it is freed when its loop closes."""


_TickName = tuple[asyncio.AbstractEventLoop, int]
_ticks = WeakValueDictionary[_TickName, _Tick]()


def soon_after(seconds: float, callback: Callable[[], object]) -> Timer:
    loop = asyncio.get_running_loop()
    number = int((loop.time() + seconds) / TICK_SECONDS) + 1
    if (tick := _ticks.get((loop, number))) is None:
        tick = _ticks[loop, number] = _Tick()
        loop.call_at(number * TICK_SECONDS, _fire, (loop, number), tick)
    timer = Timer(callback)
    tick.append(timer)
    return timer


def _fire(name: _TickName, tick: _Tick) -> None:
    del _ticks[name]
    for timer in tick:
        # Cleared, because the callback's owner usually holds the timer: a reference cycle.
        callback, timer.callback = timer.callback, None
        if callback:
            try:
                callback()
            except Exception:
                logger.exception("A timer failed.")
