"""Card effects that happen once, as the card is played. rules/card_effects.py applies them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import PositiveInt

from longtable.engine import Effect, counted
from longtable.games.genesia.content.measures import WHERE, Scaled, Zone


class Deed(Effect):
    hostile: ClassVar[bool] = False
    """Whether it harms a rival, which leaves its card out of a solo game."""


class Aimed(Deed):
    """A deed done to one region, which the player chooses."""


def _up_to(count: int, noun: str) -> str:
    return ("up to " if count > 1 else "") + counted(count, noun)


@dataclass(frozen=True)
class Gain(Deed, Scaled):
    do: Literal["gain"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return f"Gain {counted(self.coins, 'coin')}{self.scale_text('coin')}."


@dataclass(frozen=True)
class Levy(Deed):
    hostile = True
    do: Literal["levy"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return f"Take up to {counted(self.coins, 'coin')} from the richest rival."


@dataclass(frozen=True)
class Births(Deed, Scaled):
    do: Literal["births"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return f"Add {counted(self.clans, 'clan')} to your homeland{self.scale_text('clan')}."


@dataclass(frozen=True)
class Spread(Deed):
    do: Literal["spread"]
    among: Literal["regions", "cities"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        each = "region you occupy" if self.among == "regions" else "city you have"
        return f"Add 1 clan to every {each}{WHERE[self.zone]}."


@dataclass(frozen=True)
class Placement(Aimed):
    clans: PositiveInt


@dataclass(frozen=True)
class Muster(Placement):
    do: Literal["muster"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return f"Add {counted(self.clans, 'clan')} to a region you occupy{WHERE[self.zone]}."


@dataclass(frozen=True)
class Settle(Placement):
    do: Literal["settle"]
    zone: Zone = "anywhere"
    worth: PositiveInt | None = None

    @property
    def text(self) -> str:
        limit = f" worth {self.worth} or less" if self.worth else ""
        return f"Put {counted(self.clans, 'clan')} in an empty region{limit}{WHERE[self.zone]}."


@dataclass(frozen=True)
class Build(Aimed):
    do: Literal["build"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return f"Found a city in a region you occupy{WHERE[self.zone]}."


@dataclass(frozen=True)
class Strike(Aimed):
    hostile = True
    do: Literal["strike"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return f"Remove {_up_to(self.clans, 'rival clan')} from a region next to your clans."


@dataclass(frozen=True)
class Raze(Aimed):
    hostile = True
    do: Literal["raze"]

    @property
    def text(self) -> str:
        return "Remove a rival city from a region next to your clans."


@dataclass(frozen=True)
class Convert(Placement):
    hostile = True
    do: Literal["convert"]

    @property
    def text(self) -> str:
        return (
            f"Next to your clans, choose a region with {_up_to(self.clans, 'rival clan')} and no"
            " city. Empty it, and put 1 clan of yours there."
        )
