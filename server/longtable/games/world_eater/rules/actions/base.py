"""What the rules for the active unit's moves have in common."""

from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from longtable.engine import Action, Chooser, Flow, MoveRule, Offer, Reasons, offer, one, text_in
from longtable.games.world_eater.content.cards import GUARD, UnitKind
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.state import State

ANYONE: tuple[UnitKind, ...] = (*GUARD, "mastermind", "antagonist")


class UnitRule(MoveRule[State]):
    """A type of move that the active unit makes. Its offer has a `unit` field naming that unit.

    Its `bar` may use only public facts: it decides whether the seat is asked, which everyone sees.
    When the seat's own cards rule the move out, `choices` returns None instead.
    """

    kinds: ClassVar[tuple[UnitKind, ...]] = ANYONE
    """The kinds of unit that can ever make this move."""
    wrong_kind: ClassVar[str] = ""
    """The refusal for any other kind of unit."""

    def offer(self, state: State) -> Offer | None:
        """Called only if the unit is of the right kind and there is no bar: see `Act.offers`."""
        if (choices := self.choices(state)) is None:
            return None
        return offer(self.type, self.label, {"unit": _only(state.actor.id), **choices})

    def refusal(self, state: State, action: Action) -> str | None:
        if state.actor_kind not in self.kinds:
            return self.wrong_kind
        if text_in(action, "unit") != state.active:
            return say("Name the unit whose turn it is: {unit}.", unit=state.name(state.actor.id))
        return super().refusal(state, action)

    def unfit(self, state: State) -> dict[str, Reasons]:
        """Why each square, planet or unit is not offered. The keys are as in `SeatDetails`."""
        return {}


@lru_cache(256)
def _only(unit: str) -> Chooser:
    return one([unit])


def run_out_of_time(state: State, flow: Flow) -> State:
    """End the round for all the units of the Guard seat whose clock has just run out."""
    seat = state.controller
    flow.tell(
        "out_of_time",
        say("{player}’s units hold still this round.", player=flow.name(seat)),
        seat=seat,
    )
    return replace(state, stage="done", out_of_time=(*state.out_of_time, seat))


def past_combat(state: State) -> str | None:
    """The refusal to give once the active unit has fought or skipped combat, and None before."""
    if state.stage == "open":
        return say(
            "{unit} can now only open the chest or end the turn.", unit=state.name(state.actor.id)
        )
    return None
