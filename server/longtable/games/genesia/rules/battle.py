"""Who may attack whom, and what an attack would do."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from longtable.games.genesia.content.powers import Ambush, Armour, Ferocity, Siegecraft, Walls
from longtable.games.genesia.rules.counting import in_zone
from longtable.games.genesia.state import State

Sequel = Literal["holds", "city_stands", "siege", "cleared"]
"""How an attack ends. In order: the defender still has clans; has only a city, which the attacker
cannot pay to take; has only a city, which the attacker can take; or has nothing left there."""


@dataclass(frozen=True, slots=True)
class Battle:
    attacker_loses: int
    defender_loses: int
    sequel: Sequel
    survivors: int
    """How many attackers could move in, after paying for any city."""


def clans_needed(state: State, region: str) -> int:
    """The smallest stack that may attack an occupied region."""
    defender = state.holders[region]
    needed = state.clans_in(region, defender) + 1
    if region in state.peoples[defender].cities:
        needed += sum(power.clans for power in state.powers(defender, Walls))
    return needed


def fronts(state: State, people: int) -> dict[str, list[str]]:
    """Each region that the people can attack from, with its targets."""
    if state.solo:
        return {}
    return state.memo.keep(("fronts", people), state.forces, lambda: _fronts(state, people))


def _fronts(state: State, people: int) -> dict[str, list[str]]:
    holders, neighbours = state.holders, state.map.neighbours
    found = {
        origin: [
            target
            for target in neighbours[origin]
            if holders.get(target, people) != people and clans >= clans_needed(state, target)
        ]
        for origin, clans in state.peoples[people].clans.items()
    }
    return {origin: targets for origin, targets in found.items() if targets}


def siege_price(state: State, people: int) -> int:
    return 0 if state.powers(people, Siegecraft) else 1


class Odds(NamedTuple):
    """Everything that decides an attack, except how many clans are committed."""

    present: int
    defending: int
    armour: int
    ambush: int
    ferocity: int
    siege_price: int | None
    """None if the defender has no city there."""

    def fight(self, committed: int) -> Battle:
        # At least one attacker always falls, so that every war must end.
        lost = min(max(1, committed - self.armour) + self.ambush, self.present)
        killed = min(self.defending, committed + self.ferocity)
        if killed < self.defending:
            return Battle(lost, killed, "holds", 0)
        if self.siege_price is None:
            return Battle(lost, killed, "cleared", self.present - lost)
        survivors = self.present - lost - self.siege_price
        if survivors < 0:
            return Battle(lost, killed, "city_stands", 0)
        return Battle(lost, killed, "siege", survivors)


def cards_at_play(state: State, people: int, target: str) -> dict[str, set[type]]:
    """The cards in force that can change the losses of an attack, each with its verbs that do."""
    defender, found = state.holders[target], dict[str, set[type]]()
    for side, verbs in ((people, (Armour, Ferocity)), (defender, (Ambush,))):
        for id in state.in_force[side].cards:
            for power in state.content.cards[id].powers:
                zone = power.zone if isinstance(power, Ambush) else "anywhere"
                if isinstance(power, verbs) and in_zone(state, defender, target, zone):
                    found.setdefault(id, set()).add(type(power))
    return found


def deciding_cards(state: State, people: int, origin: str, target: str, clans: int) -> list[str]:
    """The cards without whose kind of power an attack's losses would have been different."""
    given = odds(state, people, origin, target)
    without: dict[type, Odds] = {
        Armour: given._replace(armour=0),
        Ambush: given._replace(ambush=0),
        Ferocity: given._replace(ferocity=0),
    }
    deciding = {verb for verb, other in without.items() if other.fight(clans) != given.fight(clans)}
    return [id for id, verbs in cards_at_play(state, people, target).items() if verbs & deciding]


def odds(state: State, people: int, origin: str, target: str) -> Odds:
    defender = state.holders[target]
    ambushes = state.powers(defender, Ambush)
    return Odds(
        present=state.clans_in(origin, people),
        defending=state.clans_in(target, defender),
        armour=sum(power.clans for power in state.powers(people, Armour)),
        ambush=sum(p.clans for p in ambushes if in_zone(state, defender, target, p.zone)),
        ferocity=sum(power.clans for power in state.powers(people, Ferocity)),
        siege_price=siege_price(state, people)
        if target in state.peoples[defender].cities
        else None,
    )
