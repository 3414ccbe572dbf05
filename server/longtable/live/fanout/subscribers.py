"""The sockets at one table, kept in step with the last picture that they were shown."""

from longtable.engine import Refusal
from longtable.engine.values import value
from longtable.live.commands.command import Command
from longtable.live.fanout.frames import Viewer, ack_frame, with_ack
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.patches import patch_frames, state_frame
from longtable.live.fanout.spectators import SpectatorBroadcaster, Spectators
from longtable.table.state import Table, unseated
from longtable.table.views.builder import Views


@value
class Update:
    """A new picture with its patches: made before a record is stored, and shown after."""

    picture: Views
    patches: dict[Viewer, bytes]


class Subscribers:
    __slots__ = ("_crowd", "_players", "picture")

    def __init__(self, picture: Views, broadcaster: SpectatorBroadcaster) -> None:
        self.picture = picture
        self._players: dict[Outbox, int] = {}
        self._crowd = Spectators(picture, broadcaster)

    def __len__(self) -> int:
        return len(self._players) + self._crowd.size

    @property
    def spectators(self) -> int:
        return self._crowd.size

    def admit(self, outbox: Outbox, viewer: Viewer, since: int) -> None:
        outbox.send(state_frame(self.picture, viewer, since))
        if viewer is None:
            self._crowd.add(outbox)
        else:
            self._players[outbox] = viewer

    def release(self, outbox: Outbox) -> None:
        if self._players.pop(outbox, None) is None:
            self._crowd.discard(outbox)

    def seq_shown_to(self, outbox: Outbox) -> int:
        return self._crowd.seen_by(outbox).table.seq

    def prepare(self, picture: Views) -> Update:
        return Update(picture, patch_frames(self.picture, picture))

    def show(self, update: Update, command: Command | None = None) -> None:
        """Send each socket its patch. That of the `command`'s sender acknowledges it."""
        sender, id = (command.sender, command.id) if command else (None, "")
        picture, patches = update.picture, update.patches
        if picture.table.players is not self.picture.table.players:
            self._turn_away_the_unseated(picture.table, sender, id)
        self.picture = picture
        for outbox, player in self._players.items():
            outbox.send(with_ack(patches[player], id) if outbox is sender else patches[player])
        self._crowd.show(picture, patches[None])

    def start_again(self, picture: Views) -> None:
        """Replace every view, when what was shown is no longer in the log."""
        self._turn_away_the_unseated(picture.table)
        self.picture = picture
        for outbox, player in self._players.items():
            outbox.send(state_frame(picture, player, since=0))
        self._crowd.start_again(picture, state_frame(picture, None, since=0))

    def dismiss(self, why: Refusal | Close) -> None:
        """Close every socket: for good with a refusal, or else to connect again."""
        for outbox in (*self._players, *self._crowd):
            if isinstance(why, Refusal):
                outbox.refuse(why)
            else:
                outbox.close(why)

    def _turn_away_the_unseated(
        self, table: Table, sender: Outbox | None = None, id: str = ""
    ) -> None:
        """A socket sees a seat only for as long as the token that it came with holds it."""
        before = self.picture.table
        holders = {person.id: person.token_hash for person in table.people}
        for gone in (p for p in before.people if holders.get(p.id, "") != p.token_hash):
            for outbox in [outbox for outbox, v in self._players.items() if v == gone.id]:
                del self._players[outbox]
                if outbox is sender:
                    outbox.send(ack_frame(table.seq, id))
                outbox.refuse(_seat_passed() if gone.id in holders else unseated())


def _seat_passed() -> Refusal:
    return Refusal("seat_passed", "The table has agreed to pass your seat to another device.")
