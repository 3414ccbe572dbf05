"""Keeping what is derived from tables, such as a person's list of games, in step with their logs.

A projection is updated at a table's milestones: when its people or its status change, when it gets
a rematch, and when it is unloaded. Other moves cost nothing, so a reader who needs more compares
`Log.lengths` with the length that it stored.

A due time is stored before each milestone's record. If the server dies before the update, whichever
server claims that time makes it. An update therefore comes at least once, and usually twice.
"""

import asyncio
from collections.abc import Mapping
from typing import Protocol

from longtable.clock import now_ms
from longtable.history.loading import VersionedTable
from longtable.live.links.notes import Notes
from longtable.store import Due, Store, StoreUnavailable
from longtable.table.state import Table
from longtable.table_log import table_logger

logger = table_logger(__name__)

_DUE_AFTER_MS = 15_000
_LEAST_COVER_MS = 10_000
"""A due time is relied on only if it is this far off, so that it cannot come before the append."""


class Projection(Protocol):
    def covers(self, table: Table, notes: Mapping[str, bytes]) -> bool:
        """Whether this table concerns it. A note whose name starts with `tokens.LINK` can say so,
        and goes on to the table's rematch."""

    async def update(self, versioned: VersionedTable, notes: Mapping[str, bytes]) -> None:
        """Take in the table as it is. Calls may be repeated, overlap, or come out of order."""

    async def deleted(self, table: Table, notes: Mapping[str, bytes]) -> None:
        """The table's owner deleted it. This is not repeated after a crash, nor called for a
        table that could not be loaded or was swept away for its age.
        """


def is_milestone(before: Table, after: Table) -> bool:
    if before.status != after.status or before.rematch != after.rematch:
        return True
    return before.players is not after.players and _holders(before) != _holders(after)


def _holders(table: Table) -> list[tuple[int, str | None]]:
    return [(player.id, player.token_hash) for player in table.players]


class Projections(list[Projection]):
    """All of a server's projections. Append one to have it kept up to date."""

    def __init__(self) -> None:
        super().__init__()
        self.ending_notes: list[str] = []
        """Notes to put on a table before the record that ends its game, for a projection that must
        tell a game that ended here from one that was imported or restored."""
        self._tasks: set[asyncio.Task[None]] = set()

    def covering(self, table: Table, notes: Mapping[str, bytes]) -> list[Projection]:
        return [projection for projection in self if projection.covers(table, notes)]

    async def update(self, versioned: VersionedTable, notes: Mapping[str, bytes]) -> None:
        """One that has a fault holds up no other."""
        for projection in self.covering(versioned.table, notes):
            try:
                await projection.update(versioned, notes)
            except StoreUnavailable:
                raise
            except Exception:
                logger.exception("Table %s has a projection that failed.", versioned.code)

    async def deleted(self, table: Table, notes: Mapping[str, bytes]) -> None:
        for projection in self.covering(table, notes):
            await projection.deleted(table, notes)

    def update_soon(self, versioned: VersionedTable, notes: Notes) -> None:
        async def update() -> None:
            try:
                await self.update(versioned, await notes.known())
            except StoreUnavailable as error:
                logger.warning("Table %s will be projected later: %s", versioned.code, error)

        if self:
            self._tasks.add(task := asyncio.create_task(update()))
            task.add_done_callback(self._tasks.discard)

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()


class Projector:
    """One loaded table's part in this."""

    __slots__ = ("_due_at", "_notes", "_projections", "_store")

    def __init__(self, store: Store, projections: Projections, notes: Notes) -> None:
        self._store = store
        self._projections = projections
        self._notes = notes
        self._due_at = 0

    async def prepare(self, table: Table) -> bool:
        """Call before storing a milestone. Returns whether any projection covers the table."""
        projections = self._projections
        for note in projections.ending_notes if table.ended == table.seq else ():
            await self._notes.set(note, b"")
        if not (projections and projections.covering(table, await self._notes.known())):
            return False
        if not _LEAST_COVER_MS < self._due_at - now_ms() <= _DUE_AFTER_MS:
            due = Due(table.created.code, now_ms() + _DUE_AFTER_MS)
            await self._store.schedule.add_due(due)
            self._due_at = due.at
        return True

    def update_soon(self, versioned: VersionedTable) -> None:
        self._projections.update_soon(versioned, self._notes)
