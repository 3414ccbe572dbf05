"""Verbs that happen once, as their card is played."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import PositiveInt

from longtable.engine import Effect, counted
from longtable.games.genesia.measures import WHERE, Scaled, Zone, in_zone, lands_in
from longtable.games.genesia.state import State

NO_CLANS_LEFT = "All your clans are already on the map."


class Deed(Effect):
    hostile: ClassVar[bool] = False

    def obstacle(self, state: State, people: int) -> str | None:
        """Why it would do nothing now, if that is so."""
        return None

    @abstractmethod
    def happen(self, state: State, people: int, region: str) -> State:
        """`region` is the player's choice, for an `Aimed` deed."""


class Aimed(Deed):
    """A deed done to one region, which the player chooses."""

    @abstractmethod
    def targets(self, state: State, people: int) -> list[str]: ...

    def obstacle(self, state: State, people: int) -> str | None:
        return None if self.targets(state, people) else "No region fits this card now."


def _up_to(count: int, noun: str) -> str:
    return ("up to " if count > 1 else "") + counted(count, noun)


def _reinforced(state: State, people: int, regions: list[str], clans: int) -> State:
    """`clans` more in each region, the most valuable first, while the supply lasts."""
    spare, placed = state.peoples[people].spare_clans, {}
    for region in sorted(regions, key=lambda id: (-state.map.regions[id].value, id)):
        placed[region] = min(clans, spare)
        spare -= placed[region]
    return state.with_clans(people, placed)


def _rivals_in_reach(state: State, people: int) -> dict[str, int]:
    return {
        other: rival
        for region in state.peoples[people].clans
        for other in state.map.neighbours[region]
        if (rival := state.rival_in(other, people)) is not None
    }


@dataclass(frozen=True)
class Gain(Deed, Scaled):
    do: Literal["gain"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return f"Gain {counted(self.coins, 'coin')}{self.scale_text('coin')}."

    def happen(self, state: State, people: int, region: str) -> State:
        return state.with_coins(people, self.scale(self.coins, state, people))


@dataclass(frozen=True)
class Levy(Deed):
    hostile = True
    do: Literal["levy"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return f"Take up to {counted(self.coins, 'coin')} from the richest rival."

    def happen(self, state: State, people: int, region: str) -> State:
        rivals = (other for other in state.order if other != people)
        richest = max(rivals, key=lambda rival: state.peoples[rival].coins)
        taken = min(self.coins, state.peoples[richest].coins)
        return state.with_coins(richest, -taken).with_coins(people, taken)


@dataclass(frozen=True)
class Births(Deed, Scaled):
    do: Literal["births"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return f"Add {counted(self.clans, 'clan')} to your homeland{self.scale_text('clan')}."

    def obstacle(self, state: State, people: int) -> str | None:
        return None if state.peoples[people].spare_clans else NO_CLANS_LEFT

    def happen(self, state: State, people: int, region: str) -> State:
        clans = self.scale(self.clans, state, people)
        return _reinforced(state, people, [state.map.homelands[people]], clans)


@dataclass(frozen=True)
class Spread(Deed):
    do: Literal["spread"]
    among: Literal["regions", "cities"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        each = "region you occupy" if self.among == "regions" else "city you have"
        return f"Add 1 clan to every {each}{WHERE[self.zone]}."

    def obstacle(self, state: State, people: int) -> str | None:
        if not state.peoples[people].spare_clans:
            return NO_CLANS_LEFT
        return None if self._places(state, people) else "You have nowhere to put these clans."

    def happen(self, state: State, people: int, region: str) -> State:
        return _reinforced(state, people, self._places(state, people), 1)

    def _places(self, state: State, people: int) -> list[str]:
        cities = state.peoples[people].cities
        lands = lands_in(state, people, self.zone)
        return [region for region in lands if self.among == "regions" or region in cities]


@dataclass(frozen=True)
class Placement(Aimed):
    clans: PositiveInt

    def obstacle(self, state: State, people: int) -> str | None:
        spare = state.peoples[people].spare_clans
        return super().obstacle(state, people) if spare else NO_CLANS_LEFT

    def happen(self, state: State, people: int, region: str) -> State:
        return _reinforced(state, people, [region], self.clans)


@dataclass(frozen=True)
class Muster(Placement):
    do: Literal["muster"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return f"Add {counted(self.clans, 'clan')} to a region you occupy{WHERE[self.zone]}."

    def targets(self, state: State, people: int) -> list[str]:
        return lands_in(state, people, self.zone)


@dataclass(frozen=True)
class Settle(Placement):
    do: Literal["settle"]
    zone: Zone = "anywhere"
    worth: PositiveInt | None = None

    @property
    def text(self) -> str:
        limit = f" worth {self.worth} or less" if self.worth else ""
        return f"Put {counted(self.clans, 'clan')} in an empty region{limit}{WHERE[self.zone]}."

    def targets(self, state: State, people: int) -> list[str]:
        return [
            id
            for id, region in state.map.regions.items()
            if id not in state.holders
            and id not in state.map.homelands
            and region.value <= (self.worth or region.value)
            and in_zone(state, people, id, self.zone)
        ]


@dataclass(frozen=True)
class Build(Aimed):
    do: Literal["build"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return f"Found a city in a region you occupy{WHERE[self.zone]}."

    def obstacle(self, state: State, people: int) -> str | None:
        spare = state.peoples[people].spare_cities
        return super().obstacle(state, people) if spare else "All your cities are already built."

    def targets(self, state: State, people: int) -> list[str]:
        barred = (*state.peoples[people].cities, *state.map.homelands)
        return [region for region in lands_in(state, people, self.zone) if region not in barred]

    def happen(self, state: State, people: int, region: str) -> State:
        return state.with_cities(people, region)


@dataclass(frozen=True)
class Strike(Aimed):
    hostile = True
    do: Literal["strike"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return f"Remove {_up_to(self.clans, 'rival clan')} from a region next to your clans."

    def targets(self, state: State, people: int) -> list[str]:
        reach = _rivals_in_reach(state, people)
        return [region for region, rival in reach.items() if state.clans_in(region, rival)]

    def happen(self, state: State, people: int, region: str) -> State:
        rival = state.holders[region]
        return state.with_clans(rival, {region: -min(self.clans, state.clans_in(region, rival))})


@dataclass(frozen=True)
class Raze(Aimed):
    hostile = True
    do: Literal["raze"]

    @property
    def text(self) -> str:
        return "Remove a rival city from a region next to your clans."

    def targets(self, state: State, people: int) -> list[str]:
        reach = _rivals_in_reach(state, people)
        return [region for region, rival in reach.items() if region in state.peoples[rival].cities]

    def happen(self, state: State, people: int, region: str) -> State:
        return state.without_city(state.holders[region], region)


@dataclass(frozen=True)
class Convert(Placement):
    hostile = True
    do: Literal["convert"]

    @property
    def text(self) -> str:
        return (
            f"Next to your clans, choose a region with {_up_to(self.clans, 'rival clan')} and no"
            " city. Empty it, and put 1 clan of yours there."
        )

    def targets(self, state: State, people: int) -> list[str]:
        return [
            region
            for region, rival in _rivals_in_reach(state, people).items()
            if region not in state.peoples[rival].cities
            and state.clans_in(region, rival) <= self.clans
        ]

    def happen(self, state: State, people: int, region: str) -> State:
        rival = state.holders[region]
        state = state.with_clans(rival, {region: -state.clans_in(region, rival)})
        return _reinforced(state, people, [region], 1)
