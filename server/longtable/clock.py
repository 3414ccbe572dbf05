"""The wall clock, and the intervals that servers and `restore` must agree on."""

import time

DAY_MS = 24 * 60 * 60 * 1000

DUE_GRACE_MS = 1500
"""A table's entry in the due-time index lies this long after the table is really due."""

LEAST_RESTART_MS = 1200
"""A starting server records an outage if the last pulse in the store is older than this."""


def now_ms() -> int:
    """The time as records hold it."""
    return time.time_ns() // 1_000_000
