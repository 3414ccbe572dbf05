"""Where logs are kept: one small interface, on SQLite or Redis. It knows no game."""

from longtable.store.interface import (
    EMPTY,
    Appended,
    Entry,
    Head,
    Snapshot,
    Store,
    StoreUnavailable,
)

__all__ = ["EMPTY", "Appended", "Entry", "Head", "Snapshot", "Store", "StoreUnavailable"]
