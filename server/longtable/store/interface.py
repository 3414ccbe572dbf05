"""What every store promises."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, Protocol

POSTS_KEPT = 200
OUTAGES_KEPT = 1000


class StoreUnavailable(Exception):
    """The store did not answer, or could not write. An append may or may not have happened."""


@dataclass(frozen=True, slots=True)
class Head:
    """Where a log ends: its length, and a hash of everything in it."""

    seq: int
    hash: str

    def after(self, body: bytes) -> "Head":
        return Head(self.seq + 1, self.hash_after(body))

    def hash_after(self, body: bytes) -> str:
        return hashlib.sha256(self.hash.encode() + body).hexdigest()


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


@dataclass(frozen=True, slots=True)
class Post:
    n: int
    """Rises within a channel."""
    body: bytes


@dataclass(frozen=True, slots=True)
class Due:
    """A time at which some server must look at a table. A table may have several."""

    code: str
    at: int


class KeptPost(NamedTuple):
    channel: str
    n: int
    key: str
    body: bytes


@dataclass(frozen=True, slots=True)
class TableCopy:
    """All that is kept of a table and cannot be made again, as it was at one instant."""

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


class Follower(Protocol):
    """Hears of other processes' writes to one table.

    When following begins, and after any gap in listening, all three are called, with None.
    """

    def log_grew(self, seq: int | None) -> None:
        """To this length, or None if that is unknown."""

    def presence_changed(self) -> None:
        """Another server changed its word, or died."""

    def posted(self, channel: str | None) -> None: ...


def read_everything(follower: Follower) -> None:
    follower.log_grew(None)
    follower.presence_changed()
    follower.posted(None)


class Store(ABC):
    """Any method may raise `StoreUnavailable`."""

    @property
    def log(self) -> "Store":
        """Callers name the job that they want of the store."""
        return self

    tables = snapshots = chat = blobs = presence = schedule = log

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
    async def save(self, code: str, snapshot: Snapshot) -> None:
        """Replace any at the same number. It is dropped if the table has been deleted."""

    @abstractmethod
    async def load(self, code: str, until: int | None = None) -> Snapshot | None:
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
    async def copy(self, code: str) -> TableCopy | None: ...

    @abstractmethod
    async def install(self, copy: TableCopy, over: Head = EMPTY) -> bool:
        """Put a whole table in place in one step, only if the log there now ends at `over`."""

    @abstractmethod
    async def set_listed(self, code: str, at: int | None) -> None:
        """Put a table in the index of listed ones as of time `at`, or with None take it out."""

    @abstractmethod
    async def listed(self, limit: int) -> list[str]:
        """The latest first. Only a hint: a table's log says whether it is listed."""

    @abstractmethod
    async def post(self, code: str, channel: str, key: str, body: bytes) -> int:
        """Add to a side channel, which keeps its last `POSTS_KEPT`, and return the post's number.

        A key among those kept posts nothing and gives its old number. With no such table, 0.
        """

    @abstractmethod
    async def posts(self, code: str, channel: str, after: int = 0) -> list[Post]: ...

    @abstractmethod
    async def set_note(self, code: str, name: str, body: bytes | None) -> None:
        """Keep a small private value with a table, if it exists, or with None drop it."""

    @abstractmethod
    async def notes(self, code: str) -> dict[str, bytes]: ...

    @abstractmethod
    async def keep_setting(self, name: str, body: bytes) -> bytes:
        """Set it if it is absent, and return what is stored."""

    @abstractmethod
    async def settings(self) -> dict[str, bytes]: ...

    @abstractmethod
    async def announce(self, code: str, body: bytes | None) -> None:
        """This server's word on who is at a table. It ends with the server.

        It never fails: a word that cannot be written now is written when the store is back.
        """

    @abstractmethod
    async def elsewhere(self, code: str) -> list[bytes]:
        """The words of the other servers that are alive."""

    @abstractmethod
    async def add_due(self, due: Due) -> None:
        """Durable. Adding one twice is the same as once."""

    @abstractmethod
    async def remove_due(self, due: Due) -> None: ...

    @abstractmethod
    async def claim_due(self, now: int, lease_ms: int, limit: int) -> list[Due]:
        """Those that have come and nobody holds. Unless removed, they return after the lease."""

    @abstractmethod
    async def pulse(self, now: int, least_gap: int) -> int:
        """Record an outage if no server has pulsed for over `least_gap` milliseconds.

        Returns the end of the latest outage, or 0.
        """

    @abstractmethod
    async def outages(self) -> list[tuple[int, int]]:
        """The start and end of the last `OUTAGES_KEPT`, the oldest first."""

    @abstractmethod
    async def warnings(self) -> list[str]:
        """A sentence for each setting that can lose or stall games."""

    @abstractmethod
    def follow(self, code: str, follower: Follower) -> None:
        """Hear when another process writes. The store is the truth; this only says to read it."""

    @abstractmethod
    def unfollow(self, code: str) -> None: ...

    @abstractmethod
    async def ping(self) -> None:
        """Fails while the store cannot take writes."""

    @abstractmethod
    async def close(self) -> None: ...
