"""The ways that the rules say no."""


class Refusal(Exception):
    """A request that changes nothing. `message` says why, in a player's words."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class BrokenRule(Exception):
    """A game broke the engine's contract: a fault in its code, never in a player's move."""


class Stalled(BrokenRule):
    """An unfinished game that would offer nobody anything."""


class BadPack(Exception):
    """A content pack that cannot be played."""
