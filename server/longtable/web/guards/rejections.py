"""The operator's record of whom the guards refuse."""

import logging
import time
from collections import Counter

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_LINES = 60


class Rejections:
    """Counts every refusal, and logs few, so that a flood cannot fill the disk instead."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._quiet_until: dict[str, float] = {}

    def note(self, limit: str, address: str) -> None:
        self.counts[limit] += 1
        now = time.monotonic()
        if now >= self._quiet_until.get(limit, now):
            self._quiet_until[limit] = now + _SECONDS_BETWEEN_LINES
            fields = {"limit": limit, "address": address}
            logger.warning("Refused %s at the limit “%s”.", address, limit, extra=fields)
