"""What all the tables of one server share."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from longtable.catalogue.catalogue import Catalogue
from longtable.history.changed_tables import ChangedTables
from longtable.live.commands.batching import CommandBatcher
from longtable.live.fanout.spectators import SpectatorBroadcaster
from longtable.live.limits import Limits
from longtable.live.links.grants import DeviceCheck
from longtable.live.links.projections import Projections
from longtable.live.scheduling.outages import OutageTracker
from longtable.live.workers.pool import WorkerPool
from longtable.store import Store
from longtable.table.state import Table

Observer = Callable[[Table, Table], None]
"""Called with a table before and after each record, on the server that stored the record."""


class Histogram:
    """Plain numbers, which are cheap enough to keep on every move."""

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


@dataclass(frozen=True, slots=True)
class GracePeriods:
    """Seconds without a socket before a person's absence has a consequence."""

    consent: float = 5
    """Long enough to reload a page, or to reconnect after a restart."""
    host: float = 60
    """Long enough to send the invitation from another app."""


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    catalogue: Catalogue
    changed: ChangedTables
    outages: OutageTracker
    workers: WorkerPool
    batcher: CommandBatcher
    limits: Limits = field(default_factory=Limits)
    grace: GracePeriods = field(default_factory=GracePeriods)
    broadcaster: SpectatorBroadcaster = field(default_factory=SpectatorBroadcaster)
    counters: Counters = field(default_factory=Counters)
    observers: list[Observer] = field(default_factory=list)
    projections: Projections = field(default_factory=Projections)
    device_checks: list[DeviceCheck] = field(default_factory=list)
