"""Secret choices made by everyone at once: objectives and the draft."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from longtable.engine import (
    Action,
    Auto,
    Flow,
    Move,
    Offer,
    Pile,
    Together,
    offer,
    one,
)
from longtable.games.genesia.content.pack import CARDS_DEALT
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.state import State, card_kind

HAND_SIZE = 5

_PASSED = {"left": say("The packs pass to the left."), "right": say("The packs pass to the right.")}


def passing(age: int) -> Literal["left", "right"]:
    """Left is towards the next seat."""
    return "right" if age == 2 else "left"


def batches(state: State) -> list[tuple[int, ...]]:
    """The peoples that choose at one time. In solo, the one seat chooses for each in turn."""
    return [(0,), (1,)] if state.solo else [tuple(range(state.seats))]


@dataclass(frozen=True)
class Choose(Together[State]):
    peoples: tuple[int, ...]

    def seats(self, state: State) -> list[int]:
        return [state.seat_of(people) for people in self.peoples]

    def people_of(self, seat: int) -> int:
        # A people has its seat's number, except in solo, where seat 0 also chooses for people 1.
        return seat if seat in self.peoples else self.peoples[0]


@dataclass(frozen=True)
class KeepObjective(Choose):
    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        dealt = state.peoples[self.people_of(seat)].objectives
        return [offer("keep", say("Keep one objective"), {"objective": one(dealt)})]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        for seat, move in moves.items():
            people, kept = self.people_of(seat), move.text("objective")
            dealt = state.peoples[people].objectives
            spare = state.spare_objectives.plus(*dealt.without(kept))
            state = replace(state, spare_objectives=spare)
            state = state.with_people(people, objectives=dealt.holding([kept]))
        return state

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say("Keep one of the two objectives that you were dealt.")


@dataclass(frozen=True)
class Deal(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        stock, kind = state.stocks[state.age - 1].shuffled(flow.chance), card_kind(state.age)
        for people in range(len(state.peoples)):
            cards, stock = stock.take(CARDS_DEALT)
            seen_by = (state.seat_of(people),)
            state = state.with_people(
                people, hand=Pile(kind, (), seen_by), pack=Pile(kind, cards, seen_by)
            )
        for _ in range(HAND_SIZE):
            flow.then(*(Pick(batch) for batch in batches(state)), PassPacks())
        return replace(state.with_stock(stock), phase="draft", round=1)


@dataclass(frozen=True)
class Pick(Choose):
    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        pack = state.peoples[self.people_of(seat)].pack
        return [offer("pick", say("Take a card"), {"card": one(pack)})]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        peoples = list(state.peoples)
        for seat, move in moves.items():
            people, card = self.people_of(seat), move.text("card")
            own = peoples[people]
            peoples[people] = replace(own, hand=own.hand.plus(card), pack=own.pack.without(card))
        return replace(state, peoples=tuple(peoples))

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        if action.get("type") == "pick":
            return say("Take one card from the pack in front of you.")
        return say(
            "Cards are played and discarded after the draft. First take a card from your pack."
        )


@dataclass(frozen=True)
class PassPacks(Auto[State]):
    def run(self, state: State, flow: Flow) -> State:
        packs = [people.pack for people in state.peoples]
        if state.round == HAND_SIZE:
            flow.tell("drafted", say("The draft is over. The last card of each pack is set aside."))
            peoples = tuple(replace(p, pack=p.pack.holding(())) for p in state.peoples)
            state = state.with_discards(*(card for pack in packs for card in pack))
            return replace(state, peoples=peoples, round=0)
        way = passing(state.age)
        flow.tell("packs_passed", _PASSED[way], way=way, round=state.round + 1)
        shift = 1 if way == "left" else -1
        peoples = tuple(
            replace(people, pack=people.pack.holding(packs[(index - shift) % len(packs)]))
            for index, people in enumerate(state.peoples)
        )
        return replace(state, peoples=peoples, round=state.round + 1)
