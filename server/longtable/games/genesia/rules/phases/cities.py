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
    and_list,
    some,
)
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.content.powers import Founders
from longtable.games.genesia.rules.counting import in_zone
from longtable.games.genesia.rules.turn import PeopleMove, PeopleTurn
from longtable.games.genesia.state import State

CLANS_FOR_A_CITY = 2


def sites(state: State, people: int) -> list[str]:
    """Where the people would found a city if the age ended now, supply allowing."""
    own, founders = state.peoples[people], state.powers(people, Founders)
    barred = {*own.cities, *state.map.homelands}
    return [
        region
        for region, clans in own.clans.items()
        if region not in barred
        and (
            clans >= CLANS_FOR_A_CITY
            or (founders and any(in_zone(state, people, region, p.zone) for p in founders))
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
        spare = amounts.cities(state.peoples[self.people].spare_cities)
        return say(
            "You have {cities} left. Choose that many of the regions that have earned one.",
            cities=spare,
        )

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        reasons = {
            ELSEWHERE: say(
                "It takes {count} of your clans in a region to earn a city.", count=CLANS_FOR_A_CITY
            ),
            **dict.fromkeys(
                state.peoples[self.people].cities, say("A region holds only one city.")
            ),
            **dict.fromkeys(state.map.homelands, say("A homeland holds no city.")),
        }
        return {"open": reasons}


class PlaceCities(PeopleMove[ChooseSites]):
    type = "found"
    label = say("Place your last cities")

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
        say(
            "{name} founds {count, plural, one {a city} other {cities}} in {regions}.",
            name=state.name(people, flow),
            count=len(regions),
            regions=and_list(map(state.map.name, regions)),
        ),
        people=people,
        regions=tuple(regions),
    )
    return state.with_cities(people, *regions)
