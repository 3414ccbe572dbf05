"""What a journey costs, and the cheapest way to make it."""

from collections.abc import Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from typing import TypeAlias

from longtable.games.genesia.content.maps import Map
from longtable.games.genesia.content.powers import Convoy, FreePassage, SafeConduct, Tollgates
from longtable.games.genesia.state import LAST_AGE, State

STEP_PRICE, TOLL = 1, 1

# A path's weight is one number that orders by price, then by tolls, then by steps.
_COIN, _TOLL, _REACHED = 1 << 40, 1 << 12, -1

Tolls: TypeAlias = tuple[tuple[int, int], ...]
"""Each people that is owed a toll, with the coins owed."""
Route: TypeAlias = tuple[int, tuple[str, ...], Tolls]
"""For one fare: the price with its tolls, the regions crossed between the ends, and the tolls."""
Barriers: TypeAlias = dict[str, tuple[int, int]]
"""Each region that a rival occupies, with that rival and their toll."""


class Roads:
    """Prices one people's journeys, and caches the cheapest: prices seldom change in a turn."""

    def __init__(
        self, map: Map, barriers: Barriers, free_regions: tuple[str, ...], free_seas: bool
    ) -> None:
        self._map, self._barriers = map, barriers
        self._free_regions, self._free_seas = free_regions, free_seas
        self._cheapest: dict[str, dict[str, Route]] = {}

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

    def _price(self, start: str, end: str) -> int:
        """The price of one step, before any toll."""
        free = end in self._free_regions or (self._free_seas and end in self._map.overseas[start])
        return 0 if free else STEP_PRICE

    @cached_property
    def _exits(self) -> dict[str, list[tuple[str, int]]]:
        """Each region's neighbours, with the weight of the step to each."""
        tolls = {region: toll * (_COIN + _TOLL) for region, (_, toll) in self._barriers.items()}
        return {
            start: [(end, self._price(start, end) * _COIN + tolls.get(end, 0) + 1) for end in ends]
            for start, ends in self._map.neighbours.items()
        }

    def _search(self, origin: str) -> dict[str, Route]:
        exits, barriers = self._exits, self._barriers
        routes: dict[str, Route] = {}
        lightest = {origin: 0}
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
            for onward, step in exits[region]:
                if (total := weight + step) <= lightest.get(onward, total):
                    lightest[onward] = total
                    heappush(frontier, (total, onward, via, tolls))
        return routes


def roads_for(state: State, people: int) -> Roads:
    exempt = state.powers(people, SafeConduct)
    tolls = [
        0 if exempt else TOLL + sum([power.coins for power in powers.of(Tollgates)])
        for powers in state.in_force
    ]
    ways = [power.way for power in state.powers(people, FreePassage)]
    free = state.peoples[people].cities if "cities" in ways else ()
    if "home" in ways:
        free += tuple(r.id for r in state.map.drawing.regions if r.continent == people)
    held = [(r, (rival, tolls[rival])) for r, rival in state.holders.items() if rival != people]
    seas = "sea" in ways
    return state.memo.keep(
        "roads", (held, free, seas), lambda: Roads(state.map, dict(held), free, seas)
    )


def pays_by_stack(state: State, people: int) -> bool:
    """Whether a stack pays one fare, instead of one for each clan."""
    return state.age == LAST_AGE or bool(state.powers(people, Convoy))


def most_who_can_go(clans: int, price: int, coins: int, by_stack: bool) -> int:
    if price > coins:
        return 0
    return clans if by_stack or not price else min(clans, coins // price)


def affordable_routes(state: State, people: int) -> dict[str, dict[str, Route]]:
    """For each of the people's stacks, everywhere that at least one clan can afford to go."""
    own = state.peoples[people]

    def find() -> dict[str, dict[str, Route]]:
        roads = roads_for(state, people)
        found = {origin: _within(roads.cheapest_from(origin), own.coins) for origin in own.clans}
        return {origin: routes for origin, routes in found.items() if routes}

    basis = people, own.coins, state.territory, state.in_force
    return state.memo.keep("affordable routes", basis, find)


def _within(routes: dict[str, Route], coins: int) -> dict[str, Route]:
    affordable = {to: route for to, route in routes.items() if route[0] <= coins}
    return routes if len(affordable) == len(routes) else affordable


def _with_toll(tolls: Tolls, rival: int, coins: int) -> Tolls:
    if not coins:
        return tolls
    owed = dict(tolls)
    owed[rival] = owed.get(rival, 0) + coins
    return tuple(owed.items())
