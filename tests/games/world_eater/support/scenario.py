"""Positions arranged by a test with the real cards, and played through the real engine.

The quest has four planets that all look like `LAYOUT`. Paths join the first to the third, and the
third to the last. Cards are named without their kind: "larond" is "protagonist.larond".
"""

from copy import copy
from dataclasses import dataclass, replace
from functools import cache

import pytest

from longtable.catalogue.catalogue import Catalogue
from longtable.catalogue.plugins import own_pack
from longtable.engine import Refusal, Setup, Turn, offer
from longtable.engine.position import begin, play
from longtable.games.world_eater import WorldEater
from longtable.games.world_eater.rules.rounds import (
    AntagonistTurns,
    AuxiliaryTurns,
    EndRound,
    turn_order,
)
from longtable.games.world_eater.rules.turns import BeginTurn
from longtable.games.world_eater.state.world import Unit
from tests.support.bare_game import BareGame

GAME = WorldEater()
RULES = Catalogue().add(GAME)
CONTENT = RULES.content
FACES = GAME.faces(CONTENT)
NAMES = ["Max", "Ann", "Ben", "Cy", "Di"]
LAYOUT = [
    "........",
    "........",
    "........",
    "...T....",
    "........",
    "......#.",
    "GGGG....",
    "m.m..A.A",
]
FIRST, SECOND, THIRD, LAST = PLANETS = [f"planet.{n}" for n in ("first", "second", "third", "last")]
PARTY = ("larond", "orrin", "sefa", "ishka")
FOUR_ARTIFACTS = ("winter-lens", "storm-bottle", "scorpion-ring", "wayfarers-compass")
"""Artifacts whose Super Effects add no defence or life, so damage to their holder stays simple."""
_IDS = {id.partition(".")[2]: id for id in CONTENT.cards}


def card(name):
    return _IDS.get(name, name) if isinstance(name, str) else name


def short(id):
    return id.partition(".")[2]


def at(column, row):
    return row * 8 + column


def pack_data():
    return own_pack(GAME).data()


def scenario_pack(terrain="omni", layout=LAYOUT):
    artifacts = iter(CONTENT.artifacts)
    terrains = [terrain, "omni", "omni", "omni" if terrain == "magma" else terrain]
    planets = [
        {
            "id": id,
            "name": short(id).capitalize(),
            "terrain": kind,
            "layout": layout,
            "artifacts": [next(artifacts), next(artifacts)],
        }
        for id, kind in zip(PLANETS, terrains, strict=True)
    ]
    places = [
        {"planet": planet, "x": x, "y": y, "size": "large"}
        for planet, (x, y) in zip(PLANETS, [(10, 50), (40, 50), (45, 95), (90, 50)], strict=True)
    ]
    quest = {"id": "quest.test", "name": "Test", "places": places, "paths": [[1, 3], [3, 4]]}
    return pack_data() | {"planets": planets, "quests": [quest]}


@cache
def _content(terrain, layout, rules):
    return GAME.under_rules(rules).read_pack(scenario_pack(terrain, layout))


@dataclass(frozen=True)
class _Resume(Turn):
    def offers(self, state):
        return [offer("resume", "Resume")]

    def answer(self, state, move, flow):
        return state


class Scenario(BareGame):
    """Round 2 on the first planet. The party stands apart along the east side, without ether.

    No antagonist is in play.
    """

    def __init__(
        self,
        seats=2,
        party=PARTY,
        terrain="omni",
        seed="seed",
        layout=LAYOUT,
        rules=GAME.rules_version,
    ):
        content = _content(terrain, tuple(layout), rules)
        super().__init__(GAME, begin(GAME, Setup(seats, {}, content), seed, NAMES))
        self.remove(*CONTENT.antagonists)
        self.news = [news for news in self.news if news.type != "summon"]
        unpicked = list(party)
        while "pick" in self.offers:
            count = self.offers["pick"]["choose"]["cards"]["min"]
            self.do("pick", cards=[unpicked.pop(0) for _ in range(count)])
        for row, name in enumerate(party):
            self.put(name, 7, 2 * row, ether=0)
        self.change(round=2)

    @property
    def offers(self):
        return {offer["type"]: offer for offer in self.position.offers[self.waiting[0]]}

    @property
    def active(self):
        return short(self.state.active)

    @property
    def result(self):
        result = self.position.result
        return result and (result.details["ending"], list(result.winners))

    def __getitem__(self, name):
        return self.public["units"][card(name)]

    def __contains__(self, name):
        return card(name) in self.state.units

    def held(self, seat, kind):
        return [short(id) for id in self.own(seat)["hand"] if id.startswith(kind)]

    def preview(self, name):
        return next(
            seen for seen in self.own(self.waiting[0])["cards"] if seen["card"] == card(name)
        )

    def targets(self, name):
        return [short(target["target"]) for target in self.preview(name)["targets"]]

    def choices(self, type, field):
        chooser = self.offers[type]["choose"][field]
        return chooser.get("one", chooser.get("some"))

    def heard(self, type):
        return [news.details for news in self.news if news.type == type]

    def fork(self):
        return copy(self)

    def _set(self, state):
        self.position = replace(self.position, state=state)
        return self

    def change(self, **changes):
        return self._set(replace(self.state, **changes))

    def put(self, name, column, row, planet=None, **changes):
        state, id = self.state, card(name)
        if id in state.auxiliary_deck:
            deck = state.auxiliary_deck.without(id)
            state = replace(state, auxiliary_deck=deck, auxiliaries=(*state.auxiliaries, id))
        unit = state.units.get(id) or Unit(id, id not in CONTENT.antagonists, FIRST, 0)
        planet = planet or state.guard_planet
        return self._set(state.with_unit(unit, planet=planet, square=at(column, row), **changes))

    def alter(self, name, life=None, **changes):
        unit = self.state.units[card(name)]
        if life is not None:
            changes["wounds"] = self[name]["max_life"] - life
        return self._set(self.state.with_unit(unit, **changes))

    def remove(self, *names):
        return self._set(self.state.without_units(*map(card, names)))

    def equip(self, name, *artifacts):
        return self._set(self.state.with_artifacts(card(name), *map(card, artifacts)))

    def deal(self, seat, *names):
        """Give a seat cards. Attacks replace those in its hand, in order, and magic is added."""
        state = self.state
        for slot, id in enumerate(card(name) for name in names if card(name) in CONTENT.attacks):
            held = state.hands[seat].attacks.cards[slot]
            swap = {id: held, held: id}
            piles = [state.attack_deck, *(hand.attacks for hand in state.hands)]
            deck, *hands = (pile.holding([swap.get(c, c) for c in pile]) for pile in piles)
            state = replace(state, attack_deck=deck)
            for holder, attacks in enumerate(hands):
                state = state.with_hand(holder, attacks=attacks)
        magic = [card(name) for name in names if card(name) in CONTENT.magic]
        state = state.with_hand(seat, magic=state.hands[seat].magic.plus(*magic))
        return self._set(replace(state, magic_deck=state.magic_deck.without(*magic)))

    def turn_of(self, name):
        """Begin this unit's turn, with the rest of the round to follow."""
        state, id = self.state, card(name)
        if id in state.protagonists:
            order = list(state.protagonists)
            steps = [*map(BeginTurn, order[order.index(id) :]), AuxiliaryTurns()]
        else:
            side = [u for u in turn_order(state) if CONTENT.kinds[u] == CONTENT.kinds[id]]
            steps = [*map(BeginTurn, side[side.index(id) :])]
        steps += [BeginTurn(CONTENT.mastermind)] * state.units[id].guard
        steps += [AntagonistTurns()] * (id not in CONTENT.antagonists)
        self.position = replace(self.position, steps=(_Resume(0), *steps, EndRound()))
        return self.do("resume")

    def _play(self, type, seat, fields):
        named = {k: [*map(card, v)] if isinstance(v, list) else card(v) for k, v in fields.items()}
        unit = {"unit": self.state.active} if self._names_a_unit(type) else {}
        seat = self.waiting[0] if seat is None else seat
        return play(self.position, seat, {"type": type, **unit, **named}, NAMES)

    def _names_a_unit(self, type):
        return "end" in self.offers and type != "end_all"

    def do(self, type, seat=None, **fields):
        self._take(self._play(type, seat, fields))
        return self

    def refusal(self, type, seat=None, **fields):
        with pytest.raises(Refusal) as refused:
            self._play(type, seat, fields)
        return refused.value.message

    def until(self, name):
        """End turns until this unit's next turn begins."""
        self.do("end")
        while not self.result and self.active != name:
            self.do("end")
        return self

    def end_round(self, count=1):
        last = self.state.round + count - 1
        while not self.result and self.state.round <= last:
            self.do("end")
        return self

    def group_on_edge(self):
        """Put the living protagonists in a row from the west edge, ready to travel."""
        for column, unit in enumerate(self.state.living):
            self.put(unit.id, column, 1)
        return self

    def boss_stage(self, *artifacts):
        """End the round with four artifacts in the mastermind's hands."""
        return self.equip("vorrath", *artifacts or FOUR_ARTIFACTS).turn_of("vorrath").end_round()
