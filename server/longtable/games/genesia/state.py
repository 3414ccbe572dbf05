"""The state of a game of Genesia. The rules speak of peoples; a seat runs one, or two in solo."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Literal, Self, TypeVar

from longtable.engine import Effect, Flow, Memo, Pile, with_fields, with_item
from longtable.games.genesia.content.cards import AGE_NAMES, InForce
from longtable.games.genesia.content.maps import Map
from longtable.games.genesia.content.pack import GenesiaContent

RULES_VERSION = 2
"""In version 1, the news of an attack does not name the cards that changed its losses."""
CLANS, CITIES = 30, 20
LAST_AGE = len(AGE_NAMES)

Phase = Literal["objectives", "draft", "growth", "expansion", "attack", "end", "over"]

P = TypeVar("P", bound=Effect)


@dataclass(frozen=True, slots=True)
class People:
    hand: Pile
    pack: Pile
    objectives: Pile
    coins: int = 0
    clans: dict[str, int] = field(default_factory=dict)
    """How many clans are in each region. A region with none is left out."""
    cities: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    card_points: int = 0
    invention_points: int = 0
    war_points: int = 0
    conquests: int = 0

    @property
    def progress(self) -> int:
        return self.card_points + self.invention_points + self.war_points

    @property
    def occupied(self) -> tuple[str, ...]:
        """Where it has clans, and then where it has cities, so a region may come twice."""
        return (*self.clans, *self.cities)

    @property
    def spare_clans(self) -> int:
        return CLANS - sum(self.clans.values())

    @property
    def spare_cities(self) -> int:
        return CITIES - len(self.cities)


@dataclass(frozen=True)
class State:
    content: GenesiaContent
    seats: int
    peoples: tuple[People, ...]
    order: tuple[int, ...]
    stocks: tuple[Pile, ...]
    """Each age's unseen cards: not yet dealt, or discarded."""
    spare_objectives: Pile
    ages: int = LAST_AGE
    """How many ages this game lasts."""
    age: int = 1
    phase: Phase = "objectives"
    round: int = 0
    """Which pick of the draft, or which choice of war or peace, from 1."""
    at_war: tuple[int, ...] = ()
    stood_down: tuple[int, ...] = ()
    """Peoples that will play no more attack cards in this age."""
    rules_version: int = RULES_VERSION
    memo: Memo = field(default_factory=Memo)

    @property
    def map(self) -> Map:
        return self.content.maps[self.seats]

    @property
    def solo(self) -> bool:
        return self.seats == 1

    @cached_property
    def is_over(self) -> bool:
        """Cached, so that a tracked function which asks this does not depend on the phase."""
        return self.phase == "over"

    @cached_property
    def in_force(self) -> tuple[InForce, ...]:
        """For each people, the played cards whose powers still apply."""
        played = [people.played for people in self.peoples]
        return self.memo.keep(
            "in force", (self.age, played), lambda: tuple(map(self._in_force, range(len(played))))
        )

    def _in_force(self, people: int) -> InForce:
        """It stays the same object while others play cards, and so do the views built on it."""
        basis = self.peoples[people].played, self.age
        return self.memo.keep(
            ("in force", people), basis, partial(InForce.of, self.content.cards, *basis)
        )

    @cached_property
    def holders(self) -> dict[str, int]:
        """Who occupies each occupied region. Homelands are open to all, so they are left out."""
        occupied = [people.occupied for people in self.peoples]
        return self.memo.keep("holders", occupied, partial(_holders, self.map, occupied))

    def lands(self, people: int) -> set[str]:
        """The regions that count for a people: a homeland only for its owner."""
        own = self.peoples[people]
        return {*own.clans, *own.cities} - self.map.foreign_homelands[people]

    def seat_of(self, people: int) -> int:
        return 0 if self.solo else people

    def peoples_of(self, seat: int) -> tuple[int, ...]:
        return (0, 1) if self.solo else (seat,)

    def rival_in(self, region: str, people: int) -> int | None:
        holder = self.holders.get(region)
        return None if holder == people else holder

    def clans_in(self, region: str, people: int) -> int:
        return self.peoples[people].clans.get(region, 0)

    def powers(self, people: int, verb: type[P]) -> tuple[P, ...]:
        """The people's powers of one verb that are in force."""
        powers: tuple[P, ...] = self.in_force[people].by_verb.get(verb, ())
        return powers

    def name(self, people: int, flow: Flow) -> str:
        return self.map.drawing.continents[people].name if self.solo else flow.name(people)

    def with_people(self, people: int, **changes: Any) -> Self:
        return replace(self, peoples=with_fields(self.peoples, people, **changes))

    def with_coins(self, people: int, change: int) -> Self:
        return self.with_people(people, coins=self.peoples[people].coins + change)

    def with_clans(self, people: int, changes: dict[str, int], *, paying: int = 0) -> Self:
        own = self.peoples[people]
        clans = dict(own.clans)
        for region, change in changes.items():
            clans[region] = clans.get(region, 0) + change
            if not clans[region]:
                del clans[region]
        return self.with_people(people, clans=clans, coins=own.coins - paying)

    def with_cities(self, people: int, *regions: str) -> Self:
        return self.with_people(people, cities=(*self.peoples[people].cities, *regions))

    def without_city(self, people: int, region: str) -> Self:
        cities = tuple(city for city in self.peoples[people].cities if city != region)
        return self.with_people(people, cities=cities)

    def with_stock(self, stock: Pile) -> Self:
        """The state with another pile of this age's unseen cards."""
        return replace(self, stocks=with_item(self.stocks, self.age - 1, stock))

    def with_discards(self, *cards: str) -> Self:
        return self.with_stock(self.stocks[self.age - 1].plus(*cards))


def _holders(map: Map, occupied: list[tuple[str, ...]]) -> dict[str, int]:
    holders = {region: people for people, regions in enumerate(occupied) for region in regions}
    for homeland in map.homelands:
        holders.pop(homeland, None)
    return holders


def card_kind(age: int) -> str:
    return f"{AGE_NAMES[age - 1]} card"
