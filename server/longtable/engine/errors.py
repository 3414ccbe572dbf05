"""The engine's errors: a refused move, a fault in a game's code, and an unplayable pack."""

from dataclasses import dataclass

from longtable.engine.language.phrases import joined, without_full_stop

Trail = tuple[str | int, ...]
"""The keys and list places that lead to a value in a pack's data."""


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


@dataclass(frozen=True, slots=True)
class Mistake:
    """One thing wrong with a pack. Without `at`, the first id in `cause` locates it."""

    cause: str
    at: Trail = ()

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.at))}: {self.cause}" if self.at else self.cause


class BadPack(Exception):
    """A content pack that cannot be played, with every reason that is known."""

    def __init__(self, *mistakes: str | Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = [
            m if isinstance(m, Mistake) else Mistake(m if isinstance(m, str) else str(m))
            for m in mistakes
        ]

    @property
    def reason(self) -> str:
        """The first few mistakes, with no full stop. A phrase among them stays translatable."""
        causes = (str(m) if m.at else m.cause for m in self.mistakes[:5])
        return joined((without_full_stop(cause) for cause in causes), "; ")

    def __str__(self) -> str:
        return str(self.reason)
