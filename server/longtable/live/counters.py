"""Counts of what a server has done: plain numbers, cheap enough to keep on every move."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field


class Histogram:
    bounds = (0.0001, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)

    def __init__(self) -> None:
        self.counts = [0] * (len(self.bounds) + 1)
        self.total = 0.0

    def add(self, seconds: float) -> None:
        self.counts[bisect_left(self.bounds, seconds)] += 1
        self.total += seconds


@dataclass(slots=True)
class Counters:
    """Anyone may read these, so lines in secret side channels are not counted."""

    moves: int = 0
    conflicts: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    append_seconds: Histogram = field(default_factory=Histogram)
    fan_out_seconds: Histogram = field(default_factory=Histogram)
