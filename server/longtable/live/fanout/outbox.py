"""A socket, as a table sees it."""

from abc import ABC, abstractmethod
from enum import IntEnum

from longtable.engine import Refusal
from longtable.engine.language.rendering import Language
from longtable.live.fanout.frames import error_frame


class Close(IntEnum):
    """WebSocket close codes."""

    REFUSED = 1008
    TOO_BIG = 1009
    RESTARTING = 1012
    TRY_AGAIN = 1013


class Outbox(ABC):
    __slots__ = ("closed", "language")

    def __init__(self) -> None:
        self.closed: Close | None = None
        self.language: Language | None = None

    @abstractmethod
    def send(self, frame: bytes) -> None:
        """Never waits or raises, so that no socket can hold up its table."""

    @abstractmethod
    def close(self, code: Close) -> None:
        """Close the socket once the frames that it has been given are written."""

    def refuse(self, refusal: Refusal) -> None:
        """Say why this socket cannot be served, and close it."""
        self.send(error_frame(refusal, final=True))
        self.close(Close.REFUSED)
