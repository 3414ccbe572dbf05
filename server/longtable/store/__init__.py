"""Where logs are kept, on SQLite or Redis. It knows no game."""

from longtable.store.interface import Follower, Store, StoreUnavailable
from longtable.store.values import (
    EMPTY,
    Appended,
    Document,
    Due,
    Entry,
    Head,
    KeptPost,
    Post,
    Snapshot,
    Space,
    TableCopy,
    Write,
)

__all__ = [
    "EMPTY",
    "Appended",
    "Document",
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
    "Write",
]
