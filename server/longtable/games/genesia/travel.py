"""What a journey costs, and the cheapest way to make it (GE-15, GE-16, GE-17)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from typing import TypeAlias

from longtable.games.genesia.atlas import Map
from longtable.games.genesia.powers import Convoy, FreePassage, SafeConduct, Tollgates
from longtable.games.genesia.state import LAST_AGE, State

STEP_PRICE, TOLL = 1, 1

Tolls: TypeAlias = tuple[tuple[int, int], ...]
"""Each people that is owed a toll, with the coins owed."""
Route: TypeAlias = tuple[int, tuple[str, ...], Tolls]
"""For one fare: the price with its tolls, the regions crossed between the ends, and the tolls."""


@dataclass(frozen=True, slots=True)
class Terrain:
    """All that the price of a people's journeys depends on. It seldom changes within a turn."""

    map: Map
    barriers: tuple[tuple[str, int, int], ...]
    """Each region that a rival occupies, with that rival and their toll."""
    free_regions: tuple[str, ...]
    free_seas: bool

    def price(self, start: str, end: str) -> int:
        """Of one step, before any toll."""
        free = end in self.free_regions or (self.free_seas and end in self.map.overseas[start])
        return 0 if free else STEP_PRICE

    def route(self, path: Sequence[str]) -> Route:
        """A plotted path's route. A toll is counted on entering, as the path must go on."""
        tolls: Tolls = ()
        for region, rival, toll in self.barriers:
            if region in path:
                tolls = _with_toll(tolls, rival, toll)
        price = sum(self.price(*step) for step in pairwise(path)) + sum(c for _, c in tolls)
        return price, tuple(path[1:-1]), tolls


def terrain_for(state: State, people: int) -> Terrain:
    exempt = state.powers(people, SafeConduct)
    tolls = [
        0 if exempt else TOLL + sum(power.coins for power in state.powers(rival, Tollgates))
        for rival in range(len(state.peoples))
    ]
    ways = [power.way for power in state.powers(people, FreePassage)]
    free = state.peoples[people].cities if "cities" in ways else ()
    if "home" in ways:
        free += tuple(r.id for r in state.map.drawing.regions if r.continent == people)
    barriers = tuple(
        (region, holder, tolls[holder])
        for region, holder in state.holders.items()
        if holder != people
    )
    return Terrain(state.map, barriers, free, "sea" in ways)


def pays_by_stack(state: State, people: int) -> bool:
    """Whether a stack pays one fare, instead of one for each clan."""
    return state.age == LAST_AGE or bool(state.powers(people, Convoy))


def most_who_can_go(clans: int, price: int, coins: int, by_stack: bool) -> int:
    if price > coins:
        return 0
    return clans if by_stack or not price else min(clans, coins // price)


@lru_cache(maxsize=512)
def cheapest_routes(terrain: Terrain, origin: str) -> dict[str, Route]:
    """To each region where the people may stop. Ties go to fewer tolls, then to fewer steps."""
    steps, barriers = _steps(terrain)
    routes: dict[str, Route] = {}
    reached: set[str] = set()
    frontier: list[tuple[int, int, int, str, tuple[str, ...], Tolls]] = [(0, 0, 0, origin, (), ())]
    while frontier:
        price, paid, length, region, via, tolls = heappop(frontier)
        if region in reached:
            continue
        reached.add(region)
        if region in barriers:
            tolls = _with_toll(tolls, *barriers[region])
        elif length:
            routes[region] = (price, via, tolls)
        via = (*via, region) if length else ()
        for onward, step, toll in steps[region]:
            if onward not in reached:
                heappush(frontier, (price + step, paid + toll, length + 1, onward, via, tolls))
    return routes


@lru_cache(maxsize=64)
def _steps(
    terrain: Terrain,
) -> tuple[dict[str, list[tuple[str, int, int]]], dict[str, tuple[int, int]]]:
    """Each region's exits with their whole price and toll, and each barrier's rival and toll."""
    tolls = {region: toll for region, _, toll in terrain.barriers}
    exits = {
        start: [
            (end, terrain.price(start, end) + tolls.get(end, 0), tolls.get(end, 0)) for end in ends
        ]
        for start, ends in terrain.map.neighbours.items()
    }
    return exits, {region: (rival, toll) for region, rival, toll in terrain.barriers}


def forget_routes() -> None:
    """Empty the caches, which changes nothing but speed."""
    cheapest_routes.cache_clear()
    _steps.cache_clear()


def affordable_routes(state: State, people: int) -> dict[str, dict[str, Route]]:
    """For each of the people's stacks, everywhere that at least one clan can afford to go."""
    terrain, own = terrain_for(state, people), state.peoples[people]
    found = {
        origin: {to: r for to, r in cheapest_routes(terrain, origin).items() if r[0] <= own.coins}
        for origin in own.clans
    }
    return {origin: routes for origin, routes in found.items() if routes}


def _with_toll(tolls: Tolls, rival: int, coins: int) -> Tolls:
    if not coins:
        return tolls
    owed = dict(tolls)
    owed[rival] = owed.get(rival, 0) + coins
    return tuple(owed.items())
