import pytest

from longtable.cli.garbage import full_collection_is_due


@pytest.mark.parametrize(
    ("growth", "expected_pause", "rested", "due"),
    [(1.5, 0.01, 1e6, False), (3, 0.01, 60, True), (10, 1, 600, False), (100, 60, 2000, True)],
    ids=["steady", "small heap", "a server filling up", "never put off for ever"],
)
def test_a_full_collection_needs_both_memory_growth_and_time_since_the_last(
    growth, expected_pause, rested, due
):
    assert full_collection_is_due(growth, expected_pause, rested) is due
