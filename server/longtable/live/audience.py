"""The sockets at one table, kept in step with the last picture that they were shown."""

import asyncio
from dataclasses import dataclass

from longtable.engine import Refusal
from longtable.live.frames import (
    Picture,
    Viewer,
    patch_frames,
    presence_frame,
    state_frame,
    with_ack,
)
from longtable.live.outbox import Close, Outbox
from longtable.table.state import unseated

_PRESENCE_SECONDS = 0.5
"""Changes are gathered for this long, or a crowd arriving would cost a frame for each pair."""


@dataclass(frozen=True, slots=True)
class Update:
    """A new picture with its patches: made before a record is stored, and shown after."""

    picture: Picture
    patches: dict[Viewer, str]


class Audience:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        self._viewers: dict[Outbox, Viewer] = {}
        self._curious: dict[Outbox, int] = {}
        """Sockets that asked about presence, with the number watching that each last heard."""
        self._announcement: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return len(self._viewers)

    def admit(self, outbox: Outbox, viewer: Viewer, since: int, presence: bool) -> None:
        outbox.send(state_frame(self.picture, viewer, since))
        self._viewers[outbox] = viewer
        if presence:
            self._curious[outbox] = -1
        self._announce_soon()

    def release(self, outbox: Outbox) -> None:
        self._viewers.pop(outbox, None)
        self._curious.pop(outbox, None)
        self._announce_soon()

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

    def _announce_soon(self) -> None:
        if self._curious and not self._announcement:
            self._announcement = asyncio.get_running_loop().call_later(
                _PRESENCE_SECONDS, self._announce
            )

    def _announce(self) -> None:
        self._announcement = None
        watching = sum(viewer is None for viewer in self._viewers.values())
        frame = presence_frame(watching)
        for outbox, heard in self._curious.items():
            if heard != watching:
                self._curious[outbox] = watching
                outbox.send(frame)
