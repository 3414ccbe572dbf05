"""What all the tables of one server share."""

from collections.abc import Callable
from dataclasses import dataclass, field

from longtable.catalogue.catalogue import Catalogue
from longtable.live.counters import Counters
from longtable.live.fanout.spectators import SpectatorBroadcaster
from longtable.live.limits import Limits
from longtable.live.scheduling.outages import OutageTracker
from longtable.store import Store
from longtable.table.state import Table

Observer = Callable[[Table, Table], None]
"""Called with a table before and after each record, on the server that stored the record."""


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
    outages: OutageTracker
    limits: Limits = field(default_factory=Limits)
    grace: GracePeriods = field(default_factory=GracePeriods)
    broadcaster: SpectatorBroadcaster = field(default_factory=SpectatorBroadcaster)
    counters: Counters = field(default_factory=Counters)
    observers: list[Observer] = field(default_factory=list)
