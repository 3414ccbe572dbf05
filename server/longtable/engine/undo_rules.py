"""What a game or a step can say about taking a move back."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class NoUndo:
    """The move is never taken back. A player who tries is told `reason`."""

    reason: str = "That move cannot be taken back."


@dataclass(frozen=True, slots=True)
class UndoByConsent:
    """The move is taken back only if the other people agree. They are told `reason`."""

    reason: str = "That move is taken back only if the others agree."


UndoRule: TypeAlias = NoUndo | UndoByConsent
