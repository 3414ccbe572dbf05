"""The values that go into a store and come out of it."""

import hashlib
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from typing import NamedTuple


@lru_cache(maxsize=1)
def _chained(hash: str, body: bytes) -> str:
    """Cached, as a store asks for the hash that its caller has just worked out."""
    return hashlib.sha256(hash.encode() + body).hexdigest()


@dataclass(frozen=True, slots=True)
class Head:
    """Where a log ends: its length, and a hash of everything in it."""

    seq: int
    hash: str

    def after(self, body: bytes) -> "Head":
        return Head(self.seq + 1, self.hash_after(body))

    def hash_after(self, body: bytes) -> str:
        return _chained(self.hash, body)


EMPTY = Head(0, "")


@dataclass(frozen=True, slots=True)
class Entry:
    head: Head
    """Where the log ends with this entry."""
    body: bytes


@dataclass(frozen=True, slots=True)
class Snapshot:
    head: Head
    tag: str
    """Identifies the version of the code that made it. Any other version ignores it."""
    body: bytes


class Appended(Enum):
    STORED = "stored"
    CONFLICT = "conflict"
    """The log does not end where the caller thought."""
    DUPLICATE = "duplicate"
    """The log ends where the caller thought, but an earlier entry has this key."""


@dataclass(frozen=True, slots=True)
class Post:
    n: int
    """The post's number, which rises within its channel."""
    body: bytes


@dataclass(frozen=True, slots=True)
class Due:
    """A time at which some server must look at a table. A table may have several."""

    code: str
    at: int


@dataclass(frozen=True, slots=True)
class Space:
    """The bytes that one database takes, and what its disk or its memory has."""

    used: int
    free: int
    capacity: int


class KeptPost(NamedTuple):
    channel: str
    n: int
    key: str
    body: bytes


@dataclass(frozen=True, slots=True)
class TableCopy:
    """Everything stored of a table that cannot be rebuilt, as it was at one instant."""

    code: str
    entries: list[Entry]
    keys: list[str]
    posts: list[KeptPost]
    notes: dict[str, bytes]

    @property
    def head(self) -> Head:
        return self.entries[-1].head

    @property
    def is_chained(self) -> bool:
        head = EMPTY
        return all((head := head.after(entry.body)) == entry.head for entry in self.entries)


RANKS = 2**53
"""A document's rank is at least 0, and less than this."""

Position = tuple[int, str]
"""A document's rank and key, which are its place in a collection."""


class Document(NamedTuple):
    key: str
    body: bytes
    rank: int = 0

    @property
    def position(self) -> Position:
        return self.rank, self.key


class Write(NamedTuple):
    """A change to the document with this key. In either field, None is no document."""

    key: str
    expected: Document | None
    new: Document | None
