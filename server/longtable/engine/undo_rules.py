"""What a game or a step can say about taking a move back."""

from dataclasses import dataclass
from typing import TypeAlias

from longtable.engine.language.phrases import say

_FINAL = say("That move cannot be taken back.")
_BY_CONSENT = say("That move is taken back only if the others agree.")


@dataclass(frozen=True, slots=True)
class NoUndo:
    """The move is never taken back. A player who tries is told `reason`."""

    reason: str = _FINAL


@dataclass(frozen=True, slots=True)
class UndoByConsent:
    """The move is taken back only if the other people agree. They are told `reason`."""

    reason: str = _BY_CONSENT


UndoRule: TypeAlias = NoUndo | UndoByConsent
