"""Founding cities as an age ends."""

from collections.abc import Sequence
from dataclasses import dataclass

from longtable.engine import (
    ELSEWHERE,
    Action,
    Auto,
    Fields,
    Flow,
    Move,
    MoveRule,
    Reasons,
    counted,
    listed,
    some,
)
from longtable.games.genesia.content.powers import Founders
from longtable.games.genesia.rules.counting import in_zone
from longtable.games.genesia.rules.turn import PeopleMove, PeopleTurn
from longtable.games.genesia.state import State

CLANS_FOR_A_CITY = 2


def sites(state: State, people: int) -> list[str]:
    """Where the people would found a city if the age ended now, supply allowing."""
    own, founders = state.peoples[people], state.powers(people, Founders)
    return [
        region
        for region, clans in own.clans.items()
        if region not in own.cities
        and region not in state.map.homelands
        and (
            clans >= CLANS_FOR_A_CITY
            or any(in_zone(state, people, region, power.zone) for power in founders)
        )
    ]


@dataclass(frozen=True)
class FoundCities(Auto[State]):
    people: int

    def run(self, state: State, flow: Flow) -> State:
        regions, spare = sites(state, self.people), state.peoples[self.people].spare_cities
        if not regions or not spare:
            return state
        if len(regions) <= spare:
            return _found(state, self.people, regions, flow)
        flow.then(ChooseSites(state.seat_of(self.people), self.people))
        return state


@dataclass(frozen=True)
class ChooseSites(PeopleTurn):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [PlaceCities(self)]

    def why_not_other(self, state: State, action: Action) -> str | None:
        spare = counted(state.peoples[self.people].spare_cities, "city", "cities")
        return f"You have {spare} left. Choose that many of the regions that have earned one."

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        reasons = {
            ELSEWHERE: f"It takes {CLANS_FOR_A_CITY} of your clans in a region to earn a city.",
            **dict.fromkeys(state.peoples[self.people].cities, "A region holds only one city."),
            **dict.fromkeys(state.map.homelands, "A homeland holds no city."),
        }
        return {"open": reasons}


class PlaceCities(PeopleMove[ChooseSites]):
    type = "found"
    label = "Place your last cities"

    def choices(self, state: State) -> Fields | None:
        spare = state.peoples[self.people].spare_cities
        return {"regions": some(sites(state, self.people), spare, spare)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return _found(state, self.people, move.texts("regions"), flow)

    def why_not(self, state: State, action: Action) -> str | None:
        return self.turn.why_not_other(state, action)


def _found(state: State, people: int, regions: Sequence[str], flow: Flow) -> State:
    flow.tell(
        "founded",
        f"{state.name(people, flow)} founds {'a city' if len(regions) == 1 else 'cities'}"
        f" in {listed(state.map.name(region) for region in regions)}.",
        people=people,
        regions=tuple(regions),
    )
    return state.with_cities(people, *regions)
