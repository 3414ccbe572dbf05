import subprocess
import sys

import pytest

from longtable.cli.garbage import full_collection_is_due, young_collection_was_wasted

# It changes the collector's settings for good, so it runs in a process of its own.
SKIPPING = """
import asyncio, weakref
from longtable.cli import garbage

class Cycle:
    def __init__(self):
        self.itself = self

async def main():
    garbage._YOUNG_SECONDS, garbage._COLLECTIONS_SKIPPED = 0, 3
    garbage.young_collection_was_wasted = lambda *_: made.append(weakref.ref(Cycle())) or True
    made = []
    await garbage._collect_young()
    await garbage._collect_young()
    print(made[0]() is None)
    garbage._collect_fully()
    print(made[0]() is None)

asyncio.run(main())
"""


@pytest.mark.parametrize(
    ("seconds", "freed_blocks", "wasted"),
    [(0.0005, 0, False), (0.02, 10, True), (0.02, 5000, False)],
    ids=["a quiet server", "a busy one", "a busy one whose game makes cycles"],
)
def test_young_collections_are_skipped_only_when_slow_and_fruitless(seconds, freed_blocks, wasted):
    assert young_collection_was_wasted(seconds, freed_blocks) is wasted


def test_what_skipped_collections_leave_is_freed_by_a_full_one():
    freed = subprocess.check_output([sys.executable, "-c", SKIPPING], text=True)
    assert freed.split() == ["False", "True"]


@pytest.mark.parametrize(
    ("growth", "expected_pause", "rested", "due"),
    [(1.5, 0.01, 1e6, False), (3, 0.01, 60, True), (10, 1, 600, False), (100, 60, 2000, True)],
    ids=["steady", "small heap", "a server filling up", "never put off for ever"],
)
def test_a_full_collection_needs_both_memory_growth_and_time_since_the_last(
    growth, expected_pause, rested, due
):
    assert full_collection_is_due(growth, expected_pause, rested) is due
