"""Pending work as data: a game is a stack of small frozen steps that run or ask."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, ClassVar, Generic, TypeVar

from longtable.engine.chance import Chance
from longtable.engine.errors import BrokenRule
from longtable.engine.moves import Move
from longtable.engine.offers import Action, Offer
from longtable.engine.secrets.hidden import Secret
from longtable.engine.undo_rules import UndoRule

S = TypeVar("S")


@dataclass(frozen=True, slots=True)
class News:
    """A fact that says what just happened. `audience` is None when everyone may hear it."""

    type: str
    text: str
    details: dict[str, Any]
    audience: tuple[int, ...] | None = None

    def reaches(self, seat: int | None) -> bool:
        return self.audience is None or seat in self.audience


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[int, ...]
    details: dict[str, Any]

    def as_json(self) -> dict[str, Any]:
        return {**self.details, "winners": self.winners}


class Flow:
    """All that a step can do besides returning the next state. Each move has a new one."""

    def __init__(self, chance: Chance, names: Sequence[str]) -> None:
        self.chance = chance
        self.news: list[News] = []
        self.shown: list[str | Secret[Any]] = []
        self.queued: list[Step[Any]] = []
        self.result: Result | None = None
        self._names = names

    def then(self, *steps: Step[Any]) -> None:
        """Do `steps` next, in order, ahead of whatever was already pending."""
        for step in steps:
            if isinstance(step, type):
                raise BrokenRule(f"flow.then takes a step, not a class: write {step.__name__}(…)")
        self.queued.extend(steps)

    def name(self, seat: int) -> str:
        """A seat's name, for the text of news."""
        return self._names[seat]

    def tell(
        self, type: str, text: str, /, *, to: Iterable[int] | None = None, **details: Any
    ) -> None:
        """Give news to everyone, or to the seats in `to`. `details` must be JSON values."""
        self.news.append(News(type, text, details, None if to is None else tuple(to)))

    def show(self, *secrets: str | Secret[Any]) -> None:
        """Declare that everyone saw these cards or values, though they end the move hidden."""
        self.shown.extend(secrets)

    def finish(self, winners: Iterable[int], /, **details: Any) -> None:
        """End the game. No winners is a draw. `details` join the view's `result`."""
        self.result = Result(tuple(winners), details)


class Step(Generic[S]):
    """Subclass `Auto`, `Turn`, `Together` or `Window` as a frozen dataclass."""


class Auto(Step[S], ABC):
    """A step that runs by itself."""

    @abstractmethod
    def run(self, state: S, flow: Flow) -> S: ...


class Lapse(Enum):
    LAPSE = "no move is made"


LAPSE = Lapse.LAPSE


class Ask(Step[S]):
    """A step that waits for players."""

    asides: ClassVar[tuple[str, ...]] = ()
    """Types of move that take effect at once, through `aside`, and are no answer to the step."""

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        # A game gives its rule for undo as a value, so it is natural to try that on a step.
        for name, arguments in (("seconds_allowed", "state"), ("undo_rule", "state, move")):
            if isinstance(vars(cls).get(name), int | float | UndoRule):
                method = f"def {name}(self, {arguments})"
                raise BrokenRule(f"{cls.__name__}.{name} must be a method: {method}")

    def optional_offers(self, state: S) -> Mapping[int, Sequence[Offer]]:
        """For any seats, the asides that they may make now but need not. Nobody waits for these.

        A label should state its offer's terms: an answer to an earlier label is refused.
        """
        return {}

    def aside(self, state: S, move: Move, flow: Flow) -> S:
        """The step stays open, unless this queues other steps or ends the game."""
        raise BrokenRule(f"{type(self).__name__} lists {move.type} as an aside, but has no aside()")

    def default(self, state: S, seat: int, chance: Chance) -> Action | Lapse | None:
        """What `seat` does when its clock runs out: an action, or None for its bot's choice.

        With `LAPSE` it makes no move: a `Turn` runs `lapse`, and a `Together` resolves without it.
        """
        return None

    def seconds_allowed(self, state: S) -> float | None:
        """This step's own time limit, which replaces the table's clock and runs even without one.

        Everyone sees the limit, so it must follow only from what is public.
        """
        return None

    def undo_rule(self, state: S, move: Move) -> UndoRule | None:
        """Whether `move`, made in `state`, is final or needs consent. None adds no rule.

        The others can tell which rule a move has, so it must not follow from a secret.
        """
        return None

    def why_not(self, state: S, seat: int, action: Action) -> str | None:
        """The rule that a refused `action` breaks, in a player's words, or None if unknown.

        `action` is unchecked input, and the answer must use only what `seat` may know.
        """
        return None


@dataclass(frozen=True)
class Turn(Ask[S], ABC):
    """Asks one seat for one move. To ask again, `flow.then(self)`."""

    seat: int

    @abstractmethod
    def offers(self, state: S) -> Sequence[Offer]: ...

    @abstractmethod
    def answer(self, state: S, move: Move, flow: Flow) -> S: ...

    def lapse(self, state: S, flow: Flow) -> S:
        """Runs in place of `answer` when the clock has run out and the `default` is `LAPSE`."""
        return state


class Answers(Enum):
    """When the others may learn a seat's answer."""

    OPEN = "as it is given"
    SEALED = "once all are in"
    SECRET = "never: they learn only what the rules make of them"


class Together(Ask[S], ABC):
    """Asks several seats at once. The engine holds their answers until the last is in."""

    answers: ClassVar[Answers] = Answers.SECRET
    people_first: ClassVar[bool] = False
    """Whether bots wait until every person has answered, as they should in an open vote."""

    @abstractmethod
    def seats(self, state: S) -> Iterable[int]: ...

    @abstractmethod
    def offers(self, state: S, seat: int) -> Sequence[Offer]: ...

    @abstractmethod
    def resolve(self, state: S, moves: Mapping[int, Move], flow: Flow) -> S:
        """Apply every seat's answer. `moves` is in seat order, whoever was quickest."""


class Window(Together[S], ABC):
    """Waits for nobody, and stays open until its time is up or an aside ends it.

    Its `seats` are asked in secret: nobody else learns who they are, or whether or when they
    answer. `resolve` gets the answers that came in time.
    """

    @abstractmethod
    def seconds_allowed(self, state: S) -> float: ...

    def seats(self, state: S) -> Iterable[int]:
        return ()

    def offers(self, state: S, seat: int) -> Sequence[Offer]:
        return ()


def asks_in_secret(step: Step[Any] | None) -> bool:
    """Whether a step of this class can ask seats in secret. That much is public."""
    return isinstance(step, Window) and type(step).seats is not Window.seats
