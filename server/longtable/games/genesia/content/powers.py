"""Card effects that last. The rules of each phase look up the powers that change them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import PositiveInt

from longtable.engine import Effect
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.measures import Scaled, Zone, within
from longtable.games.genesia.content.phrasebook import say

Moment = Literal["income", "growth", "expansion", "attack", "end", "final"]


class Power(Effect):
    applies: ClassVar[tuple[Moment, ...]]


@dataclass(frozen=True)
class Award(Power, Scaled):
    """Progress points, counted when an age ends."""

    applies = ("end",)
    points: PositiveInt

    @property
    def amount_text(self) -> str:
        return self.scaled(amounts.progress(self.points), amounts.points)


@dataclass(frozen=True)
class Score(Award):
    do: Literal["score"]

    @property
    def text(self) -> str:
        return say("Score {points}.", points=self.amount_text)


@dataclass(frozen=True)
class Invent(Award):
    do: Literal["invent"]

    @property
    def text(self) -> str:
        return say("Invention: as each age ends, score {points}.", points=self.amount_text)


@dataclass(frozen=True)
class Prestige(Power):
    applies = ("final",)
    do: Literal["prestige"]
    points: PositiveInt
    zone: Zone

    @property
    def text(self) -> str:
        regions = within(self.zone, say("each region you occupy"))
        return say(
            "In the final score, {each_region} is worth {points} more.",
            each_region=regions,
            points=self.points,
        )


@dataclass(frozen=True)
class Income(Power, Scaled):
    applies = ("income",)
    do: Literal["income"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        coins = self.scaled(amounts.coins(self.coins), amounts.coins)
        return say("As each later age begins, gain {coins}.", coins=coins)


@dataclass(frozen=True)
class Thrift(Power):
    applies = ("growth", "expansion", "attack", "end")
    do: Literal["thrift"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return say(
            "Each card you discard earns {count, plural, one {# more coin} other {# more coins}}.",
            count=self.coins,
        )


@dataclass(frozen=True)
class CheapRecruits(Power):
    applies = ("growth", "expansion")
    do: Literal["cheap_recruits"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return say(
            "{the_clans} cost 1 coin each.", the_clans=within(self.zone, say("Clans you recruit"))
        )


@dataclass(frozen=True)
class Outposts(Power):
    applies = ("growth", "expansion")
    do: Literal["outposts"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return say(
            "You may recruit in {any_region}.",
            any_region=within(self.zone, say("any region you occupy")),
        )


@dataclass(frozen=True)
class FreePassage(Power):
    applies = ("expansion",)
    do: Literal["free_passage"]
    way: Literal["sea", "home", "cities"]

    @property
    def text(self) -> str:
        return {
            "sea": say("Crossing a sea route costs you nothing but tolls."),
            "home": say("Entering a region on your continent costs you nothing but tolls."),
            "cities": say("Entering a region with your city costs you nothing."),
        }[self.way]


@dataclass(frozen=True)
class Convoy(Power):
    applies = ("expansion",)
    do: Literal["convoy"]

    @property
    def text(self) -> str:
        return say("Clans that move together pay as one clan, tolls included.")


@dataclass(frozen=True)
class SafeConduct(Power):
    applies = ("expansion",)
    do: Literal["safe_conduct"]

    @property
    def text(self) -> str:
        return say("You pay no tolls.")


@dataclass(frozen=True)
class Tollgates(Power):
    applies = ("expansion",)
    do: Literal["tollgates"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return say("Each toll paid to you is {coins} higher.", coins=amounts.coins(self.coins))


@dataclass(frozen=True)
class Ferocity(Power):
    applies = ("attack",)
    do: Literal["ferocity"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return say(
            "When you attack, the defender loses {more_clans}.",
            more_clans=amounts.more_clans(self.clans),
        )


@dataclass(frozen=True)
class Armour(Power):
    applies = ("attack",)
    do: Literal["armour"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return say(
            "When you attack, you lose {clans} fewer, but at least 1.",
            clans=amounts.clans(self.clans),
        )


@dataclass(frozen=True)
class Siegecraft(Power):
    applies = ("attack",)
    do: Literal["siegecraft"]

    @property
    def text(self) -> str:
        return say("Taking a city costs you no clan.")


@dataclass(frozen=True)
class Plunder(Power):
    applies = ("attack",)
    do: Literal["plunder"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return say("Gain {coins} whenever you make a conquest.", coins=amounts.coins(self.coins))


@dataclass(frozen=True)
class Glory(Power):
    applies = ("attack",)
    do: Literal["glory"]
    points: PositiveInt

    @property
    def text(self) -> str:
        return say(
            "Score {points} whenever you make a conquest.", points=amounts.progress(self.points)
        )


@dataclass(frozen=True)
class Walls(Power):
    applies = ("attack",)
    do: Literal["walls"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return say(
            "A rival needs {more_clans} than usual to attack your cities.",
            more_clans=amounts.more_clans(self.clans),
        )


@dataclass(frozen=True)
class Ambush(Power):
    applies = ("attack",)
    do: Literal["ambush"]
    clans: PositiveInt
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return say(
            "Whoever attacks {a_region} loses {more_clans}.",
            a_region=within(self.zone, say("a region of yours")),
            more_clans=amounts.more_clans(self.clans),
        )


@dataclass(frozen=True)
class Founders(Power):
    applies = ("end",)
    do: Literal["founders"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return say("One clan is enough to found {a_city}.", a_city=within(self.zone, say("a city")))
