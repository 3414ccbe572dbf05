"""The checks that a replay cannot repeat: this server's limits, and who is connected."""

from dataclasses import dataclass

from longtable.clock import now_ms
from longtable.engine import Action, Refusal
from longtable.engine.language.phrases import say
from longtable.live.commands.queue import Command, Propose
from longtable.live.fanout.presence import Presence
from longtable.live.limits import Allowances, Limits, too_fast, too_long
from longtable.table.asides import terms
from longtable.table.controls.chat import SAYING
from longtable.table.controls.votes import has_time, under_current_rules
from longtable.table.records import Acted, Record
from longtable.table.state import Table, unseated

_REFUSALS_KEPT = 64
_SHARE_FOR_CHAT = 0.9
"""Chat may fill this share of a table's records. The rest are kept for finishing the game."""


@dataclass(slots=True)
class _Refused:
    action: Action
    refusal: Refusal
    overtaken: bool = False
    """A later command of the same player has been stored."""


class Validator:
    __slots__ = ("_allowances", "_limits", "_presence", "_refused")

    def __init__(self, limits: Limits, presence: Presence) -> None:
        self._limits = limits
        self._presence = presence
        self._allowances = Allowances(limits)
        self._refused: dict[tuple[int, str], _Refused] = {}

    def within_rate(self, player: int, action: Action) -> bool:
        """Charge an arriving command to its player's allowance."""
        if not action["type"].startswith("table."):
            return self._allowances.allows(player, "move", self._limits.moves)
        if action["type"] in SAYING:
            return self._allowances.allows(player, "chat", self._limits.chat)
        return self._allowances.allows(player, "control", self._limits.controls)

    def record_for(self, command: Command | Propose, table: Table) -> Record | None:
        """The record that would follow `table`, or a `Refusal`. The reducer checks it next."""
        record = self._acted(command, table) if isinstance(command, Command) else command(table)
        if record is not None and self._limits.is_full(table):
            raise too_long(self._limits)
        return record

    def note_refused(self, command: Command, refusal: Refusal) -> None:
        if command.within_rate:
            refused = _Refused(command.action, refusal)
            self._refused.setdefault((command.player, command.id), refused)
            if len(self._refused) > _REFUSALS_KEPT:
                del self._refused[next(iter(self._refused))]

    def note_stored(self, command: Command) -> None:
        for (player, _), refused in self._refused.items():
            refused.overtaken |= player == command.player

    def _acted(self, command: Command, table: Table) -> Acted:
        player, action = command.player, command.action
        if command.has_lost_its_seat(table):
            raise unseated()
        if not command.within_rate:
            raise too_fast()
        # A client that lost a refusal with its socket sends the command again. It must be refused
        # again, or it would be stored after commands that the client sent later.
        refused = self._refused.get((player, command.id))
        if refused and refused.overtaken and refused.action == action:
            raise Refusal(*refused.refusal.args)
        if action["type"] in SAYING and self._limits.is_full(table, _SHARE_FOR_CHAT):
            raise too_long(self._limits)
        if depends_on_presence(command) and player == table.host:
            self._check_removal(table, action)
        if action["type"] == "table.undo" and table.status == "playing":
            prompt = table.dealt.prompt
            if action.get("prompt", prompt) != prompt:
                raise Refusal("stale_prompt", say("It is too late to change that choice."))
        if table.asides:
            action = terms.checked(table, table.require_seat(player), action)
        return Acted(table.seq + 1, now_ms(), player, command.id, dict(action))

    def _check_removal(self, table: Table, action: Action) -> None:
        """A stand-in is for somebody who is away, and expelling is for somebody who is not."""
        other = next((p for p in table.people if p.id == action.get("player")), None)
        if other is None or other.id == table.host:
            return
        is_here = other.id in self._presence.connected
        if action["type"] == "table.expel":
            if not is_here:
                raise Refusal("player_away", say("Only somebody who is connected can be expelled."))
        elif is_here:
            raise Refusal(
                "player_present", say("They are connected, so only they can ask for a bot.")
            )
        elif has_time(under_current_rules(table), other):
            raise Refusal("time_left", say("A bot can stand in only once their time has run out."))


def depends_on_presence(command: Command) -> bool:
    return command.action["type"] in ("table.stand_in", "table.expel")
