"""Combat: cycle an attack, discard one, or use magic."""

from dataclasses import replace

from longtable.engine import Action, Fields, Flow, Move, Pile, one, one_then, text_in, with_fields
from longtable.games.world_eater.content.abilities import Sorcery
from longtable.games.world_eater.content.cards import GUARD, AttackCard, MagicCard
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import UnitRule, past_combat
from longtable.games.world_eater.rules.combat import aiming
from longtable.games.world_eater.rules.combat.outcomes import apply_impacts
from longtable.games.world_eater.state import State

OUT_OF_SIGHT = say("No enemy is within range and in clear sight.")
_NOT_HELD = say("You can use only a card of that kind from your own hand.")


class Attack(UnitRule):
    type = "attack"
    label = say("Attack", context="verb")

    def bar(self, state: State) -> str | None:
        if _first_turn(state):
            return say("Protagonists may not attack on their first turn.")
        return past_combat(state) or self.nobody_near(state)

    def nobody_near(self, state: State) -> str | None:
        # Test the pack's cards, not the hand's. Everyone sees whether the seat is asked again, and
        # that must not reveal what it holds.
        actor = state.actor
        if not state.side_on(actor.planet, not actor.guard):
            return say("There is no enemy on this planet.")
        if any(aiming.targets(state, actor, card) for card in state.content.longest_attacks):
            return None
        return OUT_OF_SIGHT

    def why_no_target(self, state: State, card: AttackCard) -> str:
        most = aiming.range_of(state, state.actor, card)
        if most == 1:
            return say("{card} needs an adjacent enemy.", card=card.name)
        if card.obstructable:
            return say(
                "{card} needs an enemy within {most} squares and in clear sight.",
                card=card.name,
                most=most,
            )
        return say("{card} needs an enemy within {most} squares.", card=card.name, most=most)

    def choices(self, state: State) -> Fields | None:
        aims = {
            card: {"target": one(unit.id for unit in targets)}
            for card in state.hand.attacks
            if (targets := aiming.targets(state, state.actor, state.content.attacks[card]))
        }
        return {"card": one_then(aims)} if aims else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        actor, card = state.actor, state.content.attacks[move.text("card")]
        target = state.units[move.text("target")]
        planned = aiming.impacts_of(state, actor, card, target)
        flow.show(card.id)
        state = _cycle_attack(state, card.id, flow)
        if actor.fury:
            state = state.with_unit(actor, fury=0)
        lead = say("{unit} attacks with {card}", unit=state.name(actor.id), card=card.name)
        details = {"unit": actor.id, "card": card.id, "target": target.id, "planet": actor.planet}
        return apply_impacts(state, planned, flow, "attack", lead, **details)

    def why_not(self, state: State, action: Action) -> str | None:
        if (card := text_in(action, "card")) not in state.hand.attacks:
            return _NOT_HELD
        attack = state.content.attacks[card]
        return aiming.why_not_target(state, state.actor, attack, action.get("target"))

    def refusal(self, state: State, action: Action) -> str | None:
        reason = super().refusal(state, action)
        # Saying why the chosen target is out of reach helps more than saying that all of them are.
        if reason == self.nobody_near(state):
            return self.why_not(state, action) or reason
        return reason


class Discard(UnitRule):
    type = "discard"
    label = say("Swap an attack")
    kinds = GUARD
    wrong_kind = say("Only the Guard may discard an attack.")

    def bar(self, state: State) -> str | None:
        return past_combat(state)

    def choices(self, state: State) -> Fields:
        return {"card": one(state.hand.attacks)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        text = say("{unit} discards an attack and draws another.", unit=state.name(state.actor.id))
        flow.tell("discard", text, unit=state.active)
        return _cycle_attack(state, move.text("card"), flow)

    def why_not(self, state: State, action: Action) -> str | None:
        return None if text_in(action, "card") in state.hand.attacks else _NOT_HELD


class Cast(UnitRule):
    """Any magic may be played, even with no power or nobody to aim at."""

    type = "cast"
    label = say("Cast magic")

    def bar(self, state: State) -> str | None:
        if state.actor_kind == "antagonist" and not state.profile(state.actor)[Sorcery]:
            return say("{unit} cannot cast magic.", unit=state.name(state.actor.id))
        return past_combat(state) or (None if state.hand.magic else say("You hold no magic."))

    def card_bar(self, state: State, card: MagicCard) -> str | None:
        if _first_turn(state) and card.damaging:
            return say("Protagonists may not cast damaging magic on their first turn.")
        return None

    def choices(self, state: State) -> Fields | None:
        aims: dict[str, Fields] = {}
        for held in state.hand.magic:
            card = state.content.magic[held]
            if not self.card_bar(state, card):
                targets = aiming.targets(state, state.actor, card)
                aims[held] = {"target": one(unit.id for unit in targets)} if targets else {}
        return {"card": one_then(aims)} if aims else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        actor, card = state.actor, state.content.magic[move.text("card")]
        aimed_at, power = move.fields.get("target"), aiming.power(state, actor, card)
        target = next((u for u in aiming.targets(state, actor, card) if u.id == aimed_at), None)
        planned = aiming.impacts_of(state, actor, card, target) if target else []
        flow.show(card.id)
        hand, deck = _put_back(state.hand.magic, state.magic_deck, card.id, not actor.guard, flow)
        hands = with_fields(state.hands, move.seat, magic=hand)
        units = with_fields(state.units, actor.id, ether=0)
        state = replace(state, hands=hands, units=units, magic_deck=deck, stage="open")
        lead = say(
            "{unit} casts {card} at power {power}",
            unit=state.name(actor.id),
            card=card.name,
            power=power,
        )
        details = {"unit": actor.id, "card": card.id, "target": aimed_at, "planet": actor.planet}
        return apply_impacts(state, planned, flow, "cast", lead, power=power, **details)

    def why_not(self, state: State, action: Action) -> str | None:
        if (held := text_in(action, "card")) not in state.hand.magic:
            return _NOT_HELD
        card = state.content.magic[held]
        return self.card_bar(state, card) or aiming.why_not_target(
            state, state.actor, card, action.get("target")
        )


def _first_turn(state: State) -> bool:
    return state.round == 1 and state.actor_kind == "protagonist"


def _cycle_attack(state: State, card: str, flow: Flow) -> State:
    """Replace the card with another from the deck, which ends the unit's combat."""
    hand, deck = _put_back(state.hand.attacks, state.attack_deck, card, True, flow)
    hands = with_fields(state.hands, state.controller, attacks=hand)
    return replace(state, hands=hands, attack_deck=deck, stage="open")


def _put_back(hand: Pile, deck: Pile, card: str, redraw: bool, flow: Flow) -> tuple[Pile, Pile]:
    """The new hand and deck. The card is shuffled in first, so the deck is never empty to draw."""
    drawn, deck = deck.with_shuffled_in([card], flow.chance).take(1 if redraw else 0)
    return hand.without(card).plus(*drawn), deck
