"""Keeping a player's commands in order when a refusal is lost with its socket."""

from dataclasses import dataclass

from longtable.engine import Action, Refusal

_KEPT = 64


@dataclass(slots=True)
class _Refused:
    action: Action
    refusal: Refusal
    overtaken: bool = False


class RecentRefusals:
    """A command that is sent again must not succeed after a later one that it was sent before."""

    def __init__(self) -> None:
        self._refused: dict[tuple[int, str], _Refused] = {}

    def note_refused(self, player: int, id: str, action: Action, refusal: Refusal) -> None:
        # Without its traceback, which would keep a whole table's state alive.
        self._refused.setdefault((player, id), _Refused(action, Refusal(*refusal.args)))
        if len(self._refused) > _KEPT:
            del self._refused[next(iter(self._refused))]

    def note_stored(self, player: int) -> None:
        for (sender, _), refused in self._refused.items():
            refused.overtaken |= sender == player

    def check(self, player: int, id: str, action: Action) -> None:
        refused = self._refused.get((player, id))
        if refused and refused.overtaken and refused.action == action:
            raise Refusal(*refused.refusal.args)
