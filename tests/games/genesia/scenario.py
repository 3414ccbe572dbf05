"""Positions set up by hand, and played through the real engine.

The two-player map, where `=` is a sea route and each region's value is in brackets:

    a0 (1), the homeland, borders a1 (2), a2 (2) and a3 (3)
    a3 borders all of continent a; a4 (4) borders a1 and a6 (5); a5 (4) borders a2 and a6
    continent b is the same, and a4 = b5, a5 = b4
    one isle is g1 (7), g2 (7), g3 (10), and the other g4 (7), g5 (7), g6 (10)
    a6 = g1, a6 = g5, b6 = g2, b6 = g4, and g3 = g0 (15) = g6
"""

from dataclasses import replace

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.engine import Pile, Refusal, Setup
from longtable.engine.position import begin, play
from longtable.games.genesia import Genesia
from longtable.games.genesia.rules.ages import CloseAge, OpenPhase
from longtable.games.genesia.state import card_kind
from tests.support.bare_game import NAMES, BareGame

GAME = Genesia()
RULES = Catalogue().add(GAME)
CONTENT = RULES.content
PHASES = ["growth", "expansion", "attack", "end"]
QUIET_MOVES = ["pass", "peace", "keep", "pick", "spare"]


class Scenario(BareGame):
    def __init__(self, seats=2, seed="seed", game=GAME):
        super().__init__(GAME, begin(game, Setup(seats, {}, CONTENT), seed, NAMES))

    @property
    def coins(self):
        return [people["coins"] for people in self.public["peoples"]]

    def clans(self, people=0):
        return self.state.peoples[people].clans

    def cities(self, people=0):
        return sorted(self.state.peoples[people].cities)

    def score(self, people=0):
        return self.public["peoples"][people]["score"]

    def offers(self, seat=0):
        return {offer["type"]: offer["choose"] for offer in self.position.offers.get(seat, [])}

    def heard(self, type):
        return [news.details for news in self.news if news.type == type]

    def do(self, seat, type, **fields):
        """`origin` stands for the field `from`, which Python reserves."""
        if "origin" in fields:
            fields["from"] = fields.pop("origin")
        self._take(play(self.position, seat, {"type": type, **fields}, NAMES))
        return self

    def refused(self, seat, type, **fields):
        with pytest.raises(Refusal) as refusal:
            self.do(seat, type, **fields)
        return refusal.value.message

    def idle_until(self, **wanted):
        """Everyone does as little as they can, until the public view has these values."""
        while any(self.public[key] != value for key, value in wanted.items()):
            seat = self.waiting[0]
            offers = self.offers(seat)
            type = next(type for type in QUIET_MOVES if type in offers)
            self.do(seat, type, **{field: c["one"][0] for field, c in offers[type].items()})
        return self


def people(coins=20, clans=None, cities="", hand="", played="", objective=None, **counts):
    """Regions and cards are given as words, the cards without `card.`."""
    return {
        "coins": coins,
        "clans": clans or {},
        "cities": tuple(cities.split()),
        "hand": tuple(f"card.{name}" for name in hand.split()),
        "played": tuple(f"card.{name}" for name in played.split()),
        "objective": objective and f"objective.{objective}",
        **counts,
    }


def at(phase, *peoples, age=1, seats=2, order=None):
    """A game at the start of a phase, with the peoples in seat order unless `order` says."""

    class Arranged(Genesia):
        def start(self, setup, flow):
            state = _arrange(super().start(setup, flow), peoples, age, order)
            flow.queued.clear()
            phases = [p for p in PHASES[PHASES.index(phase) :] if seats > 1 or p != "attack"]
            flow.then(*map(OpenPhase, phases), CloseAge())
            return state

    return Scenario(seats, game=Arranged())


def _arrange(state, peoples, age, order):
    count = len(state.peoples)
    peoples = [dict(each) for each in (*peoples, *[people()] * (count - len(peoples)))]
    named = [each["objective"] for each in peoples]
    spare = [id for id in CONTENT.objective_deck(state.seats) if id not in named]
    used = [card for each in peoples for card in (*each["hand"], *each["played"])]
    for index, each in enumerate(peoples):
        seen_by = (state.seat_of(index),)
        each["objectives"] = Pile("objective", (each.pop("objective") or spare.pop(0),), seen_by)
        each["hand"] = Pile(card_kind(age), each["hand"], seen_by)
        state = state.with_people(index, **each)
    return replace(
        state,
        age=age,
        order=order or tuple(range(count)),
        spare_objectives=Pile("objective", tuple(spare)),
        stocks=tuple(stock.holding(c for c in stock if c not in used) for stock in state.stocks),
    )


def at_war(*peoples, **setting):
    """Seat 0 has chosen war alone, and must attack."""
    game = at("attack", *peoples, **setting).idle_until(asking="war_or_peace")
    for seat in game.waiting:
        game.do(seat, "peace" if seat else "war")
    return game
