"""The sockets at one table, kept in step with the last picture that they were shown."""

from dataclasses import dataclass

from longtable.engine import Refusal
from longtable.live.frames import Picture, Viewer, patch_frames, state_frame, with_ack
from longtable.live.outbox import Close, Outbox
from longtable.table.state import unseated


@dataclass(frozen=True, slots=True)
class Update:
    """A new picture with its patches: made before a record is stored, and shown after."""

    picture: Picture
    patches: dict[Viewer, str]


class Audience:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._viewers: dict[Outbox, Viewer] = {}

    def __len__(self) -> int:
        return len(self._viewers)

    def admit(self, outbox: Outbox, viewer: Viewer, since: int) -> None:
        outbox.send(state_frame(self.picture, viewer, since))
        self._viewers[outbox] = viewer

    def release(self, outbox: Outbox) -> None:
        self._viewers.pop(outbox, None)

    def prepare(self, picture: Picture) -> Update:
        return Update(picture, patch_frames(self.picture, picture))

    def show(self, update: Update, sender: Outbox | None = None, id: str = "") -> None:
        """Send each socket its patch. The sender's acknowledges the command `id`."""
        self.picture = update.picture
        for outbox, viewer in self._viewers.items():
            if patch := update.patches.get(viewer):
                outbox.send(with_ack(patch, id) if outbox is sender else patch)
            else:
                outbox.refuse(unseated())

    def start_again(self, picture: Picture) -> None:
        """Replace every view, when what was shown is no longer in the log."""
        tokens = {player.id: player.token_hash for player in self.picture.table.players}
        self.picture = picture
        for outbox, viewer in self._viewers.items():
            # In another history, the same number may be another person's.
            holder = picture.table.player_with(tokens.get(viewer or 0) or "")
            if viewer is None or (holder and holder.id == viewer):
                outbox.send(state_frame(picture, viewer, since=0))
            else:
                outbox.refuse(unseated())

    def dismiss(self, refusal: Refusal | None) -> None:
        """Close every socket: for good with a `refusal`, or else to connect again."""
        for outbox in self._viewers:
            if refusal:
                outbox.refuse(refusal)
            else:
                outbox.close(Close.TRY_AGAIN)
