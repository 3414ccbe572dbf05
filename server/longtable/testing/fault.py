"""A failed check, with the moves that reproduce it."""

import json
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeAlias

from longtable.catalogue.plugins import code_of
from longtable.engine import Action, Game, Refusal, counted
from longtable.engine.errors import Stalled
from longtable.watchdog import Overdue

FaultKind = Literal[
    "stall",
    "offer",
    "refusal",
    "crash",
    "nondeterminism",
    "view",
    "patch",
    "leak",
    "invariant",
    "bot",
    "clock",
    "undo",
]
Played: TypeAlias = tuple[int, Action]
"""A seat, and what it did."""

_FRAMES_SHOWN = 3
_MOVES_SHOWN = 200


@dataclass(frozen=True, slots=True)
class Trail:
    """How to reproduce a position: a deal, and the moves made since."""

    seats: int
    seed: str
    options: Mapping[str, Any] = field(default_factory=dict)
    moves: tuple[Played, ...] = ()

    def __str__(self) -> str:
        options = f", options {_json(self.options)}" if self.options else ""
        length = counted(len(self.moves), "move") if self.moves else "the deal alone"
        lines = [f"{length}, with {counted(self.seats, 'seat')}, seed {_json(self.seed)}{options}"]
        if len(self.moves) > _MOVES_SHOWN:
            lines.append(f"  (the last {_MOVES_SHOWN})")
        for number, (seat, action) in list(enumerate(self.moves, 1))[-_MOVES_SHOWN:]:
            lines.append(f"  {number}. seat {seat}: {_json(action)}")
        return "\n".join(lines)


class Fault(AssertionError):
    """A game broke one of the suite's checks."""

    def __init__(self, kind: FaultKind, message: str, field: str = "", advice: str = "") -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message
        self.field = field
        """The part of a view, a state or an offer that is at fault, or else the step."""
        self.advice = advice
        self.places: tuple[str, ...] = ()
        """The lines of the game's own code that were running, outermost first."""
        self.trail: Trail | None = None

    def __str__(self) -> str:
        parts = {"Field": self.field, "Where": "\n       ".join(self.places), "Try": self.advice}
        lines = [f"{self.kind}: {self.message}"]
        lines += [f"{name}: {said}" for name, said in parts.items() if said]
        return "\n".join([*lines, f"Moves: {self.trail}"] if self.trail else lines)


def as_fault(error: BaseException, game: Game[Any, Any]) -> Fault:
    """Whatever stopped a game, as a fault that points into the game's code."""
    cause = error.__cause__ if isinstance(error, Fault) and error.__cause__ else error
    own = code_of(type(game))
    frames = [
        frame
        for frame in traceback.extract_tb(cause.__traceback__)
        if Path(frame.filename).resolve() in own
    ]
    fault = _classify(error)
    if frames and not fault.places:
        fault.places = tuple(map(place_of, frames[-_FRAMES_SHOWN:]))
        if isinstance(error, Overdue):
            fault.field = frames[0].name
    return fault


def place_of(frame: traceback.FrameSummary) -> str:
    return f"{Path(frame.filename).name}:{frame.lineno} in {frame.name}: {frame.line}"


def _classify(error: BaseException) -> Fault:
    if isinstance(error, Fault):
        return error
    if isinstance(error, Refusal):
        advice = "Every way of filling in an offer must be legal: offer less, and see why_not."
        return Fault("offer", f"a move that was offered was refused: {error}", advice=advice)
    if isinstance(error, Stalled):
        advice = "Each step must queue another with flow.then, or end the game with flow.finish."
        if "offers it nothing" in str(error):
            advice = "Offer a pass, or do not ask a seat that can do nothing."
        return Fault("stall", str(error), advice=advice)
    if isinstance(error, Overdue):
        return Fault("stall", str(error), advice="Look for a loop that never ends.")
    if isinstance(error, MemoryError | RecursionError):
        return Fault("stall", f"a step ran on until it raised {type(error).__name__}")
    return Fault("crash", f"{type(error).__name__}: {error}".rstrip(": "))


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=repr)
