"""What each effect on a card would do in a given position, as a list of impacts."""

from typing import NamedTuple

from longtable.games.world_eater.content.abilities import Flank, Focus, Prey
from longtable.games.world_eater.content.effects import AttackEffect, MagicEffect, Measured, Strike
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.combat import impacts, labels
from longtable.games.world_eater.rules.combat.impacts import Impact, Part
from longtable.games.world_eater.state.world import Unit, World


class Use(NamedTuple):
    """One card, used by one unit on one target."""

    world: World
    actor: Unit
    card_name: str
    target: Unit
    power: int | None
    """The spell's power, or None if the card is an attack."""


def impacts_of_effect(effect: AttackEffect | MagicEffect, use: Use) -> list[Impact]:
    world, actor, target = use.world, use.actor, use.target
    match effect.do:
        case "strike":
            return [_strike(effect, use)]
        case "harm":
            return [_hit(effect, use, target)]
        case "splash":
            return [_hit(effect, use, unit) for unit in world.beside(target, not actor.guard)]
        case "heal":
            return impacts.healing(world, target, *_part(effect, use))
        case "renew":
            allies, part = world.side_on(actor.planet, actor.guard), _part(effect, use)
            return [heal for ally in allies for heal in impacts.healing(world, ally, *part)]
        case "drain":
            return impacts.healing(world, actor, *_part(effect, use))
        case "shield":
            return impacts.shielding(target, *_part(effect, use))
        case "brace":
            return impacts.shielding(actor, *_part(effect, use))
        case "enrage":
            part = _part(effect, use)
            return [Impact("fury", target.id, part[1], (part,))] if part[1] > target.fury else []
        case "poison":
            return impacts.poisoning(target)
        case "snare":
            return [] if target.snared else [Impact("snare", target.id)]
        case "expose":
            return impacts.exposing(target)
        case "cleanse":
            afflicted = target.poison or target.snared or target.exposed
            return [Impact("cleanse", target.id)] if afflicted else []
        case "sap":
            return [Impact("sap", target.id, target.ether)] if target.ether else []
        case "push":
            return _push(use)
        case "resurrect":
            return [_resurrection(use)]


def _part(effect: Measured, use: Use) -> Part:
    """The effect's amount, scaled by the spell's power if it scales, with a label for players."""
    if effect.scales and use.power:
        label = say(
            "{card}, {amount} × {power}", card=use.card_name, amount=effect.amount, power=use.power
        )
        return label, effect.amount * use.power
    return use.card_name, effect.amount


def _hit(effect: Measured, use: Use, victim: Unit) -> Impact:
    if use.power is None:
        return impacts.attack_damage(use.world, victim, [_part(effect, use)])
    focus = (labels.FOCUS, use.world.profile(use.actor)[Focus])
    return impacts.spell_damage(use.world, victim, [_part(effect, use), focus])


def _strike(effect: Strike, use: Use) -> Impact:
    world, actor, target = use.world, use.actor, use.target
    profile = world.profile(actor)
    parts = [(labels.ATTACK, profile.attack), _part(effect, use), (labels.FURY, actor.fury)]
    if effect.finishing and 2 * world.life(target) <= world.profile(target).life:
        parts.append((labels.FINISHING_BLOW, effect.finishing))
    if profile[Flank] and any(u.id != actor.id for u in world.beside(target, actor.guard)):
        parts.append((labels.FLANKING, profile[Flank]))
    if target.poison or target.snared:
        parts.append((labels.EASY_PREY, profile[Prey]))
    return impacts.attack_damage(world, target, parts, piercing=effect.piercing)


def _push(use: Use) -> list[Impact]:
    world, target = use.world, use.target
    square = world.grid(target.planet).beyond(use.actor.square, target.square)
    if square is None or square in world.occupied(target.planet):
        return []
    return [Impact("push", target.id, square=square)]


def _resurrection(use: Use) -> Impact:
    world, actor = use.world, use.actor
    square = world.grid(actor.planet).nearest_free([actor.square], world.occupied(actor.planet))
    return Impact("resurrect", use.target.id, world.profile(use.target).life // 2, square=square)
