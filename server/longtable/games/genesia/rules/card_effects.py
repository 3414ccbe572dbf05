"""What each deed on a card does, where it can be aimed, and when it would do nothing."""

from longtable.games.genesia.content import deeds
from longtable.games.genesia.content.deeds import Aimed, Deed
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules.counting import in_zone, listed_lands_in, scaled_amount
from longtable.games.genesia.state import State

NO_CLANS_LEFT = say("All your clans are already on the map.")


def obstacle(state: State, people: int, deed: Deed) -> str | None:
    """Why the deed would do nothing now, or None if it would do something."""
    if reason := shortage(state, people, deed):
        return reason
    match deed:
        case deeds.Spread() if not _spread_to(state, people, deed):
            return say("You have nowhere to put these clans.")
        case Aimed() if not targets(state, people, deed):
            return say("No region fits this card now.")
    return None


def shortage(state: State, people: int, deed: Deed) -> str | None:
    """The obstacle, if it is that the pieces which the deed places have run out."""
    own = state.peoples[people]
    if not own.spare_clans and isinstance(deed, deeds.Births | deeds.Spread | deeds.Placement):
        return NO_CLANS_LEFT
    if not own.spare_cities and isinstance(deed, deeds.Build):
        return say("All your cities are already built.")
    return None


def targets(state: State, people: int, deed: Aimed) -> list[str]:
    """The regions that the player may choose for the deed."""
    match deed:
        case deeds.Muster():
            return listed_lands_in(state, people, deed.zone)
        case deeds.Settle():
            taken = {*state.holders, *state.map.homelands}
            return [
                id
                for id, region in state.map.regions.items()
                if id not in taken
                and region.value <= (deed.worth or region.value)
                and in_zone(state, people, id, deed.zone)
            ]
        case deeds.Build():
            barred = (*state.peoples[people].cities, *state.map.homelands)
            return [
                region
                for region in listed_lands_in(state, people, deed.zone)
                if region not in barred
            ]
    reach = _rivals_in_reach(state, people).items()
    match deed:
        case deeds.Strike():
            return [region for region, rival in reach if state.clans_in(region, rival)]
        case deeds.Raze():
            return [region for region, rival in reach if region in state.peoples[rival].cities]
        case deeds.Convert():
            return [
                region
                for region, rival in reach
                if region not in state.peoples[rival].cities
                and state.clans_in(region, rival) <= deed.clans
            ]
    raise TypeError(f"no rule gives the targets of {deed}")


def apply(state: State, people: int, deed: Deed, region: str) -> State:
    """The state after the deed. `region` is the player's choice, if the deed is `Aimed`."""
    match deed:
        case deeds.Gain():
            return state.with_coins(people, scaled_amount(state, people, deed, deed.coins))
        case deeds.Levy():
            rivals = (other for other in state.order if other != people)
            richest = max(rivals, key=lambda rival: state.peoples[rival].coins)
            taken = min(deed.coins, state.peoples[richest].coins)
            return state.with_coins(richest, -taken).with_coins(people, taken)
        case deeds.Births():
            clans = scaled_amount(state, people, deed, deed.clans)
            return _reinforced(state, people, [state.map.homelands[people]], clans)
        case deeds.Spread():
            return _reinforced(state, people, _spread_to(state, people, deed), 1)
        case deeds.Muster() | deeds.Settle():
            return _reinforced(state, people, [region], deed.clans)
        case deeds.Build():
            return state.with_cities(people, region)
        case deeds.Strike():
            rival = state.holders[region]
            removed = min(deed.clans, state.clans_in(region, rival))
            return state.with_clans(rival, {region: -removed})
        case deeds.Raze():
            return state.without_city(state.holders[region], region)
        case deeds.Convert():
            rival = state.holders[region]
            state = state.with_clans(rival, {region: -state.clans_in(region, rival)})
            return _reinforced(state, people, [region], 1)
    raise TypeError(f"no rule gives the effect of {deed}")


def _spread_to(state: State, people: int, deed: deeds.Spread) -> list[str]:
    cities = state.peoples[people].cities
    lands = listed_lands_in(state, people, deed.zone)
    return [region for region in lands if deed.among == "regions" or region in cities]


def _reinforced(state: State, people: int, regions: list[str], clans: int) -> State:
    """Adds `clans` to each region, the most valuable first, while the supply lasts."""
    spare, placed = state.peoples[people].spare_clans, {}
    for region in sorted(regions, key=lambda id: (-state.map.regions[id].value, id)):
        placed[region] = min(clans, spare)
        spare -= placed[region]
    return state.with_clans(people, placed)


def _rivals_in_reach(state: State, people: int) -> dict[str, int]:
    holders, neighbours = state.holders, state.map.neighbours
    return {
        other: rival
        for region in state.peoples[people].clans
        for other in neighbours[region]
        if (rival := holders.get(other, people)) != people
    }
