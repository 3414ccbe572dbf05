"""The units and where they stand. All of it is public, so a bot can rebuild it from its view."""

from dataclasses import dataclass, field

from longtable.engine import Memo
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


@dataclass(frozen=True, slots=True)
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

    @property
    def living(self) -> list[Unit]:
        """The living protagonists, in turn order."""
        return [self.units[unit] for unit in self.protagonists if unit in self.units]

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

    def profile(self, unit: Unit) -> Profile:
        mastermind, held = self.content.mastermind, self.artifacts
        if unit.guard:
            givers = self.auxiliaries if unit.id in self.protagonists else ()
        else:
            givers = () if unit.id == mastermind else (mastermind,)
        his = len(held.get(mastermind, ()))
        gathered = sum(map(len, held.values())) - his if unit.guard else his
        basis = unit.planet, held.get(unit.id, ()), givers, gathered, self.boss_began is not None
        return self.memo.keep(
            ("profile", unit.id), basis, lambda: profile_of(self.content, unit.id, *basis)
        )

    def life(self, unit: Unit) -> int:
        return max(1, self.profile(unit).life - unit.wounds)

    def steps(self, unit: Unit) -> int:
        return 0 if unit.snared else self.profile(unit).steps

    def population(self, guard: bool) -> int:
        cards = self.content.units
        return sum(cards[unit.id].population for unit in self.units.values() if unit.guard == guard)

    def occupied(self, planet: str) -> set[int]:
        return {unit.square for unit in self.units.values() if unit.planet == planet}

    def side_on(self, planet: str, guard: bool) -> list[Unit]:
        return [u for u in self.units.values() if u.guard == guard and u.planet == planet]

    def beside(self, unit: Unit, guard: bool) -> list[Unit]:
        """The units of one side that are adjacent to `unit`."""
        near = self.content.grids[unit.planet].neighbours[unit.square]
        return [
            other
            for other in self.units.values()
            if other.square in near and other.guard == guard and other.planet == unit.planet
        ]

    def routes(self, unit: Unit) -> dict[int, int]:
        """Maps each square that `unit` could walk to, to the square before it on the way."""
        occupied = self.occupied(unit.planet)
        return self.grid(unit.planet).routes(unit.square, self.steps(unit), occupied)

    def reach(self, unit: Unit) -> tuple[int, ...]:
        """The squares that `unit` could walk to, in ascending order."""
        grid, steps = self.grid(unit.planet), self.steps(unit)
        near = grid.distances[unit.square]
        in_the_way = {
            other.square
            for other in self.units.values()
            if other.planet == unit.planet and near[other.square] <= steps
        }
        return self.memo.keep(
            ("reach", unit.id),
            (grid, unit.square, steps, in_the_way),
            lambda: tuple(sorted(grid.routes(unit.square, steps, in_the_way))),
        )

    def nearest_protagonist(self, unit: Unit) -> str:
        """The living protagonist nearest `unit`. A tie goes to the earlier in turn order."""
        grid = self.grid(unit.planet)
        return min(self.living, key=lambda other: grid.distance(unit.square, other.square)).id
