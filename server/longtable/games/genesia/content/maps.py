"""A map: its regions as drawn, and which of them touch."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from longtable.engine import Mistake, by_id, did_you_mean
from longtable.games.genesia.content.measures import HEIGHTS, Zone
from longtable.games.genesia.content.phrasebook import named

LOWEST_VALUE, HIGHEST_VALUE = 1, 15

Name = Annotated[str, Field(min_length=1, max_length=28), AfterValidator(named)]
"""A name that is short enough to fit on a card or a region."""


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    name: Name
    value: int
    anchor: tuple[int, int]
    room: int
    outline: str
    continent: int | None = None
    borders: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class SeaRoute:
    ends: tuple[str, str]
    curve: str


@dataclass(frozen=True, slots=True)
class Continent:
    name: Name
    homeland: str


@dataclass(frozen=True, slots=True)
class Drawing:
    seats: int
    view_box: tuple[int, int, int, int]
    continents: tuple[Continent, ...]
    regions: tuple[Region, ...]
    sea_routes: tuple[SeaRoute, ...]


def peoples_at(seats: int) -> int:
    """How many peoples play at a table. A solo player runs two."""
    return max(seats, 2)


class Map:
    """A drawing that has been checked, and indexed for the rules."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing, self.id = drawing, str(drawing.seats)
        self.regions = by_id(drawing.regions)
        self.homelands = tuple(continent.homeland for continent in drawing.continents)
        self.overseas: dict[str, list[str]] = {id: [] for id in self.regions}
        for route in drawing.sea_routes:
            for start, end in (route.ends, route.ends[::-1]):
                self.overseas[start].append(end)
        self.neighbours = {r.id: (*r.borders, *self.overseas[r.id]) for r in drawing.regions}
        self.foreign_homelands = [set(self.homelands) - {own} for own in self.homelands]
        self.zones = [self._zones_of(people) for people in range(len(self.homelands))]
        """For each people, the regions in every zone but the frontier, which moves."""

    def _zones_of(self, people: int) -> dict[Zone, set[str]]:
        regions = self.drawing.regions
        return {
            "anywhere": {r.id for r in regions},
            "home": {r.id for r in regions if r.continent == people},
            "centre": {r.id for r in regions if r.continent is None},
            "abroad": {r.id for r in regions if r.continent not in (None, people)},
            "ports": {r.id for r in regions if self.overseas[r.id]},
            "heights": {r.id for r in regions if r.value >= HEIGHTS},
        }

    def name(self, region: str) -> str:
        return self.regions[region].name


def mistakes_in(drawing: Drawing) -> Iterable[Mistake]:
    regions = {region.id: region for region in drawing.regions}
    peoples = peoples_at(drawing.seats)
    if len(drawing.continents) != peoples:
        yield Mistake(f"the map for {drawing.seats} needs {peoples} continents")
    if len(regions) < len(drawing.regions):
        ids = [region.id for region in drawing.regions]
        for number, id in enumerate(ids):
            if id in ids[:number]:
                yield Mistake(f"{id} is listed twice", ("regions", number, "id"))
    for number, route in enumerate(drawing.sea_routes):
        yield from _unknown(route.ends, regions, "sea_routes", number, "ends")
    for people, continent in enumerate(drawing.continents):
        at = ("continents", people, "homeland")
        yield from _unknown([continent.homeland], regions, *at)
        if (homeland := regions.get(continent.homeland)) and homeland.continent != people:
            yield Mistake(f"the homeland {homeland.id} must lie on continent {people}", at)
    for number, region in enumerate(drawing.regions):
        if not LOWEST_VALUE <= region.value <= HIGHEST_VALUE:
            cause = f"{region.id} must be worth from {LOWEST_VALUE} to {HIGHEST_VALUE}"
            yield Mistake(cause, ("regions", number, "value"))
        if region.continent not in (None, *range(peoples)):
            cause = f"this map's continents are numbered from 0 to {peoples - 1}"
            yield Mistake(cause, ("regions", number, "continent"))
        yield from _unknown(region.borders, regions, "regions", number, "borders")
        for other in region.borders:
            if other in regions and region.id not in regions[other].borders:
                cause = f"{region.id} borders {other}, but {other} does not border {region.id}"
                yield Mistake(cause, ("regions", number, "borders"))
    joined = {id for route in drawing.sea_routes for id in route.ends}
    for number, region in enumerate(drawing.regions):
        if not region.borders and region.id not in joined:
            yield Mistake(f"no border or sea route leads to {region.id}", ("regions", number))


def _unknown(ids: Iterable[str], regions: Collection[str], *at: str | int) -> Iterable[Mistake]:
    for id in ids:
        if id not in regions:
            yield Mistake(f"there is no region {id}.{did_you_mean(id, regions)}", at)
