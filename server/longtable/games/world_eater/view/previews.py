"""For each card in a hand: its targets, what it would do to each, or why it cannot be used."""

from dataclasses import replace
from typing import NotRequired

from typing_extensions import TypedDict

from longtable.engine import ELSEWHERE, Reasons
from longtable.games.world_eater.content.cards import AttackCard, MagicCard, Nature
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.fighting import Attack, Cast
from longtable.games.world_eater.rules.combat import aiming
from longtable.games.world_eater.rules.combat.reports import ImpactView, impact_views
from longtable.games.world_eater.rules.turn_prompt import bars
from longtable.games.world_eater.state import State
from longtable.games.world_eater.view.faces import attack_text

_NATURES: dict[Nature, str] = {"light": say("Light"), "dark": say("Dark"), "mental": say("Mental")}


class TargetView(TypedDict):
    target: str
    impacts: list[ImpactView]
    """Empty if the card would do nothing to this target."""


class CardView(TypedDict):
    card: str
    why_not: str | None
    """Why the card cannot be used now. None exactly when an `attack` or `cast` offer lists it."""
    range: int | None
    """Includes the active unit's abilities. None for the whole planet, or on another's turn."""
    text: NotRequired[str]
    """The card's text as it reads for the active unit, if its range is not the printed one."""
    power: int | None
    """The power that a spell would be cast at now."""
    futile: str | None
    """For a spell that may be cast but would do nothing: the reason."""
    targets: list[TargetView]
    """A spell that has no targets is cast without a `target`."""


class ExplainedCard(CardView):
    misses: dict[str, str]
    """For a card that can be used: why a unit is no target, with `*` for all the others."""


def waiting(card: str) -> ExplainedCard:
    return {
        "card": card,
        "why_not": say("You can use cards only on one of your units’ turns."),
        "range": None,
        "power": None,
        "futile": None,
        "targets": [],
        "misses": {},
    }


def previews(state: State) -> list[CardView]:
    """A preview of each card in the active seat's hand, which its view and its details share."""
    return state.memo.keep("previews", state.token, lambda: _previews(state))


def _previews(state: State) -> list[CardView]:
    barred = bars(state)
    content, no_attack, no_magic = state.content, barred.get(Attack.type), barred.get(Cast.type)
    attacks = (content.attacks[card] for card in state.hand.attacks)
    spells = (content.magic[card] for card in state.hand.magic)
    return [
        *(_preview(state, card, no_attack) for card in attacks),
        *(_preview(state, card, no_magic or Cast().card_bar(state, card)) for card in spells),
    ]


def _preview(state: State, card: aiming.Playable, why_not: str | None) -> CardView:
    actor = state.actor
    reached = [] if why_not else aiming.targets(state, actor, card)
    if isinstance(card, AttackCard) and not (why_not or reached):
        why_not = Attack().why_no_target(state, card)
    targets: list[TargetView] = [
        {"target": unit.id, "impacts": impact_views(aiming.impacts_of(state, actor, card, unit))}
        for unit in reached
    ]
    spell = card if isinstance(card, MagicCard) and not why_not else None
    reach = aiming.range_of(state, actor, card)
    view: CardView = {
        "card": card.id,
        "why_not": why_not,
        "range": reach,
        "power": aiming.power(state, actor, spell) if spell else None,
        "futile": _why_futile(state, spell, targets) if spell else None,
        "targets": targets,
    }
    if isinstance(card, AttackCard) and reach and reach != card.range:
        view["text"] = attack_text(replace(card, range=reach))
    return view


def explained(state: State, preview: CardView) -> ExplainedCard:
    return {**preview, "misses": {} if preview["why_not"] else _misses(state, preview)}


def _misses(state: State, preview: CardView) -> Reasons:
    card = state.content.attacks.get(preview["card"]) or state.content.magic[preview["card"]]
    actor, hit = state.actor, {target["target"] for target in preview["targets"]}
    missed = (unit for unit in aiming.candidates(state, actor, card) if unit.id not in hit)
    reasons = {unit.id: aiming.why_missed(state, actor, card, unit) for unit in missed}
    return {ELSEWHERE: aiming.aiming_rule(card), **reasons}


def _why_futile(state: State, card: MagicCard, targets: list[TargetView]) -> str | None:
    if any(target["impacts"] for target in targets):
        return None
    caster = state.content.units[state.actor.id]
    if caster.nature != card.nature:
        return say(
            "{unit} is {unit_nature}, and {card} is {card_nature}, so it would do nothing.",
            unit=caster.name,
            unit_nature=_NATURES[caster.nature],
            card=card.name,
            card_nature=_NATURES[card.nature],
        )
    power = aiming.power(state, state.actor, card)
    if power < (needed := min(max(1, effect.needs) for effect in card.effects)):
        return say(
            "{card} needs power {needed}, and {unit} would cast it at {power}.",
            card=card.name,
            needed=needed,
            unit=caster.name,
            power=power,
        )
    if not targets:
        return say("{card} has nobody to aim at, so it would do nothing.", card=card.name)
    return say("{card} would change nothing for anyone in reach.", card=card.name)
