"""The units and where they stand. All of it is public, so a bot can rebuild it from its view."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from longtable.engine import Memo
from longtable.games.world_eater.content.cards import GUARD
from longtable.games.world_eater.content.grid import Grid
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.content.rulings import Rulings
from longtable.games.world_eater.state.profiles import Profile, profile_of


@dataclass(frozen=True, slots=True)
class Unit:
    id: str
    guard: bool
    """True for the Guard's units, and False for the mastermind's side."""
    planet: str
    square: int
    wounds: int = 0
    """Life lost. Storing this, not life left, lets life follow a change of maximum, as on gas."""
    ether: int = 0
    poison: int = 0
    """How many more turns the unit is poisoned for."""
    shield: int = 0
    fury: int = 0
    snared: bool = False
    exposed: bool = False

    def life(self, profile: Profile) -> int:
        return max(1, profile.life - self.wounds)

    def steps(self, profile: Profile) -> int:
        return 0 if self.snared else profile.steps


@dataclass(frozen=True)
class World:
    content: WorldEaterContent
    units: dict[str, Unit]
    protagonists: dict[str, int]
    """The seat that runs each protagonist, living or dead, in turn order."""
    auxiliaries: tuple[str, ...]
    """The auxiliaries in play, in turn order."""
    artifacts: dict[str, tuple[str, ...]]
    """The artifacts that each unit holds."""
    round: int
    boss_began: int | None
    """The round at whose end the boss stage began."""
    memo: Memo = field(default_factory=Memo, kw_only=True)

    @property
    def rulings(self) -> Rulings:
        return self.content.rulings

    @property
    def boss_stage(self) -> bool:
        return self.boss_began is not None

    @cached_property
    def living(self) -> list[Unit]:
        """The living protagonists, in turn order."""
        return [self.units[unit] for unit in self.protagonists if unit in self.units]

    @cached_property
    def whereabouts(self) -> dict[str, str]:
        """Each unit's planet. Unlike `units`, it stays the same object through most moves."""
        pairs = [(unit.id, unit.planet) for unit in self.units.values()]
        return self.memo.keep("whereabouts", pairs, lambda: dict(pairs))

    @property
    def fallen(self) -> list[str]:
        """The dead protagonists, in turn order."""
        return [unit for unit in self.protagonists if unit not in self.units]

    @property
    def antagonists(self) -> list[Unit]:
        """The antagonists in play, earliest summoned first, without the mastermind."""
        return [unit for unit in self.units.values() if unit.id in self.content.antagonists]

    def name(self, card: str) -> str:
        return self.content.cards[card].name

    def grid(self, planet: str) -> Grid:
        return self.content.grids[planet]

    def held_by(self, unit: str) -> tuple[str, ...]:
        return self.artifacts.get(unit, ())

    @cached_property
    def _profiles(self) -> Callable[[str, str], Profile]:
        """Gives the profile of a unit on a planet, worked out once while its sources last."""
        sources = self.content, self.artifacts, self.auxiliaries, self.boss_stage
        return self.memo.keep("profiles", sources, lambda: cache(partial(profile_of, *sources)))

    def profile(self, unit: Unit) -> Profile:
        return self._profiles(unit.id, unit.planet)

    def life(self, unit: Unit) -> int:
        return unit.life(self.profile(unit))

    def steps(self, unit: Unit) -> int:
        return unit.steps(self.profile(unit))

    def population(self, guard: bool) -> int:
        cards, kinds = self.content.units, self.content.kinds
        side = (unit for unit in self.whereabouts if (kinds[unit] in GUARD) == guard)
        return sum(cards[unit].population for unit in side)

    def occupied(self, planet: str) -> set[int]:
        return {unit.square for unit in self.units.values() if unit.planet == planet}

    def side_on(self, planet: str, guard: bool) -> list[Unit]:
        units = self.units.values()
        return [unit for unit in units if unit.guard == guard and unit.planet == planet]

    def beside(self, unit: Unit, guard: bool) -> list[Unit]:
        """The units of one side that are adjacent to `unit`."""
        near = self.content.grids[unit.planet].neighbours[unit.square]
        return [other for other in self.side_on(unit.planet, guard) if other.square in near]

    def routes(self, unit: Unit) -> dict[int, int]:
        """Maps each square that `unit` could walk to, to the square before it on the way."""
        occupied = self.occupied(unit.planet)
        return self.grid(unit.planet).routes(unit.square, self.steps(unit), occupied)

    def reach(self, unit: Unit) -> tuple[int, ...]:
        """The squares that `unit` could walk to, in ascending order."""
        grid, steps = self.content.grids[unit.planet], unit.steps(self.profile(unit))
        return grid.reach(unit.square, steps, self.occupied(unit.planet))

    def nearest_protagonist(self, unit: Unit) -> str:
        """The living protagonist nearest `unit`. A tie goes to the earlier in turn order."""
        grid = self.grid(unit.planet)
        return min(self.living, key=lambda other: grid.distance(unit.square, other.square)).id
