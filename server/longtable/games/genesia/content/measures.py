"""What cards and objectives count, where they count it, and the words for both."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from pydantic import PositiveInt

from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say

Zone = Literal["anywhere", "home", "centre", "abroad", "ports", "heights", "frontier"]
Thing = Literal[
    "regions", "cities", "clans", "armies", "continents", "coins", "inventions", "conquests"
]

HEIGHTS = 10
ARMY = 3


def within(zone: Zone, things: str) -> str:
    """A noun narrowed to a zone, such as “2 cities in the centre”."""
    match zone:
        case "anywhere":
            return things
        case "home":
            return say("{things} on your continent", things=things)
        case "centre":
            return say("{things} in the centre", things=things)
        case "abroad":
            return say("{things} on another people’s continent", things=things)
        case "ports":
            return say("{things} with a port", things=things)
        case "heights":
            return say("{things} worth {value} or more", things=things, value=HEIGHTS)
        case "frontier":
            return say("{things} next to a rival", things=things)


def own_region(zone: Zone) -> str:
    return within(zone, say("a region you occupy"))


def _every(thing: Thing, count: int) -> str:
    match thing:
        case "regions":
            return say(
                "every {count, plural, one {region} other {# regions}} you occupy", count=count
            )
        case "cities":
            return say("every {count, plural, one {city} other {# cities}} you have", count=count)
        case "clans":
            return say("every {count, plural, one {clan} other {# clans}} you have", count=count)
        case "armies":
            return say(
                "every {count, plural, one {stack} other {# stacks}} of {size} or more clans you"
                " have",
                count=count,
                size=ARMY,
            )
        case "continents":
            return say(
                "every {count, plural, one {continent} other {# continents}} where you occupy a"
                " region",
                count=count,
            )
        case "coins":
            return say("every {count, plural, one {coin} other {# coins}} you hold", count=count)
        case "inventions":
            return say(
                "every {count, plural, one {invention} other {# inventions}} you have played",
                count=count,
            )
        case "conquests":
            return say(
                "every {count, plural, one {conquest} other {# conquests}} you have made",
                count=count,
            )


def _so_many(thing: Thing, count: int) -> str:
    match thing:
        case "regions":
            return say("{count, plural, one {# region} other {# regions}}", count=count)
        case "cities":
            return amounts.cities(count)
        case "clans":
            return amounts.clans(count)
        case "armies":
            return say(
                "{count, plural, one {# stack} other {# stacks}} of {size} or more clans",
                count=count,
                size=ARMY,
            )
        case "continents":
            return say("{count, plural, one {# continent} other {# continents}}", count=count)
        case "coins":
            return amounts.coins(count)
        case "inventions":
            return say("{count, plural, one {# invention} other {# inventions}}", count=count)
        case "conquests":
            return say("{count, plural, one {# conquest} other {# conquests}}", count=count)


_LABELS: dict[Thing, str] = {
    "regions": say("Regions"),
    "cities": say("Cities"),
    "clans": say("Clans"),
    "armies": say("Stacks of {size} or more clans", size=ARMY),
    "continents": say("Continents"),
    "coins": say("Coins"),
    "inventions": say("Inventions"),
    "conquests": say("Conquests"),
}


@dataclass(frozen=True, slots=True)
class Measure:
    """A number of things in a zone, such as “2 cities in the centre”. `every` is the number.

    It is either the unit for which a card gives its reward, or the goal of an objective.
    """

    count: Thing
    zone: Zone = "anywhere"
    every: PositiveInt = 1

    @property
    def text(self) -> str:
        return within(self.zone, _every(self.count, self.every))

    @property
    def goal_text(self) -> str:
        return within(self.zone, _so_many(self.count, self.every))

    @property
    def label(self) -> str:
        return within(self.zone, _LABELS[self.count])


@dataclass(frozen=True, kw_only=True)
class Scaled:
    """An amount that is flat, or given once for each of something, up to a limit."""

    per: Measure | None = None
    most: PositiveInt | None = None

    def scaled(self, amount: str, unit: Callable[[int], str]) -> str:
        """As in “2 coins for every city you have, up to 8 coins”."""
        if self.per:
            amount = say("{amount} for {every_thing}", amount=amount, every_thing=self.per.text)
        return (
            say("{amount}, up to {most}", amount=amount, most=unit(self.most))
            if self.most
            else amount
        )
