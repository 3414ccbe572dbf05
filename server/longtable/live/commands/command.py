"""What a table can be asked to store: a player's command, or a record that the server proposes."""

from collections.abc import Callable

from longtable.engine import Action
from longtable.engine.values import value
from longtable.live.fanout.outbox import Outbox
from longtable.table.records import Record
from longtable.table.state import Player, Table

Propose = Callable[[Table], Record | None]
"""Makes the record that would follow a table, or None if there is nothing to store.

It is called again if another server appends first.
"""


@value
class Command:
    """What a player sent. Its ack or error goes to `sender`."""

    player: int
    id: str
    action: Action
    sender: Outbox | None
    within_rate: bool
    """Decided on arrival, so that time spent in the queue earns a sender nothing."""
    seated: tuple[Player, ...]
    """Who sat at the table when the command arrived."""

    @property
    def key(self) -> str:
        """What the store remembers, so that the command is stored only once."""
        for player in self.seated:
            if player.claimed and player.id == self.player:
                # A seat's new holder cannot know which ids its last holder used.
                return f"{player.claimed}:{self.id}"
        return f"{self.player}:{self.id}"

    def has_lost_its_seat(self, table: Table) -> bool:
        """Whether the token that the command came with was revoked while it was queued."""
        if table.players is self.seated:
            return False
        return self._token_among(table.players) != self._token_among(self.seated)

    def _token_among(self, players: tuple[Player, ...]) -> str | None:
        return next((player.token_hash for player in players if player.id == self.player), None)
