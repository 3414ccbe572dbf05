"""An impact is one change to one unit, such as damage, worked out before it is applied.

The rules, the cards' previews and the bots all use these calculations, so they always agree.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from longtable.games.world_eater.content.abilities import Armour, Cover, Ward
from longtable.games.world_eater.content.limits import EXPOSED_DAMAGE, POISON_TURNS
from longtable.games.world_eater.content.terrain import DESERT_DAMAGE
from longtable.games.world_eater.rules.combat import labels
from longtable.games.world_eater.state.world import Unit, World

ImpactKind = Literal[
    "damage", "heal", "shield", "fury", "poison", "snare", "expose", "cleanse", "sap", "push",
    "resurrect",
]  # fmt: skip
Part = tuple[str, int]
"""A labelled term of a sum."""


class Impact(NamedTuple):
    kind: ImpactKind
    unit: str
    amount: int = 0
    parts: tuple[Part, ...] = ()
    """The labelled terms that add up to `amount`, for showing to players."""
    absorbed: int = 0
    """How much of a shield the damage uses up."""
    lethal: bool = False
    square: int | None = None
    """Where a pushed or resurrected unit ends up."""


def damage(
    world: World, victim: Unit, parts: Iterable[Part], defences: Iterable[Part] = ()
) -> Impact:
    """The sum of `parts`, less `defences` and then any shield.

    Defences stop at most half, or two armoured units could trade blows for ever.
    """
    terms = [part for part in parts if part[1]]
    total = sum(amount for _, amount in terms)
    least = total - total // 2
    for label, strength in defences:
        if stopped := min(strength, total - least):
            terms.append((label, -stopped))
            total -= stopped
    if absorbed := min(victim.shield, total):
        terms.append((labels.SHIELD, -absorbed))
        total -= absorbed
    return Impact("damage", victim.id, total, tuple(terms), absorbed, total >= world.life(victim))


def attack_damage(
    world: World, victim: Unit, parts: Iterable[Part], *, piercing: bool = False
) -> Impact:
    profile = world.profile(victim)
    terms = (
        *parts,
        (labels.EXPOSED, EXPOSED_DAMAGE * victim.exposed),
        (labels.DESERT, DESERT_DAMAGE * (profile.penalty == "desert")),
    )
    defences = () if piercing else ((labels.ARMOUR, profile[Armour]), _cover(world, victim))
    return damage(world, victim, terms, defences)


def spell_damage(world: World, victim: Unit, parts: Iterable[Part]) -> Impact:
    defences = ((labels.WARD, world.profile(victim)[Ward]), _cover(world, victim))
    return damage(world, victim, parts, defences)


def _cover(world: World, victim: Unit) -> Part:
    return labels.COVER, sum(
        world.profile(ally)[Cover] for ally in world.beside(victim, victim.guard)
    )


def healing(world: World, patient: Unit, label: str, amount: int) -> list[Impact]:
    profile = world.profile(patient)
    healed = min(amount, profile.life - patient.life(profile))
    if healed <= 0:
        return []
    spare = ((labels.MORE_THAN_WAS_LOST, healed - amount),) if healed < amount else ()
    return [Impact("heal", patient.id, healed, ((label, amount), *spare))]


def shielding(bearer: Unit, label: str, amount: int) -> list[Impact]:
    stronger = amount > bearer.shield
    return [Impact("shield", bearer.id, amount, ((label, amount),))] if stronger else []


def poisoning(victim: Unit) -> list[Impact]:
    return [Impact("poison", victim.id, POISON_TURNS)] if victim.poison < POISON_TURNS else []


def exposing(victim: Unit) -> list[Impact]:
    return [] if victim.exposed else [Impact("expose", victim.id)]
