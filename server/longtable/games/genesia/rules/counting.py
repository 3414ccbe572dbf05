"""Counts, on the board, the things that cards and objectives refer to."""

from collections.abc import Sequence

from longtable.engine import tracked
from longtable.games.genesia.content.measures import ARMY, Measure, Scaled, Zone
from longtable.games.genesia.content.powers import Award
from longtable.games.genesia.state import State


def in_zone(state: State, people: int, region: str, zone: Zone) -> bool:
    if zone != "frontier":
        return region in state.map.zones[people][zone]
    holders = state.holders
    return any(holders.get(other, people) != people for other in state.map.neighbours[region])


def lands_in(state: State, people: int, zone: Zone) -> Sequence[str]:
    lands = state.realms[people].lands
    if zone == "anywhere":
        return lands
    if zone == "frontier":
        return _frontier(state, people)
    inside = state.map.zones[people][zone]
    return [region for region in lands if region in inside]


@tracked
def _frontier(state: State, people: int) -> list[str]:
    """Tracked, so that what counts it is spared by the rivals' moves that leave it as it was."""
    rivals = {region for region, holder in state.holders.items() if holder != people}
    neighbours = state.map.neighbours
    return [r for r in state.realms[people].lands if not rivals.isdisjoint(neighbours[r])]


def count(state: State, people: int, measure: Measure) -> int:
    """How many of the measure's things the people has in its zone."""
    own = state.peoples[people]
    match measure.count:
        case "coins":
            return own.coins
        case "conquests":
            return own.conquests
        case "inventions":
            return state.realms[people].in_force.inventions
    lands = lands_in(state, people, measure.zone)
    match measure.count:
        case "regions":
            return len(lands)
        case "cities":
            return len(set(lands).intersection(own.cities))
        case "clans":
            return sum([own.clans.get(region, 0) for region in lands])
        case "armies":
            return sum([own.clans.get(region, 0) >= ARMY for region in lands])
        case "continents":
            regions = state.map.regions
            return len({regions[region].continent for region in lands} - {None})


def times_met(state: State, people: int, measure: Measure) -> int:
    return count(state, people, measure) // measure.every


def scaled_amount(state: State, people: int, scaled: Scaled, amount: int) -> int:
    total = amount * times_met(state, people, scaled.per) if scaled.per else amount
    return total if scaled.most is None else min(total, scaled.most)


def award_points(state: State, people: int, award: Award) -> int:
    return scaled_amount(state, people, award, award.points)
