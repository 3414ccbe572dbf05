"""Keeping a table's snapshots in proportion to its log.

A table's state can be large while its records are tiny, so snapshots at even intervals could take
many times the room of the log.
"""

from dataclasses import dataclass

BYTES_A_RECORD = 128
_OPENING_RECORDS, _EXTRA_BYTES_AN_OPENING_RECORD = 1000, 1024
"""Nearly every real game ends within so many records, and should have all its snapshots."""


def earned_by(seq: int) -> int:
    """The bytes of snapshots that a log of this length may have, besides its latest one."""
    return BYTES_A_RECORD * seq + _EXTRA_BYTES_AN_OPENING_RECORD * min(seq, _OPENING_RECORDS)


@dataclass(slots=True)
class SnapshotBudget:
    """The next snapshot waits until the records since the last have earned that one's size."""

    _needed: int = 0

    def allows(self, seq: int) -> bool:
        return earned_by(seq) >= self._needed

    def spend(self, seq: int, size: int) -> None:
        self._needed = earned_by(seq) + size
