"""The sockets at one table, and which frame goes to each."""

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.engine.language.rendering import Language
from longtable.live.commands.queue import Command
from longtable.live.fanout.frames import Viewer, ack_frame, with_ack
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.patches import patch_frames, spectators_patch, state_frame
from longtable.live.fanout.spectators import SpectatorBroadcaster, Spectators
from longtable.table.state import Player, Table, unseated
from longtable.table.views.builder import Views


class Subscribers:
    __slots__ = ("_players", "_spectators")

    def __init__(self, broadcaster: SpectatorBroadcaster) -> None:
        self._players: dict[Outbox, int] = {}
        self._spectators = Spectators(broadcaster)

    def __len__(self) -> int:
        return len(self._players) + self._spectators.size

    @property
    def spectators(self) -> int:
        return self._spectators.size

    def admit(self, outbox: Outbox, viewer: Viewer, views: Views, since: int) -> None:
        outbox.send(state_frame(views, viewer, since))
        if viewer is None:
            self._spectators.add(outbox)
        else:
            self._players[outbox] = viewer

    def release(self, outbox: Outbox) -> None:
        if self._players.pop(outbox, None) is None:
            self._spectators.discard(outbox)

    def lagging_seq(self, outbox: Outbox) -> int | None:
        """The last record that this socket was sent, if it is still waiting for later ones."""
        return self._spectators.lagging_seq(outbox)

    def send(
        self,
        before: Views,
        after: Views,
        patches: dict[Viewer, bytes],
        command: Command | None = None,
    ) -> None:
        """Send each socket its patch. The one for the sender of `command` acknowledges it."""
        sender, id = (command.sender, command.id) if command else (None, "")
        if after.table.players is not before.table.players:
            self._close_unseated(before.table, after.table, sender, id)
        # Even an empty patch would show that somebody had answered in secret.
        is_shown = after.table.shown_seq != before.table.shown_seq
        by_language: dict[Language | None, dict[Viewer, bytes]] = {None: patches}
        for outbox, player in self._players.items():
            if (language := outbox.language) not in by_language:
                by_language[language] = patch_frames(before, after, language)
            if outbox is sender:
                outbox.send(with_ack(by_language[language][player], id))
            elif is_shown or patches[player] != patches[None]:
                outbox.send(by_language[language][player])
        if is_shown and self._spectators.size:
            self._spectators.send(before, after, spectators_patch(before, after, patches[None]))

    def send_afresh(self, before: Views, after: Views) -> None:
        """Replace every socket's view, when records that it was sent are no longer in the log."""
        self._close_unseated(before.table, after.table)
        for outbox, player in self._players.items():
            outbox.send(state_frame(after, player, since=0))
        self._spectators.send_afresh(state_frame(after, None, since=0))

    def dismiss(self, why: Refusal | Close) -> None:
        """Close every socket: for good with a refusal, or else to connect again."""
        for outbox in (*self._players, *self._spectators):
            if isinstance(why, Refusal):
                outbox.refuse(why)
            else:
                outbox.close(why)

    def _close_unseated(
        self, before: Table, after: Table, sender: Outbox | None = None, id: str = ""
    ) -> None:
        """A socket sees a seat only for as long as the socket's token holds that seat."""
        holders = {person.id: person.token_hash for person in after.people}
        for gone in (p for p in before.people if holders.get(p.id, "") != p.token_hash):
            for outbox in [outbox for outbox, v in self._players.items() if v == gone.id]:
                del self._players[outbox]
                if outbox is sender:
                    outbox.send(ack_frame(after.shown_seq, id))
                outbox.refuse(_seat_passed(after, gone) if gone.id in holders else unseated())


def _seat_passed(table: Table, gone: Player) -> Refusal:
    handover = table.handover_from(gone.token_hash or "")
    return Refusal("seat_passed", handover.text if handover else say("Your seat has passed on."))
