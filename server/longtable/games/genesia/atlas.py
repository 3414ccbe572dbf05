"""A map: its regions as drawn, and which of them touch (GE-1, GE-2)."""

from collections.abc import Iterable
from dataclasses import dataclass

from longtable.engine import BadPack, by_id

LOWEST_VALUE, HIGHEST_VALUE = 1, 15


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    name: str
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
    name: str
    homeland: str


@dataclass(frozen=True, slots=True)
class Drawing:
    seats: int
    view_box: tuple[int, int, int, int]
    continents: tuple[Continent, ...]
    regions: tuple[Region, ...]
    sea_routes: tuple[SeaRoute, ...]


def peoples_at(seats: int) -> int:
    """One person alone runs two peoples (GE-6)."""
    return max(seats, 2)


class Map:
    """A drawing that has been checked, and indexed for the rules."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.regions = by_id(drawing.regions)
        self.homelands = tuple(continent.homeland for continent in drawing.continents)
        if mistake := next(iter(self._mistakes()), None):
            raise BadPack(f"the map for {drawing.seats}: {mistake}")
        self.overseas: dict[str, list[str]] = {id: [] for id in self.regions}
        for route in drawing.sea_routes:
            for start, end in (route.ends, route.ends[::-1]):
                self.overseas[start].append(end)
        self.neighbours = {r.id: (*r.borders, *self.overseas[r.id]) for r in drawing.regions}

    def name(self, region: str) -> str:
        return self.regions[region].name

    def _mistakes(self) -> Iterable[str]:
        peoples = peoples_at(self.drawing.seats)
        if len(self.homelands) != peoples:
            yield f"it needs {peoples} continents"
        ends = [end for route in self.drawing.sea_routes for end in route.ends]
        borders = [other for region in self.regions.values() for other in region.borders]
        for id in (*self.homelands, *ends, *borders):
            if id not in self.regions:
                yield f"there is no region {id}"
        for people, homeland in enumerate(self.homelands):
            if self.regions[homeland].continent != people:
                yield f"the homeland {homeland} must lie on continent {people}"
        for region in self.regions.values():
            if not LOWEST_VALUE <= region.value <= HIGHEST_VALUE:
                yield f"{region.id} must be worth from {LOWEST_VALUE} to {HIGHEST_VALUE}"
            for other in region.borders:
                if region.id not in self.regions[other].borders:
                    yield f"{region.id} borders {other}, but {other} does not border {region.id}"
