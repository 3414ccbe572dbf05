"""Coarse timers, for the timeouts that every socket has.

Timers that fall due in the same tick share one event loop timer. Twenty thousand event loop timers,
each set again every few seconds, would take a good part of a full server's time.
"""

import asyncio
import logging
from collections.abc import Callable
from functools import lru_cache

logger = logging.getLogger(__name__)

TICK_SECONDS = 0.05
"""The most by which a timer is late on an idle server."""


class Timer:
    __slots__ = ("callback",)

    def __init__(self, callback: Callable[[], object] | None) -> None:
        self.callback = callback

    def cancel(self) -> None:
        self.callback = None


@lru_cache(maxsize=4)
def _ticks_of(_loop: asyncio.AbstractEventLoop) -> dict[int, list[Timer]]:
    return {}


def soon_after(seconds: float, callback: Callable[[], object]) -> Timer:
    loop = asyncio.get_running_loop()
    ticks, number = _ticks_of(loop), int((loop.time() + seconds) / TICK_SECONDS) + 1
    if number not in ticks:
        ticks[number] = []
        loop.call_at(number * TICK_SECONDS, _fire, ticks, number)
    ticks[number].append(timer := Timer(callback))
    return timer


def _fire(ticks: dict[int, list[Timer]], number: int) -> None:
    for timer in ticks.pop(number):
        # Cleared, because the callback's owner usually holds the timer: a reference cycle.
        callback, timer.callback = timer.callback, None
        if callback:
            try:
                callback()
            except Exception:
                logger.exception("A timer failed.")
