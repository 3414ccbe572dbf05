"""Playing games without a server: simulations, and the one suite that every game must pass."""

from longtable.testing.fault import Fault
from longtable.testing.runner.checking import check
from longtable.testing.simulation import Match, deal

__all__ = ["Fault", "Match", "check", "deal"]
