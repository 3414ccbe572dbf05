"""Whom a card can reach, and what it would do to them."""

from collections.abc import Container, Iterable
from dataclasses import replace

from longtable.games.world_eater.content.abilities import Hex, Leech, Longshot, Thorns, Venom
from longtable.games.world_eater.content.cards import AttackCard, MagicCard
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.content.terrain import GLACIER_ETHER
from longtable.games.world_eater.rules.combat import impacts, labels
from longtable.games.world_eater.rules.combat.effects import Use, impacts_of_effect
from longtable.games.world_eater.rules.combat.impacts import Impact
from longtable.games.world_eater.state.world import Unit, World

Playable = AttackCard | MagicCard


def range_of(world: World, actor: Unit, card: Playable) -> int | None:
    """How many squares the card reaches in `actor`'s hands, or None for the whole planet."""
    if isinstance(card, AttackCard):
        return card.range + world.profile(actor)[Longshot]
    return card.range


def candidates(world: World, actor: Unit, card: Playable) -> list[Unit]:
    """The units that the card may be aimed at, whether or not they are in range."""
    aim = "enemy" if isinstance(card, AttackCard) else card.aim
    if aim == "self":
        return [actor]
    if aim == "fallen":
        fallen = world.fallen if actor.guard else []
        return [Unit(unit, True, actor.planet, actor.square) for unit in fallen]
    return world.side_on(actor.planet, actor.guard == (aim == "ally"))


def targets(world: World, actor: Unit, card: Playable) -> list[Unit]:
    return [unit for _, unit in shots(world, actor, card, (actor.square,))]


def shots(
    world: World,
    actor: Unit,
    card: Playable,
    squares: Iterable[int],
    occupied: Container[int] | None = None,
) -> list[tuple[int, Unit]]:
    """Every pair of one of `squares` and a unit that the card could hit from there.

    Pass `occupied` without the actor's own square to ask about squares that it might walk to.
    """
    if not (aimed_at := candidates(world, actor, card)):
        return []
    grid, most = world.grid(actor.planet), range_of(world, actor, card)
    distances = grid.distances
    found = [
        (square, unit)
        for square in squares
        for unit in aimed_at
        if most is None or distances[square][unit.square] <= most
    ]
    if not (found and card.obstructable):
        return found
    occupied = world.occupied(actor.planet) if occupied is None else occupied
    return [(s, unit) for s, unit in found if not grid.obstructed(s, unit.square, occupied)]


def why_not_target(world: World, actor: Unit, card: Playable, target: object) -> str | None:
    unit = next((unit for unit in candidates(world, actor, card) if unit.id == target), None)
    if unit is None:
        return aiming_rule(card)
    return None if unit in targets(world, actor, card) else why_missed(world, actor, card, unit)


def aiming_rule(card: Playable) -> str:
    aim = "enemy" if isinstance(card, AttackCard) else card.aim
    if aim == "enemy":
        return say("{card} can be aimed only at an enemy on the same planet.", card=card.name)
    if aim == "ally":
        return say("{card} can be aimed only at an ally on the same planet.", card=card.name)
    if aim == "self":
        return say("{card} can be aimed only at its own caster.", card=card.name)
    return say("{card} can be aimed only at a dead protagonist, by the Guard.", card=card.name)


def why_missed(world: World, actor: Unit, card: Playable, unit: Unit) -> str:
    """Why the card cannot reach `unit`, which is one of its `candidates` but not a target."""
    name, most = world.name(unit.id), range_of(world, actor, card)
    distance = world.grid(actor.planet).distance(actor.square, unit.square)
    if most is not None and distance > most:
        return say(
            "{unit} is {distance} squares away, and {card} reaches "
            "{count, plural, one {# square} other {# squares}}.",
            unit=name,
            distance=distance,
            card=card.name,
            count=most,
        )
    return say("{unit} is obstructed: a wall or a unit is in the way.", unit=name)


def power(world: World, caster: Unit, card: MagicCard) -> int:
    if card.nature != world.content.units[caster.id].nature:
        return 0
    return max(0, caster.ether - GLACIER_ETHER * (world.profile(caster).penalty == "glacier"))


def impacts_of(world: World, actor: Unit, card: Playable, target: Unit) -> list[Impact]:
    """Everything that using `card` on `target` would do, in order."""
    if isinstance(card, AttackCard):
        return _in_effect(_attack(world, actor, card, target))
    if not (strength := power(world, actor, card)):
        return []
    use = Use(world, actor, card.name, target, strength)
    working = (effect for effect in card.effects if strength >= effect.needs)
    return _in_effect([impact for effect in working for impact in impacts_of_effect(effect, use)])


def _attack(world: World, actor: Unit, card: AttackCard, target: Unit) -> list[Impact]:
    """The impacts of the card and of both units' abilities. The attacker heals after any thorns."""
    profile, triggered = world.profile(actor), []
    if profile[Venom]:
        triggered += impacts.poisoning(target)
    if profile[Hex]:
        triggered += impacts.exposing(target)
    thorns = world.profile(target)[Thorns]
    if thorns and target.square in world.grid(actor.planet).neighbours[actor.square]:
        triggered.append(impacts.damage(world, actor, [(labels.THORNS, thorns)]))
        actor = replace(actor, wounds=actor.wounds + triggered[-1].amount)
    use = Use(world, actor, card.name, target, None)
    planned = [impact for effect in card.effects for impact in impacts_of_effect(effect, use)]
    if profile[Leech]:
        drained = [impact for impact in planned if impact.kind == "heal"]
        so_far = sum(impact.amount for impact in drained)
        actor = replace(actor, wounds=actor.wounds - so_far)
        for leech in impacts.healing(world, actor, labels.LEECH, profile[Leech]):
            parts = tuple(part for impact in (*drained, leech) for part in impact.parts)
            triggered.append(leech._replace(amount=so_far + leech.amount, parts=parts))
    return planned + triggered


def _in_effect(planned: list[Impact]) -> list[Impact]:
    """The impacts that take effect, with damage first.

    A unit that dies gets no other impact. Of two of one kind on one unit, the larger is kept.
    """
    if len(planned) < 2:
        return planned
    dead = [impact.unit for impact in planned if impact.lethal]
    kept: dict[tuple[str, str], Impact] = {
        (impact.kind, impact.unit): impact for impact in planned if impact.kind == "damage"
    }
    for impact in planned:
        alike = kept.get((impact.kind, impact.unit))
        if impact.unit not in dead and (alike is None or impact.amount > alike.amount):
            kept[impact.kind, impact.unit] = impact
    return list(kept.values())
