"""What a journey costs, and the cheapest way to make it."""

from collections.abc import Container, Sequence
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple, TypeAlias

from longtable.engine import Chooser, one, tracked
from longtable.games.genesia.content.maps import Map
from longtable.games.genesia.content.powers import Convoy, FreePassage, SafeConduct, Tollgates
from longtable.games.genesia.state import LAST_AGE, State

STEP_PRICE, TOLL = 1, 1

# A path's weight is one number that orders by price, then by tolls, then by steps.
_COIN, _TOLL, _REACHED, _UNSEEN = 1 << 40, 1 << 12, -1, inf

Tolls: TypeAlias = tuple[tuple[int, int], ...]
"""Each people that is owed a toll, with the coins owed."""
Route: TypeAlias = tuple[int, tuple[str, ...], Tolls]
"""For one fare: the price with its tolls, the regions crossed between the ends, and the tolls."""
Rival: TypeAlias = tuple[int, int, tuple[str, ...]]
"""A people, its toll, and where it has clans or cities."""


class Reach(NamedTuple):
    """Everywhere that one clan can afford to go from a region."""

    routes: dict[str, Route]
    destinations: Chooser
    highest_price: int


class Roads:
    """Prices one people's journeys, and caches the cheapest: prices seldom change in a turn."""

    def __init__(
        self, map: Map, rivals: tuple[Rival, ...], free_regions: frozenset[str], free_seas: bool
    ) -> None:
        self._map, self._free_regions, self._free_seas = map, free_regions, free_seas
        self._barriers = {
            region: (rival, toll)
            for rival, toll, lands in rivals
            for region in lands
            if region not in map.homelands
        }
        self._by_land = self._weights(free_regions)
        self._by_sea = self._weights(map.regions) if free_seas else self._by_land
        self._cheapest: dict[str, dict[str, Route]] = {}
        self._reaches: dict[str, tuple[int, Reach]] = {}

    def route(self, path: Sequence[str]) -> Route:
        """A plotted path's route. A toll is counted on entering, as the path must go on."""
        tolls: Tolls = ()
        for region, barrier in self._barriers.items():
            if region in path:
                tolls = _with_toll(tolls, *barrier)
        price = sum(self._price(*step) for step in pairwise(path)) + sum(c for _, c in tolls)
        return price, tuple(path[1:-1]), tolls

    def cheapest_from(self, origin: str) -> dict[str, Route]:
        """The cheapest route to each region where the people may stop, cheapest first."""
        if origin not in self._cheapest:
            self._cheapest[origin] = self._search(origin)
        return self._cheapest[origin]

    def reach(self, origin: str, coins: int) -> Reach:
        """It stays the same object for as long as spending puts nothing out of reach."""
        if origin in self._reaches:
            had, reach = self._reaches[origin]
            if reach.highest_price <= coins <= had:
                return reach
        routes = self.cheapest_from(origin)
        if _highest_price(routes) > coins:
            routes = {to: route for to, route in routes.items() if route[0] <= coins}
        reach = Reach(routes, one(routes), _highest_price(routes))
        self._reaches[origin] = coins, reach
        return reach

    def _price(self, start: str, end: str) -> int:
        """The price of one step, before any toll."""
        free = end in self._free_regions or (self._free_seas and end in self._map.overseas[start])
        return 0 if free else STEP_PRICE

    def _weights(self, free: Container[str]) -> dict[str, int]:
        """The weight of a step into each region."""
        weights = {id: 1 if id in free else STEP_PRICE * _COIN + 1 for id in self._map.regions}
        for region, (_, toll) in self._barriers.items():
            weights[region] += toll * (_COIN + _TOLL)
        return weights

    def _search(self, origin: str) -> dict[str, Route]:
        neighbours, overseas, barriers = self._map.neighbours, self._map.overseas, self._barriers
        by_land, by_sea = self._by_land, self._by_sea
        routes: dict[str, Route] = {}
        lightest = dict.fromkeys(neighbours, _UNSEEN)
        frontier: list[tuple[int, str, tuple[str, ...], Tolls]] = [(0, origin, (), ())]
        while frontier:
            weight, region, via, tolls = heappop(frontier)
            if weight > lightest[region]:
                continue
            lightest[region] = _REACHED
            if region in barriers:
                tolls = _with_toll(tolls, *barriers[region])
            elif weight:
                routes[region] = (weight // _COIN, via, tolls)
            via = (*via, region) if weight else ()
            ports = overseas[region]
            for onward in neighbours[region]:
                if (least := lightest[onward]) == _REACHED:
                    continue
                total = weight + (by_sea if onward in ports else by_land)[onward]
                if total <= least:
                    lightest[onward] = total
                    heappush(frontier, (total, onward, via, tolls))
        return routes


def roads_for(state: State, people: int) -> Roads:
    rivals = _rivals(state, people, not state.powers(people, SafeConduct))
    ways = [power.way for power in state.powers(people, FreePassage)]
    cities = state.peoples[people].cities if "cities" in ways else ()
    home = state.map.zones[people]["home"] if "home" in ways else ()
    basis = rivals, frozenset((*cities, *home)), "sea" in ways
    # A table keeps one `Roads`, as they are large and only one people travels at a time.
    return state.memo.keep("roads", basis, partial(Roads, state.map, *basis))


@tracked
def _rivals(state: State, people: int, pays_tolls: bool) -> tuple[Rival, ...]:
    return tuple(
        (rival, _toll(state, rival) if pays_tolls else 0, state.peoples[rival].occupied)
        for rival in sorted(state.order)
        if rival != people
    )


def _toll(state: State, people: int) -> int:
    return TOLL + sum([power.coins for power in state.powers(people, Tollgates)])


def pays_by_stack(state: State, people: int) -> bool:
    """Whether a stack pays one fare, instead of one for each clan."""
    return state.age == LAST_AGE or bool(state.powers(people, Convoy))


def most_who_can_go(clans: int, price: int, coins: int, by_stack: bool) -> int:
    if price > coins:
        return 0
    return clans if by_stack or not price else min(clans, coins // price)


def reaches(state: State, people: int) -> dict[str, Reach]:
    """For each of the people's stacks that can afford to go anywhere."""
    own, roads = state.peoples[people], roads_for(state, people)
    return {
        origin: reach for origin in own.clans if (reach := roads.reach(origin, own.coins)).routes
    }


def _highest_price(routes: dict[str, Route]) -> int:
    return next(reversed(routes.values()))[0] if routes else 0


@lru_cache(maxsize=1024)
def _with_toll(tolls: Tolls, rival: int, coins: int) -> Tolls:
    if not coins:
        return tolls
    owed = dict(tolls)
    owed[rival] = owed.get(rival, 0) + coins
    return tuple(owed.items())
