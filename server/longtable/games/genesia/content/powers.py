"""Card effects that last. The rules of each phase look up the powers that change them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import PositiveInt

from longtable.engine import Effect, counted
from longtable.games.genesia.content.measures import WHERE, Scaled, Zone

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
        return counted(self.points, "progress point") + self.scale_text("point")


@dataclass(frozen=True)
class Score(Award):
    do: Literal["score"]

    @property
    def text(self) -> str:
        return f"Score {self.amount_text}."


@dataclass(frozen=True)
class Invent(Award):
    do: Literal["invent"]

    @property
    def text(self) -> str:
        return f"Invention: as each age ends, score {self.amount_text}."


@dataclass(frozen=True)
class Prestige(Power):
    applies = ("final",)
    do: Literal["prestige"]
    points: PositiveInt
    zone: Zone

    @property
    def text(self) -> str:
        where = WHERE[self.zone]
        return f"In the final score, each region you occupy{where} is worth {self.points} more."


@dataclass(frozen=True)
class Income(Power, Scaled):
    applies = ("income",)
    do: Literal["income"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        coins = counted(self.coins, "coin") + self.scale_text("coin")
        return f"As each later age begins, gain {coins}."


@dataclass(frozen=True)
class Thrift(Power):
    applies = ("growth", "expansion", "attack", "end")
    do: Literal["thrift"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return f"Each card you discard earns {counted(self.coins, 'more coin')}."


@dataclass(frozen=True)
class CheapRecruits(Power):
    applies = ("growth", "expansion")
    do: Literal["cheap_recruits"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return f"Clans you recruit{WHERE[self.zone]} cost 1 coin each."


@dataclass(frozen=True)
class Outposts(Power):
    applies = ("growth", "expansion")
    do: Literal["outposts"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return f"You may recruit in any region you occupy{WHERE[self.zone]}."


@dataclass(frozen=True)
class FreePassage(Power):
    applies = ("expansion",)
    do: Literal["free_passage"]
    way: Literal["sea", "home", "cities"]

    @property
    def text(self) -> str:
        return {
            "sea": "Crossing a sea route costs you nothing but tolls.",
            "home": "Entering a region on your continent costs you nothing but tolls.",
            "cities": "Entering a region with your city costs you nothing.",
        }[self.way]


@dataclass(frozen=True)
class Convoy(Power):
    applies = ("expansion",)
    do: Literal["convoy"]

    @property
    def text(self) -> str:
        return "Clans that move together pay as one clan, tolls included."


@dataclass(frozen=True)
class SafeConduct(Power):
    applies = ("expansion",)
    do: Literal["safe_conduct"]

    @property
    def text(self) -> str:
        return "You pay no tolls."


@dataclass(frozen=True)
class Tollgates(Power):
    applies = ("expansion",)
    do: Literal["tollgates"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return f"Each toll paid to you is {counted(self.coins, 'coin')} higher."


@dataclass(frozen=True)
class Ferocity(Power):
    applies = ("attack",)
    do: Literal["ferocity"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return f"When you attack, the defender loses {counted(self.clans, 'more clan')}."


@dataclass(frozen=True)
class Armour(Power):
    applies = ("attack",)
    do: Literal["armour"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return f"When you attack, you lose {counted(self.clans, 'clan')} fewer, but at least 1."


@dataclass(frozen=True)
class Siegecraft(Power):
    applies = ("attack",)
    do: Literal["siegecraft"]

    @property
    def text(self) -> str:
        return "Taking a city costs you no clan."


@dataclass(frozen=True)
class Plunder(Power):
    applies = ("attack",)
    do: Literal["plunder"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return f"Gain {counted(self.coins, 'coin')} whenever you make a conquest."


@dataclass(frozen=True)
class Glory(Power):
    applies = ("attack",)
    do: Literal["glory"]
    points: PositiveInt

    @property
    def text(self) -> str:
        return f"Score {counted(self.points, 'progress point')} whenever you make a conquest."


@dataclass(frozen=True)
class Walls(Power):
    applies = ("attack",)
    do: Literal["walls"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return f"A rival needs {counted(self.clans, 'more clan')} than usual to attack your cities."


@dataclass(frozen=True)
class Ambush(Power):
    applies = ("attack",)
    do: Literal["ambush"]
    clans: PositiveInt
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        losses = counted(self.clans, "more clan")
        return f"Whoever attacks a region of yours{WHERE[self.zone]} loses {losses}."


@dataclass(frozen=True)
class Founders(Power):
    applies = ("end",)
    do: Literal["founders"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return f"One clan is enough to found a city{WHERE[self.zone]}."
