"""The effects that attack and magic cards can list, with the card text of each."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import NonNegativeInt

from longtable.engine import BY_VERB, Effect, joined, uncapitalised
from longtable.games.world_eater.content.phrasebook import say


@dataclass(frozen=True, kw_only=True)
class CardEffect(Effect):
    needs: NonNegativeInt = 0
    """The least power at which a spell's effect works."""
    damaging: ClassVar[bool] = False

    @abstractmethod
    def sentence(self) -> str:
        """What the effect does when it works."""

    @property
    def text(self) -> str:
        if not self.needs:
            return self.sentence()
        effect = uncapitalised(self.sentence())
        return say("Power {needs}+: {effect}", needs=self.needs, effect=effect)


@dataclass(frozen=True, kw_only=True)
class Measured(CardEffect):
    """An effect with an amount, which a spell may multiply by its power."""

    amount: NonNegativeInt
    scales: bool = False

    @property
    def measure(self) -> str | int:
        return say("{amount} × power", amount=self.amount) if self.scales else self.amount


@dataclass(frozen=True, kw_only=True)
class Strike(Measured):
    """Deals the unit's attack plus the card's amount, adjusted by abilities and terrain."""

    do: Literal["strike"]
    piercing: bool = False
    finishing: NonNegativeInt = 0
    damaging = True

    def sentence(self) -> str:
        finishing = say("{amount} more at half life or less.", amount=self.finishing)
        return joined([self._blow(), finishing]) if self.finishing else self._blow()

    def _blow(self) -> str:
        if not self.amount:
            piercing = say("Deal your attack, ignoring armour and cover.")
            return piercing if self.piercing else say("Deal your attack.")
        if self.piercing:
            return say(
                "Deal your attack + {amount}, ignoring armour and cover.", amount=self.amount
            )
        return say("Deal your attack + {amount}.", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Harm(Measured):
    do: Literal["harm"]
    damaging = True

    def sentence(self) -> str:
        return say("Deal {amount}.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Splash(Measured):
    do: Literal["splash"]
    damaging = True

    def sentence(self) -> str:
        return say("Deal {amount} to each enemy next to the target.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Heal(Measured):
    do: Literal["heal"]

    def sentence(self) -> str:
        return say("Heal {amount}.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Renew(Measured):
    do: Literal["renew"]

    def sentence(self) -> str:
        return say("Every ally on this planet heals {amount}.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Drain(Measured):
    do: Literal["drain"]

    def sentence(self) -> str:
        return say("You heal {amount}.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Shield(Measured):
    do: Literal["shield"]

    def sentence(self) -> str:
        return say("Give a shield of {amount}.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Brace(Measured):
    do: Literal["brace"]

    def sentence(self) -> str:
        return say("You gain a shield of {amount}.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Enrage(Measured):
    do: Literal["enrage"]

    def sentence(self) -> str:
        return say("Its next attack does {amount} more.", amount=self.measure)


@dataclass(frozen=True, kw_only=True)
class Poison(CardEffect):
    do: Literal["poison"]
    damaging = True

    def sentence(self) -> str:
        return say("Poison the target.")


@dataclass(frozen=True, kw_only=True)
class Snare(CardEffect):
    do: Literal["snare"]

    def sentence(self) -> str:
        return say("Snare the target.")


@dataclass(frozen=True, kw_only=True)
class Expose(CardEffect):
    do: Literal["expose"]

    def sentence(self) -> str:
        return say("Expose the target.")


@dataclass(frozen=True, kw_only=True)
class Cleanse(CardEffect):
    do: Literal["cleanse"]

    def sentence(self) -> str:
        return say("End its poison, snare and exposure.")


@dataclass(frozen=True, kw_only=True)
class Sap(CardEffect):
    do: Literal["sap"]

    def sentence(self) -> str:
        return say("The target loses all its ether.")


@dataclass(frozen=True, kw_only=True)
class Push(CardEffect):
    do: Literal["push"]

    def sentence(self) -> str:
        return say("Push the target back a square, if it is free.")


@dataclass(frozen=True, kw_only=True)
class Resurrect(CardEffect):
    do: Literal["resurrect"]

    def sentence(self) -> str:
        return say("Return it nearest you, with half its life.")


_Shared = Splash | Drain | Brace | Poison | Snare | Expose | Sap | Push
AttackEffect = Annotated[Strike | _Shared, BY_VERB]
MagicEffect = Annotated[
    Harm | Heal | Renew | Shield | Enrage | Cleanse | Resurrect | _Shared, BY_VERB
]
