"""What the suite reports."""

from typing import Literal

FaultKind = Literal["stall", "offer", "refusal", "crash", "drift", "patch", "leak", "invariant"]


class Fault(AssertionError):
    """A game broke one of the suite's checks."""

    def __init__(self, kind: FaultKind, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}"
