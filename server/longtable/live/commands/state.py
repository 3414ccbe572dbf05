"""What a loaded table holds in memory, and the step from one such state to the next."""

from longtable.engine.data.values import value
from longtable.history.loading import VersionedTable
from longtable.live.fanout.frames import Viewer
from longtable.live.fanout.patches import patch_frames
from longtable.table.views.builder import Views


@value
class TableState:
    """A table with its views. It is replaced whole, so the two never disagree."""

    versioned: VersionedTable
    views: Views

    @classmethod
    def of(cls, versioned: VersionedTable) -> "TableState":
        return cls(versioned, Views.of(versioned.rules, versioned.table))

    def update_to(self, later: VersionedTable) -> "Update":
        views = self.views.after(later.table)
        return Update(TableState(later, views), patch_frames(self.views, views))


@value
class Update:
    """A new state, with the encoded patch that takes each viewer to it."""

    state: TableState
    patches: dict[Viewer, bytes]
