"""The game's terms, and which of them a card uses."""

from collections.abc import Iterator
from typing import NamedTuple

from longtable.games.genesia.content import deeds, powers
from longtable.games.genesia.content.cards import Card, Verb
from longtable.games.genesia.content.measures import Measure, Scaled
from longtable.games.genesia.content.phrasebook import say


class Term(NamedTuple):
    name: str
    meaning: str


TERMS = {
    "centre": Term(
        say("centre"), say("Genesia and the isles around it. They are nobody’s continent.")
    ),
    "city": Term(
        say("city"),
        say("Holds its region even with no clans. From the second age you can recruit there."),
    ),
    "clan": Term(
        say("clan"), say("One of your 30 pieces. Two in a region found a city when the age ends.")
    ),
    "conquest": Term(
        say("conquest"),
        say("An attack that leaves the defender with neither clans nor a city in the region."),
    ),
    "homeland": Term(
        say("homeland"),
        say("Anyone may stop here. It has no toll or city, and cannot be attacked."),
    ),
    "invention": Term(
        say("invention"),
        say("A card that scores as every age ends. Its powers last for the rest of the game."),
    ),
    "occupy": Term(
        say("occupy"),
        say("To have clans or a city in a region. A homeland counts only for its owner."),
    ),
    "port": Term(say("port"), say("Every region at the end of a sea route has one.")),
    "progress": Term(
        say("progress"),
        say("Points from cards and inventions. Whoever has most goes first in the next age."),
    ),
    "sea route": Term(
        say("sea route"), say("A dotted line. The regions at its ends are next to each other.")
    ),
    "toll": Term(
        say("toll"), say("1 more coin, paid to whoever occupies a region that you cross.")
    ),
}

# The terms that each verb, zone, counted thing and free way brings to a card's text.
_BY_VERB = {
    "ambush": ["clan"],
    "armour": ["clan"],
    "births": ["clan", "homeland"],
    "build": ["city", "occupy"],
    "cheap_recruits": ["clan"],
    "convert": ["city", "clan"],
    "convoy": ["clan", "toll"],
    "ferocity": ["clan"],
    "founders": ["city", "clan"],
    "glory": ["conquest", "progress"],
    "invent": ["invention", "progress"],
    "muster": ["clan", "occupy"],
    "outposts": ["occupy"],
    "plunder": ["conquest"],
    "prestige": ["occupy"],
    "raze": ["city", "clan"],
    "safe_conduct": ["toll"],
    "score": ["progress"],
    "settle": ["clan"],
    "siegecraft": ["city", "clan"],
    "spread": ["clan"],
    "strike": ["clan"],
    "tollgates": ["toll"],
    "walls": ["city", "clan"],
}
_BY_ZONE = {"centre": ["centre"], "ports": ["port"]}
_BY_THING = {
    "armies": ["clan"],
    "cities": ["city"],
    "clans": ["clan"],
    "conquests": ["conquest"],
    "continents": ["occupy"],
    "inventions": ["invention"],
    "regions": ["occupy"],
}
_BY_WAY = {"sea": ["sea route", "toll"], "home": ["toll"], "cities": ["city"]}


def terms_on(card: Card) -> list[str]:
    used = {term for effect in card.effects for term in _terms_of(effect)}
    return [id for id in TERMS if id in used]


def _terms_of(effect: Verb) -> Iterator[str]:
    yield from _BY_VERB.get(effect.do, ())
    yield from _BY_ZONE.get(getattr(effect, "zone", ""), ())
    match effect:
        case Scaled(per=Measure(count=thing, zone=zone)):
            yield from (*_BY_THING.get(thing, ()), *_BY_ZONE.get(zone, ()))
        case deeds.Spread(among=thing):
            yield from _BY_THING[thing]
        case powers.FreePassage(way=way):
            yield from _BY_WAY[way]
