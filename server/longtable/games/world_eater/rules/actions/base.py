"""What the rules for the active unit's moves have in common."""

from dataclasses import replace
from typing import ClassVar

from longtable.engine import Action, Flow, MoveRule, Offer, Reasons, offer, one, text_in
from longtable.games.world_eater.content.cards import UnitKind
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.state import State

GUARD: tuple[UnitKind, ...] = ("protagonist", "auxiliary")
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
        if state.actor_kind not in self.kinds or (offered := super().offer(state)) is None:
            return None
        return offer(
            self.type, offered["label"], {"unit": one([state.actor.id]), **offered["choose"]}
        )

    def refusal(self, state: State, action: Action) -> str | None:
        if state.actor_kind not in self.kinds:
            return self.wrong_kind
        if text_in(action, "unit") != state.active:
            return say("Name the unit whose turn it is: {unit}.", unit=state.name(state.actor.id))
        return super().refusal(state, action)

    def unfit(self, state: State) -> dict[str, Reasons]:
        """Why each square, planet or unit is not offered. The keys are as in `SeatView.unfit`."""
        return {}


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
