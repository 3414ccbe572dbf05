"""Counts, on the board, the things that cards and objectives refer to."""

from longtable.games.genesia.content.measures import ARMY, Measure, Scaled, Zone
from longtable.games.genesia.content.powers import Award
from longtable.games.genesia.state import State


def in_zone(state: State, people: int, region: str, zone: Zone) -> bool:
    if zone != "frontier":
        return region in state.map.zones[people][zone]
    holders = state.holders
    return any(holders.get(other, people) != people for other in state.map.neighbours[region])


def lands_in(state: State, people: int, zone: Zone) -> set[str]:
    lands = state.lands(people)
    if zone != "frontier":
        return lands & state.map.zones[people][zone]
    rivals = {region for region, holder in state.holders.items() if holder != people}
    neighbours = state.map.neighbours
    return {region for region in lands if not rivals.isdisjoint(neighbours[region])}


def listed_lands_in(state: State, people: int, zone: Zone) -> list[str]:
    """In the order of offers: the homeland, the regions with clans, and then the empty cities."""
    own, lands = state.peoples[people], lands_in(state, people, zone)
    in_order = dict.fromkeys((state.map.homelands[people], *own.clans, *own.cities))
    return [region for region in in_order if region in lands]


def count(state: State, people: int, measure: Measure) -> int:
    """How many of the measure's things the people has in its zone."""
    own = state.peoples[people]
    match measure.count:
        case "coins":
            return own.coins
        case "conquests":
            return own.conquests
        case "inventions":
            return state.in_force[people].inventions
    lands = lands_in(state, people, measure.zone)
    match measure.count:
        case "regions":
            return len(lands)
        case "cities":
            return len(lands.intersection(own.cities))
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
