from longtable.engine import Action
from longtable.engine.values import value
from longtable.live.fanout.outbox import Outbox
from longtable.table.state import Player, Table


@value
class Command:
    """What a player sent. Its ack or error goes to `sender`."""

    player: int
    id: str
    action: Action
    sender: Outbox | None
    within_rate: bool
    seated: tuple[Player, ...]
    """Who sat at the table when it came."""

    @property
    def key(self) -> str:
        """What the store remembers, so that the command is stored only once."""
        for player in self.seated:
            if player.claimed and player.id == self.player:
                # A newcomer cannot know which ids the seat's last holder used.
                return f"{player.claimed}:{self.id}"
        return f"{self.player}:{self.id}"

    def has_lost_its_seat(self, table: Table) -> bool:
        """Whether the token that it came with was revoked while it waited."""
        if table.players is self.seated:
            return False
        return self._token_among(table.players) != self._token_among(self.seated)

    def _token_among(self, players: tuple[Player, ...]) -> str | None:
        return next((player.token_hash for player in players if player.id == self.player), None)
