"""What every store promises."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from enum import Enum


class StoreUnavailable(Exception):
    """The store did not answer, or could not write. An append may or may not have happened."""


@dataclass(frozen=True, slots=True)
class Head:
    """Where a log ends: its length, and a hash of everything in it."""

    seq: int
    hash: str

    def after(self, body: bytes) -> "Head":
        return Head(self.seq + 1, hashlib.sha256(self.hash.encode() + body).hexdigest())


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
    """Names the code that made it. Under any other, it is ignored."""
    body: bytes


class Appended(Enum):
    STORED = "stored"
    CONFLICT = "conflict"
    """The log does not end where the caller thought."""
    DUPLICATE = "duplicate"
    """It does, and an earlier entry has this key."""


Listener = Callable[[int | None], None]
"""Told that a log may have grown: to this length, or None if that is unknown."""


class Store(ABC):
    """Any method may raise `StoreUnavailable`."""

    @abstractmethod
    async def append(self, code: str, after: Head, body: bytes, key: str | None = None) -> Appended:
        """Add an entry only if the log ends at `after`. It is durable when this returns."""

    @abstractmethod
    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        """Up to `limit` entries, from number `first` on. Entries count from 1."""

    @abstractmethod
    async def has_key(self, code: str, key: str) -> bool: ...

    @abstractmethod
    async def save_pack(self, hash: str, body: bytes) -> None: ...

    @abstractmethod
    async def load_pack(self, hash: str) -> bytes | None: ...

    @abstractmethod
    async def save_snapshot(self, code: str, snapshot: Snapshot) -> None:
        """Replace any at the same number. It is dropped if the table has been deleted."""

    @abstractmethod
    async def load_snapshot(self, code: str, until: int | None = None) -> Snapshot | None:
        """The latest, or the latest that is no later than entry `until`."""

    @abstractmethod
    async def last(self, code: str) -> Entry | None: ...

    @abstractmethod
    def codes(self) -> AsyncIterator[str]:
        """Every table's code, in no order. One may come twice."""

    @abstractmethod
    async def delete(self, code: str, only_at: Head | None = None) -> bool:
        """Remove all that is kept of a table, unless its log has moved on from `only_at`."""

    @abstractmethod
    async def set_listed(self, code: str, at: int | None) -> None:
        """Put a table in the index of listed ones as of time `at`, or with None take it out."""

    @abstractmethod
    async def listed(self, limit: int) -> list[str]:
        """The latest first. Only a hint: a table's log says whether it is listed."""

    @abstractmethod
    def follow(self, code: str, listener: Listener) -> None:
        """Hear when another process appends. The log is the truth; this only says to read it."""

    @abstractmethod
    def unfollow(self, code: str) -> None: ...

    @abstractmethod
    async def ping(self) -> None: ...

    @abstractmethod
    async def close(self) -> None: ...
