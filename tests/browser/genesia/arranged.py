"""Genesia from a position that play seldom reaches, against rivals who do nothing.

Seat 0 has two cities left, and six clans in b4. Seat 1 holds b1, b3 and a city in b6, which cut
b4 off from b2 and b5.
"""

from dataclasses import replace

from longtable.engine import Pile
from longtable.games.genesia import Genesia
from longtable.games.genesia.rules.ages import CloseAge, OpenPhase
from longtable.games.genesia.state import card_kind

CITIES = tuple(
    f"{land}{n}" for land, first in (("a", 1), ("c", 1), ("g", 4)) for n in range(first, first + 6)
)
HAND = ("card.longships", "card.guilds", "card.cathedral", "card.castles")


class Arranged(Genesia):
    def start(self, setup, flow):
        state = super().start(setup, flow)
        for index, people in enumerate(state.peoples):
            kept, other = people.objectives
            state = replace(state, spare_objectives=state.spare_objectives.plus(other))
            state = state.with_people(index, objectives=people.objectives.holding([kept]))
        hand = Pile(card_kind(2), HAND, (0,))
        state = state.with_people(0, coins=30, hand=hand, clans={"a0": 3, "b4": 6}, cities=CITIES)
        state = state.with_people(1, clans={"b1": 7, "b3": 7, "b6": 1}, cities=("b6",))
        flow.queued.clear()
        flow.then(*map(OpenPhase, ("expansion", "attack", "end")), CloseAge())
        stocks = tuple(pile.holding(c for c in pile if c not in HAND) for pile in state.stocks)
        return replace(state, age=2, order=(0, 1, 2), stocks=stocks)

    def bot(self, sight, chance):
        quiet = [offer["type"] for offer in sight.offers if offer["type"] in ("pass", "peace")]
        return {"type": quiet[0]} if quiet else super().bot(sight, chance)
