"""Where logs are kept, on SQLite or Redis. It knows no game."""

from longtable.store.interface import Follower, Store, StoreUnavailable
from longtable.store.values import (
    EMPTY,
    Appended,
    Due,
    Entry,
    Head,
    KeptPost,
    Post,
    Snapshot,
    Space,
    TableCopy,
)

__all__ = [
    "EMPTY",
    "Appended",
    "Due",
    "Entry",
    "Follower",
    "Head",
    "KeptPost",
    "Post",
    "Snapshot",
    "Space",
    "Store",
    "StoreUnavailable",
    "TableCopy",
]
