"""What a loaded table holds in memory, and the step from one such state to the next."""

from collections.abc import Iterable

from longtable.engine.data.encoding import encode
from longtable.engine.data.values import value
from longtable.history.loading import VersionedTable
from longtable.live.fanout.patches import Patches, patch_frames
from longtable.table.views.builder import Reader, Views


@value
class TableState:
    """A table with its views. It is replaced whole, so the two never disagree."""

    versioned: VersionedTable
    views: Views

    @classmethod
    def of(cls, versioned: VersionedTable, readers: Iterable[Reader] = ()) -> "TableState":
        views = Views(versioned.rules, versioned.table)
        views.build(readers)
        return cls(versioned, views)

    def update_to(self, later: VersionedTable, readers: Iterable[Reader]) -> "Update":
        """Raises if the later table cannot be shown to `readers`, or to a person it waits for."""
        views = self.views.after(later.table, readers)
        for seat in views.shared["table"]["waiting"]:
            player = later.table.players[seat]
            if not (
                player.bot or (player.id, True) in views.own or (player.id, False) in views.own
            ):
                encode(views.of_seat(seat, is_brief=True))
        return Update(TableState(later, views), patch_frames(self.views, views))


@value
class Update:
    """A new state, with the encoded patch that takes each viewer to it."""

    state: TableState
    patches: Patches
