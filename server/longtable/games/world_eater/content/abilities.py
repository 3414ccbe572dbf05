"""Permanent abilities of units and artifacts. A unit's abilities of the same kind add up."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PositiveInt

from longtable.engine import BY_VERB, Effect, joined
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.content.terrain import Terrain

_NO_PENALTY: dict[Terrain, str] = {
    "omni": say("On omni planets: no penalty."),
    "desert": say("On desert planets: no penalty."),
    "gas": say("On gas planets: no penalty."),
    "glacier": say("On glacier planets: no penalty."),
    "magma": say("On magma planets: no penalty."),
    "manmade": say("On manmade planets: no penalty."),
    "ocean": say("On ocean planets: no penalty."),
    "overgrown": say("On overgrown planets: no penalty."),
}


@dataclass(frozen=True, kw_only=True)
class Ability(Effect):
    amount: PositiveInt = 1
    terrain: Terrain | None = None
    """If set, the ability works only on this terrain, and frees its unit from the penalty there."""
    per_artifact: bool = False
    """Whether the amount counts once for each artifact that the unit's side holds."""

    @abstractmethod
    def clause(self) -> str:
        """What the ability does, as a sentence without its full stop."""

    @property
    def text(self) -> str:
        clause = self.clause()
        if self.per_artifact:
            clause = say("{ability} for each artifact that its side holds", ability=clause)
        if self.terrain is None:
            return say("{sentence}.", sentence=clause)
        return joined([_NO_PENALTY[self.terrain], say("{ability} there.", ability=clause)])


@dataclass(frozen=True, kw_only=True)
class Might(Ability):
    do: Literal["might"]

    def clause(self) -> str:
        return say("+{amount} attack", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Vigour(Ability):
    do: Literal["vigour"]

    def clause(self) -> str:
        return say("+{amount} life", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Stride(Ability):
    do: Literal["stride"]

    def clause(self) -> str:
        return say("+{amount} movement", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Longshot(Ability):
    do: Literal["longshot"]

    def clause(self) -> str:
        return say("+{amount} range on attacks", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Armour(Ability):
    do: Literal["armour"]

    def clause(self) -> str:
        return say("Takes {amount} less from attacks", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Ward(Ability):
    do: Literal["ward"]

    def clause(self) -> str:
        return say("Takes {amount} less from spells", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Cover(Ability):
    do: Literal["cover"]

    def clause(self) -> str:
        return say("Adjacent allies take {amount} less from attacks and spells", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Thorns(Ability):
    do: Literal["thorns"]

    def clause(self) -> str:
        return say("Deals {amount} to an adjacent attacker", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Flank(Ability):
    do: Literal["flank"]

    def clause(self) -> str:
        return say(
            "Attacks do {amount} more if another ally is next to the target", amount=self.amount
        )


@dataclass(frozen=True, kw_only=True)
class Prey(Ability):
    do: Literal["prey"]

    def clause(self) -> str:
        return say("Attacks do {amount} more to a poisoned or snared target", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Venom(Ability):
    do: Literal["venom"]

    def clause(self) -> str:
        return say("Attacks poison the target")


@dataclass(frozen=True, kw_only=True)
class Hex(Ability):
    do: Literal["hex"]

    def clause(self) -> str:
        return say("Attacks expose the target")


@dataclass(frozen=True, kw_only=True)
class Leech(Ability):
    do: Literal["leech"]

    def clause(self) -> str:
        return say("Heals {amount} after attacking", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Regenerate(Ability):
    do: Literal["regenerate"]

    def clause(self) -> str:
        return say("Heals {amount} as its turn starts", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Circle(Ability):
    do: Literal["circle"]

    def clause(self) -> str:
        return say("Gains a shield of {amount} on each turn of the summoning", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Mend(Ability):
    do: Literal["mend"]

    def clause(self) -> str:
        return say("Adjacent allies heal {amount} as its turn starts", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Focus(Ability):
    do: Literal["focus"]

    def clause(self) -> str:
        return say("Spells do {amount} more damage", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Channel(Ability):
    do: Literal["channel"]

    def clause(self) -> str:
        return say("Makes {amount} more ether a turn", amount=self.amount)


@dataclass(frozen=True, kw_only=True)
class Sorcery(Ability):
    do: Literal["sorcery"]

    def clause(self) -> str:
        return say("May cycle the mastermind’s magic instead of attacking")


AnyAbility = Annotated[
    Might
    | Vigour
    | Stride
    | Longshot
    | Armour
    | Ward
    | Cover
    | Thorns
    | Flank
    | Prey
    | Venom
    | Hex
    | Leech
    | Regenerate
    | Circle
    | Mend
    | Focus
    | Channel
    | Sorcery,
    BY_VERB,
]
