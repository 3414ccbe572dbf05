"""What all the tables of one server share."""

from dataclasses import dataclass, field

from longtable.catalogue.catalogue import Catalogue
from longtable.live.counters import Counters
from longtable.live.fanout.spectators import SpectatorBroadcaster
from longtable.live.limits import Limits
from longtable.live.scheduling.outages import OutageTracker
from longtable.store import Store


@dataclass(frozen=True, slots=True)
class Patience:
    """Seconds without a socket before a person's absence has a consequence."""

    consent: float = 5
    """Long enough to reload a page, or to reconnect after a restart."""
    host: float = 60
    """Long enough to send the invitation from another app."""


@dataclass(frozen=True, slots=True)
class Services:
    store: Store
    catalogue: Catalogue
    uptime: OutageTracker
    limits: Limits = field(default_factory=Limits)
    patience: Patience = field(default_factory=Patience)
    broadcaster: SpectatorBroadcaster = field(default_factory=SpectatorBroadcaster)
    counters: Counters = field(default_factory=Counters)
