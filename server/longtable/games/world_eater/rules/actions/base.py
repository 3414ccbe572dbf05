"""Something that the active unit can do. One class holds its offer, its effect and its refusals."""

from abc import ABC, abstractmethod
from dataclasses import replace
from typing import ClassVar, TypeAlias

from longtable.engine import Action, Fields, Flow, Move
from longtable.games.world_eater.content.cards import UnitKind
from longtable.games.world_eater.state import State

GUARD: tuple[UnitKind, ...] = ("protagonist", "auxiliary")
ANYONE: tuple[UnitKind, ...] = (*GUARD, "mastermind", "antagonist")

ELSEWHERE = "*"
Reasons: TypeAlias = dict[str, str]
"""Why each thing cannot be chosen. `ELSEWHERE` stands for all the others that cannot."""


class Deed(ABC):
    type: ClassVar[str]
    label: ClassVar[str]
    doers: ClassVar[tuple[UnitKind, ...]] = ANYONE
    not_a_doer: ClassVar[str] = ""
    """What any other kind of unit is told."""

    @abstractmethod
    def bar(self, state: State) -> str | None:
        """Why it cannot be done now. Only public facts, as this decides whether a seat is asked."""

    def choices(self, state: State) -> Fields | None:
        """The offer's fields, given no bar. None if the seat's own cards rule it out."""
        return {}

    @abstractmethod
    def do(self, state: State, move: Move, flow: Flow) -> State: ...

    def why_not(self, state: State, action: Action) -> str | None:
        """The rule that the unchecked `action` breaks, given no bar."""
        return None

    def unfit(self, state: State) -> dict[str, Reasons]:
        """By purpose, why the squares, planets or units that it does not offer will not do."""
        return {}


def run_out_of_time(state: State, flow: Flow) -> State:
    """One expiry ends the round for a seat of the Guard, however many units it runs."""
    seat = state.controller
    flow.tell("out_of_time", f"{flow.name(seat)}’s units hold still this round.", seat=seat)
    return replace(state, stage="done", out_of_time=(*state.out_of_time, seat))


def past_combat(state: State) -> str | None:
    if state.stage == "open":
        return f"{state.name(state.actor.id)} can now only open the chest or end the turn."
    return None


def reason_for(reasons: Reasons, thing: object) -> str:
    return reasons.get(str(thing), reasons[ELSEWHERE])


def named(action: Action, field: str) -> str:
    """A field of an unchecked action as a string, empty if it is anything else."""
    value = action.get(field)
    return value if isinstance(value, str) else ""
