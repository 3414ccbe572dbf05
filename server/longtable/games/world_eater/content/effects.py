"""The effects that attack and magic cards can list, with the card text of each."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import NonNegativeInt

from longtable.engine import BY_VERB, Effect


@dataclass(frozen=True, kw_only=True)
class CardEffect(Effect):
    needs: NonNegativeInt = 0
    """The least power at which a spell's effect works."""
    wording: ClassVar[str]
    damaging: ClassVar[bool] = False

    @property
    def phrase(self) -> str:
        return self.wording

    @property
    def text(self) -> str:
        phrase = self.phrase
        return f"Power {self.needs}+: {phrase[0].lower()}{phrase[1:]}" if self.needs else phrase


@dataclass(frozen=True, kw_only=True)
class Measured(CardEffect):
    """An effect with an amount, which a spell may multiply by its power."""

    amount: NonNegativeInt
    scales: bool = False

    @property
    def phrase(self) -> str:
        return self.wording.format(f"{self.amount} × power" if self.scales else self.amount)


@dataclass(frozen=True, kw_only=True)
class Strike(Measured):
    """Deals the unit's attack plus the card's amount, adjusted by abilities and terrain."""

    do: Literal["strike"]
    piercing: bool = False
    finishing: NonNegativeInt = 0
    damaging = True

    @property
    def phrase(self) -> str:
        bonus = f" + {self.amount}" if self.amount else ""
        piercing = ", ignoring armour and cover" if self.piercing else ""
        finishing = f" {self.finishing} more at half life or less." if self.finishing else ""
        return f"Deal your attack{bonus}{piercing}.{finishing}"


@dataclass(frozen=True, kw_only=True)
class Harm(Measured):
    do: Literal["harm"]
    wording = "Deal {}."
    damaging = True


@dataclass(frozen=True, kw_only=True)
class Splash(Measured):
    do: Literal["splash"]
    wording = "Deal {} to each enemy next to the target."
    damaging = True


@dataclass(frozen=True, kw_only=True)
class Heal(Measured):
    do: Literal["heal"]
    wording = "Heal {}."


@dataclass(frozen=True, kw_only=True)
class Renew(Measured):
    do: Literal["renew"]
    wording = "Every ally on this planet heals {}."


@dataclass(frozen=True, kw_only=True)
class Drain(Measured):
    do: Literal["drain"]
    wording = "You heal {}."


@dataclass(frozen=True, kw_only=True)
class Shield(Measured):
    do: Literal["shield"]
    wording = "Give a shield of {}."


@dataclass(frozen=True, kw_only=True)
class Brace(Measured):
    do: Literal["brace"]
    wording = "You gain a shield of {}."


@dataclass(frozen=True, kw_only=True)
class Enrage(Measured):
    do: Literal["enrage"]
    wording = "Its next attack does {} more."


@dataclass(frozen=True, kw_only=True)
class Poison(CardEffect):
    do: Literal["poison"]
    wording = "Poison the target."
    damaging = True


@dataclass(frozen=True, kw_only=True)
class Snare(CardEffect):
    do: Literal["snare"]
    wording = "Snare the target."


@dataclass(frozen=True, kw_only=True)
class Expose(CardEffect):
    do: Literal["expose"]
    wording = "Expose the target."


@dataclass(frozen=True, kw_only=True)
class Cleanse(CardEffect):
    do: Literal["cleanse"]
    wording = "End its poison, snare and exposure."


@dataclass(frozen=True, kw_only=True)
class Sap(CardEffect):
    do: Literal["sap"]
    wording = "The target loses all its ether."


@dataclass(frozen=True, kw_only=True)
class Push(CardEffect):
    do: Literal["push"]
    wording = "Push the target back a square, if it is free."


@dataclass(frozen=True, kw_only=True)
class Resurrect(CardEffect):
    do: Literal["resurrect"]
    wording = "Return it nearest you, with half its life."


_Shared = Splash | Drain | Brace | Poison | Snare | Expose | Sap | Push
AttackEffect = Annotated[Strike | _Shared, BY_VERB]
MagicEffect = Annotated[
    Harm | Heal | Renew | Shield | Enrage | Cleanse | Resurrect | _Shared, BY_VERB
]
