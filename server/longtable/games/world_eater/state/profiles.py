"""A unit's current figures and abilities, from its card, artifacts, gifts and terrain."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from longtable.games.world_eater.content.abilities import Ability, Might, Stride, Vigour
from longtable.games.world_eater.content.cards import GUARD, Nature, UnitKind
from longtable.games.world_eater.content.limits import MOVEMENT
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.content.terrain import (
    GAS_LIFE,
    MANMADE_MOVEMENT,
    OCEAN_COST,
    Terrain,
)


@dataclass(frozen=True, slots=True)
class Profile:
    rank: UnitKind
    nature: Nature
    artifacts: tuple[str, ...]
    life: int
    attack: int
    steps: int
    penalty: Terrain
    """The terrain whose penalty the unit suffers, or omni if an ability frees it from that."""
    ignores_terrain: bool
    amounts: Mapping[type[Ability], int] = field(hash=False)

    def __getitem__(self, ability: type[Ability]) -> int:
        return self.amounts.get(ability, 0)


def profile_of(
    content: WorldEaterContent,
    holdings: Mapping[str, tuple[str, ...]],
    auxiliaries: tuple[str, ...],
    boss_stage: bool,
    unit: str,
    planet: str,
) -> Profile:
    rank, artifacts = content.kinds[unit], holdings.get(unit, ())
    givers = {"protagonist": auxiliaries, "antagonist": (content.mastermind,)}.get(rank, ())
    his = len(holdings.get(content.mastermind, ()))
    sides_artifacts = sum(map(len, holdings.values())) - his if rank in GUARD else his
    card, terrain = content.units[unit], content.planets[planet].terrain
    abilities: list[Ability] = [*card.abilities]
    for held in artifacts:
        artifact = content.artifacts[held]
        abilities += [artifact.super_effect] if boss_stage else artifact.abilities
    for giver in givers:
        abilities += content.units[giver].gifts
    amounts: dict[type[Ability], int] = {}
    for ability in abilities:
        if ability.terrain in (None, terrain):
            amount = ability.amount * (sides_artifacts if ability.per_artifact else 1)
            amounts[type(ability)] = amounts.get(type(ability), 0) + amount
    penalty = "omni" if any(ability.terrain == terrain for ability in abilities) else terrain
    movement = MOVEMENT + amounts.get(Stride, 0)
    movement -= MANMADE_MOVEMENT * (card.predator and penalty == "manmade")
    return Profile(
        rank=rank,
        nature=card.nature,
        artifacts=artifacts,
        life=card.life + amounts.get(Vigour, 0) - GAS_LIFE * (penalty == "gas"),
        attack=card.attack + amounts.get(Might, 0),
        steps=movement // OCEAN_COST if penalty == "ocean" else movement,
        penalty=penalty,
        ignores_terrain=penalty != terrain,
        amounts=amounts,
    )
