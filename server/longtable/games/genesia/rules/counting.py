"""Counts, on the board, the things that cards and objectives refer to."""

from longtable.games.genesia.content.measures import ARMY, HEIGHTS, Measure, Scaled, Zone
from longtable.games.genesia.content.powers import Award
from longtable.games.genesia.state import State


def in_zone(state: State, people: int, region: str, zone: Zone) -> bool:
    if zone == "anywhere":
        return True
    drawn = state.map.regions[region]
    match zone:
        case "home":
            return drawn.continent == people
        case "centre":
            return drawn.continent is None
        case "abroad":
            return drawn.continent not in (None, people)
        case "ports":
            return bool(state.map.overseas[region])
        case "heights":
            return drawn.value >= HEIGHTS
        case "frontier":
            nearby = state.map.neighbours[region]
            return any(state.rival_in(other, people) is not None for other in nearby)


def lands_in(state: State, people: int, zone: Zone) -> list[str]:
    lands = state.lands[people]
    return [r for r in lands if zone == "anywhere" or in_zone(state, people, r, zone)]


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
            return sum(region in own.cities for region in lands)
        case "clans":
            return sum(own.clans.get(region, 0) for region in lands)
        case "armies":
            return sum(own.clans.get(region, 0) >= ARMY for region in lands)
        case "continents":
            return len({state.map.regions[region].continent for region in lands} - {None})


def times_met(state: State, people: int, measure: Measure) -> int:
    return count(state, people, measure) // measure.every


def scaled_amount(state: State, people: int, scaled: Scaled, amount: int) -> int:
    total = amount * times_met(state, people, scaled.per) if scaled.per else amount
    return total if scaled.most is None else min(total, scaled.most)


def award_points(state: State, people: int, award: Award) -> int:
    return scaled_amount(state, people, award, award.points)
