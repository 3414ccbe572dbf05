"""Card effects that happen once, as the card is played. rules/card_effects.py applies them."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import PositiveInt

from longtable.engine import Effect
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.measures import Measure, Scaled, Zone, own_region, within
from longtable.games.genesia.content.phrasebook import say


class Deed(Effect):
    hostile: ClassVar[bool] = False
    """Whether it harms a rival, which leaves its card out of a solo game."""


class Aimed(Deed):
    """A deed done to one region, which the player chooses."""


def _rival_clans(count: int) -> str:
    return say("{count, plural, one {# rival clan} other {up to # rival clans}}", count=count)


@dataclass(frozen=True)
class Gain(Deed, Scaled):
    do: Literal["gain"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return say("Gain {coins}.", coins=self.scaled(amounts.coins(self.coins), amounts.coins))


@dataclass(frozen=True)
class Levy(Deed):
    hostile = True
    do: Literal["levy"]
    coins: PositiveInt

    @property
    def text(self) -> str:
        return say("Take up to {coins} from the richest rival.", coins=amounts.coins(self.coins))


@dataclass(frozen=True)
class Births(Deed, Scaled):
    do: Literal["births"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        clans, most = amounts.clans(self.clans), self.most and amounts.clans(self.most)
        if self.per and most:
            return say(
                "Add {clans} to your homeland for {every_thing}, up to {most}.",
                clans=clans,
                every_thing=self.per.text,
                most=most,
            )
        if self.per:
            return say(
                "Add {clans} to your homeland for {every_thing}.",
                clans=clans,
                every_thing=self.per.text,
            )
        if most:
            return say("Add {clans} to your homeland, up to {most}.", clans=clans, most=most)
        return say("Add {clans} to your homeland.", clans=clans)


@dataclass(frozen=True)
class Spread(Deed):
    do: Literal["spread"]
    among: Literal["regions", "cities"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return say("Add 1 clan to {every_place}.", every_place=Measure(self.among, self.zone).text)


@dataclass(frozen=True)
class Placement(Aimed):
    clans: PositiveInt


@dataclass(frozen=True)
class Muster(Placement):
    do: Literal["muster"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return say(
            "Add {clans} to {a_region}.",
            clans=amounts.clans(self.clans),
            a_region=own_region(self.zone),
        )


@dataclass(frozen=True)
class Settle(Placement):
    do: Literal["settle"]
    zone: Zone = "anywhere"
    worth: PositiveInt | None = None

    @property
    def text(self) -> str:
        region = (
            say("an empty region worth {value} or less", value=self.worth)
            if self.worth
            else say("an empty region")
        )
        return say(
            "Put {clans} in {a_region}.",
            clans=amounts.clans(self.clans),
            a_region=within(self.zone, region),
        )


@dataclass(frozen=True)
class Build(Aimed):
    do: Literal["build"]
    zone: Zone = "anywhere"

    @property
    def text(self) -> str:
        return say("Found a city in {a_region}.", a_region=own_region(self.zone))


@dataclass(frozen=True)
class Strike(Aimed):
    hostile = True
    do: Literal["strike"]
    clans: PositiveInt

    @property
    def text(self) -> str:
        return say(
            "Remove {clans} from a region next to your clans.", clans=_rival_clans(self.clans)
        )


@dataclass(frozen=True)
class Raze(Aimed):
    hostile = True
    do: Literal["raze"]

    @property
    def text(self) -> str:
        return say("Remove a rival city from a region next to your clans.")


@dataclass(frozen=True)
class Convert(Placement):
    hostile = True
    do: Literal["convert"]

    @property
    def text(self) -> str:
        return say(
            "Next to your clans, choose a region with {clans} and no city."
            " Empty it, and put 1 clan of yours there.",
            clans=_rival_clans(self.clans),
        )
