"""The sockets at one table, and which frame goes to each."""

from longtable.catalogue.runaways import GameCode
from longtable.engine import Refusal
from longtable.engine.data.encoding import encode
from longtable.engine.language.phrases import say
from longtable.engine.language.rendering import Language
from longtable.live.commands.queue import Command
from longtable.live.fanout.frames import ack_frame, with_ack
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.patches import Patches, patch_frames, spectators_patch, state_frame
from longtable.live.fanout.spectators import SpectatorBroadcaster, Spectators
from longtable.table.state import Player, Table, unseated
from longtable.table.views.builder import Reader, Views


class Subscribers:
    __slots__ = ("_players", "_spectators", "readers")

    def __init__(self, broadcaster: SpectatorBroadcaster) -> None:
        self._players: dict[Outbox, Reader] = {}
        self._spectators = Spectators(broadcaster)
        self.readers: set[Reader] = set()
        """Whose views the players' sockets need."""

    def __len__(self) -> int:
        return len(self._players) + self._spectators.size

    @property
    def spectators(self) -> int:
        return self._spectators.size

    def admit(self, outbox: Outbox, reader: Reader | None, state: bytes) -> None:
        outbox.send(state)
        if reader is None:
            self._spectators.add(outbox)
        else:
            self._players[outbox] = reader
            self.readers.add(reader)

    def release(self, outbox: Outbox) -> None:
        if (reader := self._players.pop(outbox, None)) is None:
            self._spectators.discard(outbox)
        elif reader not in self._players.values():
            self.readers.remove(reader)

    def lagging_seq(self, outbox: Outbox) -> int | None:
        """The last record that this socket was sent, if it is still waiting for later ones."""
        return self._spectators.lagging_seq(outbox)

    def send(
        self,
        before: Views,
        after: Views,
        patches: Patches,
        command: Command | None = None,
    ) -> None:
        """Send each socket its patch. The one for the sender of `command` acknowledges it."""
        sender, id = (command.sender, command.id) if command else (None, "")
        if after.table.players is not before.table.players:
            self._close_unseated(before.table, after.table, sender, id)
        if not patches.keys() >= self.readers:
            patches = self._with_newcomers(before, after)
        # Even an empty patch would show that somebody had answered in secret.
        is_shown = after.table.shown_seq != before.table.shown_seq
        by_language: dict[Language | None, Patches] = {None: patches}
        for outbox, reader in self._players.items():
            if (language := outbox.language) not in by_language:
                by_language[language] = patch_frames(before, after, language)
            if outbox is sender:
                outbox.send(with_ack(by_language[language][reader], id))
            elif is_shown or patches[reader] != patches[None]:
                outbox.send(by_language[language][reader])
        if is_shown and self._spectators.size:
            self._spectators.send(before, after, spectators_patch(before, after, patches[None]))

    def send_afresh(self, before: Views, after: Views) -> None:
        """Replace every socket's view, when records that it was sent are no longer in the log."""
        self._close_unseated(before.table, after.table)
        for outbox, reader in self._players.items():
            outbox.send(state_frame(after, reader, since=0))
        self._spectators.send_afresh(state_frame(after, None, since=0))

    def dismiss(self, why: Refusal | Close) -> None:
        """Close every socket: for good with a refusal, or else to connect again."""
        for outbox in (*self._players, *self._spectators):
            if isinstance(why, Refusal):
                outbox.refuse(why)
            else:
                outbox.close(why)

    def _with_newcomers(self, before: Views, after: Views) -> Patches:
        """Patches for the sockets too that were admitted while the record was being stored."""
        for reader in self.readers - after.own.keys():
            try:
                with seat_time_limit(after, reader.player, "view"):
                    encode(after.of_reader(reader))
            except Refusal:
                after.own.pop(reader, None)
                for outbox in self._drop(reader.player):
                    outbox.close(Close.TRY_AGAIN)
        return patch_frames(before, after)

    def _drop(self, player: int) -> list[Outbox]:
        dropped = [outbox for outbox, reader in self._players.items() if reader.player == player]
        for outbox in dropped:
            self.release(outbox)
        return dropped

    def _close_unseated(
        self, before: Table, after: Table, sender: Outbox | None = None, id: str = ""
    ) -> None:
        """A socket sees a seat only for as long as the socket's token holds that seat."""
        holders = {person.id: person.token_hash for person in after.people}
        for gone in (p for p in before.people if holders.get(p.id, "") != p.token_hash):
            for outbox in self._drop(gone.id):
                if outbox is sender:
                    outbox.send(ack_frame(after.shown_seq, id))
                outbox.refuse(_seat_passed(after, gone) if gone.id in holders else unseated())


def seat_time_limit(views: Views, player: int, part: str) -> GameCode:
    return GameCode(views.rules.game, views.table, part, seat=views.table.require_seat(player))


def _seat_passed(table: Table, gone: Player) -> Refusal:
    handover = table.handover_from(gone.token_hash or "")
    return Refusal("seat_passed", handover.text if handover else say("Your seat has passed on."))
