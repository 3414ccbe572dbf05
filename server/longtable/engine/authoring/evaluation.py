"""Turning what is measured of each side into chances of winning."""

import math
from collections.abc import Iterable, Sequence


def softmax_chances(weights: Sequence[float], rows: Iterable[Sequence[float]]) -> list[float]:
    """Chances that add up to 1. Each side's odds are e to the weighted sum of its row."""
    sums = [math.fsum(w * x for w, x in zip(weights, row, strict=True)) for row in rows]
    odds = [math.exp(each - max(sums)) for each in sums]
    return [each / math.fsum(odds) for each in odds]
