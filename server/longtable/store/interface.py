"""What every store promises: a small interface for each job, and `Store`, which holds them.

Any method may raise `StoreUnavailable`.
"""

from collections.abc import AsyncIterator, Sequence
from typing import Protocol

from longtable.store.values import (
    EMPTY,
    Appended,
    Document,
    Due,
    Entry,
    Head,
    Position,
    Post,
    Snapshot,
    Space,
    TableCopy,
    Write,
)

POSTS_KEPT = 200
OUTAGES_KEPT = 1000


class StoreUnavailable(Exception):
    """The store did not answer, or could not write. An append may or may not have happened."""


class Log(Protocol):
    """Each table's records, in order."""

    async def append(self, code: str, after: Head, body: bytes, key: str | None = None) -> Appended:
        """Add an entry only if the log ends at `after`. It is durable when this returns."""

    async def read(self, code: str, first: int, limit: int) -> list[Entry]:
        """Up to `limit` entries, from number `first` on. Entries count from 1."""

    async def last(self, code: str) -> Entry | None: ...

    async def lengths(self, codes: Sequence[str]) -> dict[str, int]:
        """The length of each log, which is 0 if there is none.

        A table on a shard that does not answer is left out.
        """

    async def has_key(self, code: str, key: str) -> bool:
        """Whether an entry was appended with this key."""


class Snapshots(Protocol):
    """Saved states, so that loading a table need not replay its whole log."""

    async def save(self, code: str, snapshot: Snapshot) -> None:
        """Replace any snapshot of the same entry. It is dropped if the table has been deleted."""

    async def load(self, code: str, until: int | None = None) -> Snapshot | None:
        """The latest snapshot, or the latest that is no later than entry `until`."""


class Tables(Protocol):
    """Whole tables: finding, copying, compressing and deleting them."""

    def codes(self) -> AsyncIterator[str]:
        """Every table's code, in no order. A code may come twice."""

    async def delete(self, code: str, only_at: Head | None = None) -> bool:
        """Remove all that is kept of a table, unless its log has moved on from `only_at`."""

    async def copy(self, code: str) -> TableCopy | None: ...

    async def install(self, copy: TableCopy, over: Head = EMPTY) -> bool:
        """Put a whole table in place in one step, only if the log there now ends at `over`."""

    def compressible(self) -> AsyncIterator[str]:
        """The codes of the tables that `compress` might make smaller. A code may come twice."""

    async def compress(self, code: str, only_at: Head) -> bool:
        """Keep a table in less room, in one step, if its log ends at `only_at`.

        Its snapshots are dropped, and all else reads as before. A store may decline, and does if
        the log is damaged or a server follows the table.
        """

    async def is_compressed(self, code: str) -> bool:
        """Whether it has been compressed, and neither appended to nor replaced since."""

    async def set_listed(self, code: str, at: int | None) -> None:
        """Put a table in the index of listed ones as of time `at`, or with None take it out."""

    async def listed(self, limit: int) -> list[str]:
        """The latest first. Only a hint: a table's log says whether it is listed."""


class Chat(Protocol):
    """Side channels, whose lines are kept outside the log."""

    async def post(self, code: str, channel: str, key: str, body: bytes) -> int:
        """Add to a channel, which keeps its last `POSTS_KEPT`, and return the post's number.

        If a kept post has this key, return its number and add nothing. With no such table, 0.
        """

    async def posts(self, code: str, channel: str, after: int = 0) -> list[Post]: ...


class Blobs(Protocol):
    """Named values: packs, each table's private notes, and the server's settings."""

    async def save_pack(self, hash: str, body: bytes) -> None: ...

    async def load_pack(self, hash: str) -> bytes | None: ...

    async def set_note(self, code: str, name: str, body: bytes | None) -> None:
        """Keep a small private value with a table, if it exists, or with None drop it.

        When one is kept, followers in other processes are told to read everything.
        """

    async def notes(self, code: str) -> dict[str, bytes]: ...

    async def keep_setting(self, name: str, body: bytes) -> bytes:
        """Set it if it is absent, and return what is stored."""

    async def settings(self) -> dict[str, bytes]: ...


class Documents(Protocol):
    """Named collections of keyed values, for whatever belongs to no one table.

    A collection exists while it has a document. Its name has no braces or spaces. In a cluster it
    lives on one shard. `store.documents` has the usual ways of using these methods.
    """

    async def get(self, collection: str, key: str) -> Document | None: ...

    async def write(self, collection: str, writes: Sequence[Write]) -> bool:
        """Make all the changes durably, or none if any document is not as expected."""

    async def page(
        self, collection: str, limit: int, after: Position | None = None, least_rank: int = 0
    ) -> list[Document]:
        """The highest position first, starting below `after`."""

    def collections(self) -> AsyncIterator[str]:
        """Every collection's name, in no order. A name may come twice."""


class Presence(Protocol):
    """Each server's report of who is connected to a table."""

    async def announce(self, code: str, body: bytes | None) -> None:
        """Publish this server's report, which counts for as long as the server is alive.

        It never fails: a report that cannot be written now is written when the store is back.
        """

    async def elsewhere(self, code: str) -> list[bytes]:
        """The reports of the other servers that are alive."""


class Schedule(Protocol):
    """When tables need attention, and when no server was running to give it."""

    async def add_due(self, due: Due) -> None:
        """Store a due time durably. Adding one twice is the same as adding it once."""

    async def remove_due(self, due: Due) -> None: ...

    async def claim_due(self, now: int, lease_ms: int, limit: int) -> list[Due]:
        """Lease due times that have passed. Unless removed, they can be claimed again later."""

    async def pulse(self, now: int, least_gap: int) -> int:
        """Record a heartbeat, and an outage if there was none for over `least_gap` milliseconds.

        If the clock has gone back by as much, outages that end after `now` are forgotten, and every
        table with a later due time becomes due now as well, as that time may be wrong.

        Returns the end of the latest outage, or 0.
        """

    async def outages(self) -> list[tuple[int, int]]:
        """The start and end of the last `OUTAGES_KEPT`, the oldest first."""


class Follower(Protocol):
    """Is told of other processes' writes to one table.

    When following begins, and whenever notices may have been missed, all three are called.
    """

    def log_grew(self, seq: int | None) -> None:
        """The log now has this length, or None if that is unknown."""

    def presence_changed(self) -> None:
        """Another server changed its report, or died."""

    def posted(self, channel: str | None) -> None:
        """This channel has a new post. None means that any channel may have one."""


def read_everything(follower: Follower) -> None:
    follower.log_grew(None)
    follower.presence_changed()
    follower.posted(None)


class Store(Protocol):
    log: Log
    snapshots: Snapshots
    tables: Tables
    chat: Chat
    blobs: Blobs
    documents: Documents
    presence: Presence
    schedule: Schedule

    def follow(self, code: str, follower: Follower) -> None:
        """Tell `follower` when another process writes. A notice only says to read the store."""

    def unfollow(self, code: str) -> None: ...

    async def warnings(self) -> list[str]:
        """A sentence for each setting that can lose or stall games."""

    async def space(self) -> list[Space]:
        """One for the database, or for each primary of a cluster that answers."""

    async def ping(self) -> None:
        """Fails while the store cannot take writes."""

    async def close(self) -> None: ...
