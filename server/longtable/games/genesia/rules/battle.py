"""Who may attack whom, and what an attack would do."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from longtable.engine import tracked
from longtable.games.genesia.content.powers import Ambush, Armour, Ferocity, Siegecraft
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


@tracked
def clans_needed(state: State) -> dict[str, int]:
    """For each region that can be attacked, the smallest stack that may attack it."""
    needed: dict[str, int] = {}
    for defender, own in enumerate(state.peoples):
        walls = state.in_force[defender].walls
        needed |= {region: clans + 1 for region, clans in own.clans.items()}
        for city in own.cities:
            needed[city] = needed.get(city, 1) + walls
    for homeland in state.map.homelands:
        needed.pop(homeland, None)
    return needed


@tracked
def fronts(state: State, people: int) -> dict[str, list[str]]:
    """Each region that the people can attack from, with its targets."""
    if state.solo:
        return {}
    own, needed, neighbours = state.peoples[people], clans_needed(state), state.map.neighbours
    found: dict[str, list[str]] = {}
    for origin, clans in own.clans.items():
        for target in neighbours[origin]:
            is_outnumbered = target in needed and clans >= needed[target]
            if is_outnumbered and target not in own.clans and target not in own.cities:
                found.setdefault(origin, []).append(target)
    return found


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
        for id, power in state.in_force[side].powers:
            if type(power) in verbs:
                zone = power.zone if type(power) is Ambush else "anywhere"
                if in_zone(state, defender, target, zone):
                    found.setdefault(id, set()).add(type(power))
    return found


def deciding_cards(state: State, people: int, origin: str, target: str, clans: int) -> list[str]:
    """The cards without whose kind of power an attack's losses would have been different."""
    if not (at_play := cards_at_play(state, people, target)):
        return []
    given = odds(state, people, origin, target)
    without: dict[type, Odds] = {
        Armour: given._replace(armour=0),
        Ambush: given._replace(ambush=0),
        Ferocity: given._replace(ferocity=0),
    }
    deciding = {verb for verb, other in without.items() if other.fight(clans) != given.fight(clans)}
    return [id for id, verbs in at_play.items() if verbs & deciding]


def odds(state: State, people: int, origin: str, target: str) -> Odds:
    defender = state.holders[target]
    own, rival, attacking = state.peoples[people], state.peoples[defender], state.in_force[people]
    ambushes = state.powers(defender, Ambush)
    return Odds(
        present=own.clans.get(origin, 0),
        defending=rival.clans.get(target, 0),
        armour=attacking.armour,
        ambush=sum([p.clans for p in ambushes if in_zone(state, defender, target, p.zone)]),
        ferocity=attacking.ferocity,
        siege_price=siege_price(state, people) if target in rival.cities else None,
    )
