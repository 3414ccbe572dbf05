"""A type of move declared in one place: its offer, its effect and its refusals."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, TypeVar

from longtable.engine.errors import BrokenRule
from longtable.engine.moves import Move
from longtable.engine.offers import Action, Fields, Offer, offer
from longtable.engine.steps import Flow, Turn

S = TypeVar("S")


class MoveRule(ABC, Generic[S]):
    """One type of move. A rule is never stored, so it may be any kind of object."""

    type: ClassVar[str]
    label: ClassVar[str]

    def bar(self, state: S) -> str | None:
        """Why no move of this type can be made now, or None. A barred move is not offered."""
        return None

    def choices(self, state: S) -> Fields | None:
        """The offer's fields, or None to offer nothing. Called only when there is no bar."""
        return {}

    @abstractmethod
    def do(self, state: S, move: Move, flow: Flow) -> S:
        """The state after a legal move of this type."""

    def why_not(self, state: S, action: Action) -> str | None:
        """The rule that a refused, unchecked `action` breaks. Called only when there is no bar."""
        return None

    def label_in(self, state: S) -> str:
        """The offer's label. Override this for one that depends on the state."""
        return self.label

    def offer(self, state: S) -> Offer | None:
        if self.bar(state) is not None or (choices := self.choices(state)) is None:
            return None
        return offer(self.type, self.label_in(state), choices)

    def refusal(self, state: S, action: Action) -> str | None:
        return self.bar(state) or self.why_not(state, action)


@dataclass(frozen=True)
class RuleTurn(Turn[S]):
    """A turn whose offers, effects and refusals all come from a list of `MoveRule`."""

    @abstractmethod
    def rules(self, state: S) -> Sequence[MoveRule[S]]:
        """One for each type of move that this turn knows, in the order of their offers."""

    def why_not_other(self, state: S, action: Action) -> str | None:
        """The reason for refusing an unchecked `action` whose type has no rule in this turn."""
        return None

    def offers(self, state: S) -> Sequence[Offer]:
        return [offered for rule in self.rules(state) if (offered := rule.offer(state))]

    def answer(self, state: S, move: Move, flow: Flow) -> S:
        rule = self._rule_for(state, move.type)
        if rule is None:
            raise BrokenRule(f"{type(self).__name__} has no rule for the move {move.type}")
        return rule.do(state, move, flow)

    def why_not(self, state: S, seat: int, action: Action) -> str | None:
        rule = self._rule_for(state, action.get("type"))
        return self.why_not_other(state, action) if rule is None else rule.refusal(state, action)

    def _rule_for(self, state: S, type: object) -> MoveRule[S] | None:
        for rule in self.rules(state):
            if rule.type == type:
                return rule
        return None
