"""One-line drafting rules. Each scores a card, and its player takes the highest in the pack."""

from collections.abc import Callable

from longtable.games.genesia.content import deeds, powers
from longtable.games.genesia.content.cards import Card, CardPhase

DraftRule = Callable[[Card], int]


def _phase(phase: CardPhase) -> DraftRule:
    return lambda card: card.phase == phase


def _effect(*verbs: type) -> DraftRule:
    return lambda card: any(isinstance(effect, verbs) for effect in card.effects)


DRAFT_RULES: dict[str, DraftRule] = {
    "inventions": lambda card: card.invention,
    "no-inventions": lambda card: not card.invention,
    "growth": _phase("growth"),
    "expansion": _phase("expansion"),
    "attack": _phase("attack"),
    "end-of-age": _phase("end"),
    "points": _effect(powers.Award, powers.Prestige, powers.Glory),
    "coins": _effect(deeds.Gain, deeds.Levy, powers.Income),
    "clans": _effect(deeds.Births, deeds.Spread, deeds.Muster, deeds.Settle, deeds.Convert),
    "dearest": lambda card: card.cost,
}
