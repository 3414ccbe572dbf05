"""The game's terms, and which of them explain a card."""

from longtable.games.world_eater.content.cards import (
    AttackCard,
    Card,
    MagicCard,
    Planet,
    UnitCard,
)
from longtable.games.world_eater.content.limits import (
    EXPOSED_DAMAGE,
    MOST_ETHER,
    POISON_DAMAGE,
    POISON_TURNS,
)
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.content.terrain import MANMADE_MOVEMENT

NAMES = {
    "poison": say("Poison"),
    "snared": say("Snared"),
    "exposed": say("Exposed"),
    "defences": say("Defences"),
    "shield": say("Shield"),
    "fury": say("Fury"),
    "ether": say("Ether"),
    "power": say("Power"),
    "obstructed": say("Obstructed"),
    "predator": say("Predator"),
}
MEANINGS = {
    "poison": say(
        "Takes {amount} at the end of each of its next {turns} turns.",
        amount=POISON_DAMAGE,
        turns=POISON_TURNS,
    ),
    "snared": say("Cannot move on its next turn. A snared mastermind cannot travel."),
    "exposed": say(
        "Takes {amount} more from attacks until its next turn ends.", amount=EXPOSED_DAMAGE
    ),
    "defences": say(
        "Armour, cover and wards stop at most half of a hit. A shield comes after them."
    ),
    "shield": say("Absorbs this much damage. A stronger shield replaces a weaker one."),
    "fury": say("Its next attack does this much more."),
    "ether": say("A unit makes 1 as its turn starts, and holds up to {most}.", most=MOST_ETHER),
    "power": say(
        "A spell spends all the caster’s ether. That is its power, if their natures match."
    ),
    "obstructed": say("The line between two squares’ centres crosses a wall or a unit."),
    "predator": say(
        "Predators move {count, plural, one {# square} other {# squares}} less on manmade planets.",
        count=MANMADE_MOVEMENT,
    ),
}
_CONCERNS = {
    "poison": {"poison", "venom", "prey", "cleanse", "overgrown"},
    "snared": {"snare", "prey", "cleanse"},
    "exposed": {"expose", "hex", "cleanse"},
    "defences": {"armour", "cover", "ward"},
    "shield": {"shield", "brace", "circle"},
    "ether": {"sap", "glacier"},
    "predator": {"manmade"},
}
"""The verbs of effects and abilities, and the terrains, that call for each term."""


def terms_of(card: Card) -> list[str]:
    traits: set[str] = set()
    terms: set[str] = set()
    if isinstance(card, Planet):
        traits = {card.terrain}
    elif isinstance(card, UnitCard):
        traits = {ability.do for ability in card.abilities + card.gifts}
        terms = {"ether", "predator"} if card.predator else {"ether"}
    elif isinstance(card, AttackCard | MagicCard):
        traits = {effect.do for effect in card.effects}
        terms = {"ether", "power"} if isinstance(card, MagicCard) else set()
        if card.range != 1 if card.obstructable else card.range:
            terms.add("obstructed")
    return [term for term in MEANINGS if term in terms or traits & _CONCERNS.get(term, set())]
