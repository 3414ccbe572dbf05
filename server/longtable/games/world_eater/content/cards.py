"""The eight kinds of card, as a pack lists them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeInt, PositiveInt

from longtable.games.world_eater.content.abilities import AnyAbility
from longtable.games.world_eater.content.effects import AttackEffect, MagicEffect, Strike
from longtable.games.world_eater.content.phrasebook import named
from longtable.games.world_eater.content.terrain import Terrain

Nature = Literal["light", "dark", "mental"]
UnitKind = Literal["protagonist", "auxiliary", "mastermind", "antagonist"]
GUARD: tuple[UnitKind, ...] = ("protagonist", "auxiliary")
Size = Literal["small", "medium", "large"]
Aim = Literal["enemy", "ally", "self", "fallen"]
Name = Annotated[str, Field(min_length=1, max_length=28), AfterValidator(named)]
Percent = Annotated[int, Field(ge=0, le=100)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    id: str
    name: Name
    flavour: Annotated[str, Field(max_length=120), AfterValidator(named)] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class UnitCard(Card):
    role: Name
    nature: Nature
    life: Annotated[int, Field(gt=0, le=99_999)]
    attack: Annotated[int, Field(ge=0, le=9_999)]
    population: NonNegativeInt = 0
    predator: bool = False
    abilities: tuple[AnyAbility, ...] = ()
    gifts: tuple[AnyAbility, ...] = ()
    """Abilities that an auxiliary gives every protagonist, or the mastermind every antagonist."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackCard(Card):
    effects: tuple[AttackEffect, ...]
    range: PositiveInt = 1
    obstructable: bool = True

    @property
    def strike(self) -> Strike:
        return next(effect for effect in self.effects if isinstance(effect, Strike))


@dataclass(frozen=True, slots=True, kw_only=True)
class MagicCard(Card):
    nature: Nature
    aim: Aim
    effects: tuple[MagicEffect, ...]
    range: PositiveInt | None = None
    obstructable: bool = False

    @property
    def damaging(self) -> bool:
        return any(effect.damaging for effect in self.effects)


@dataclass(frozen=True, slots=True, kw_only=True)
class Artifact(Card):
    abilities: Annotated[tuple[AnyAbility, ...], Field(max_length=2)]
    super_effect: AnyAbility


@dataclass(frozen=True, slots=True, kw_only=True)
class Planet(Card):
    terrain: Terrain
    layout: tuple[str, ...]
    artifacts: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Place:
    """Where a planet lies on a quest's star map, in hundredths of the map from its top left."""

    planet: str
    x: Percent
    y: Percent
    size: Size


@dataclass(frozen=True, slots=True, kw_only=True)
class Quest(Card):
    places: tuple[Place, ...]
    """The quest's planets, in the order that the Guard should visit them."""
    paths: tuple[tuple[int, int], ...]
    """Each path is the pair of places that it joins, numbered from 1."""

    @property
    def planets(self) -> list[str]:
        return [place.planet for place in self.places]

    def joined_to(self, planet: str) -> list[str]:
        planets = self.planets
        number = planets.index(planet) + 1
        return [planets[a + b - number - 1] for a, b in self.paths if number in (a, b)]


@dataclass(frozen=True, slots=True)
class Listing:
    """A whole pack as its files list it, before it is checked and indexed."""

    mastermind: UnitCard
    protagonists: tuple[UnitCard, ...]
    antagonists: tuple[UnitCard, ...]
    auxiliaries: tuple[UnitCard, ...]
    attacks: tuple[AttackCard, ...]
    magic: tuple[MagicCard, ...]
    artifacts: tuple[Artifact, ...]
    planets: tuple[Planet, ...]
    quests: tuple[Quest, ...]


_UNITS = ("mastermind", "protagonists", "antagonists", "auxiliaries")
_OTHERS = ("attacks", "magic", "artifacts", "planets", "quests")
PACK_WORDS = (
    *(f"{cards}.{field}" for cards in _UNITS + _OTHERS for field in ("name", "flavour")),
    *(f"{cards}.role" for cards in _UNITS),
)
"""Where a `Listing` has words to translate."""
