"""Permanent abilities of units and artifacts. A unit's abilities of the same kind add up."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import PositiveInt

from longtable.engine import BY_VERB, Effect
from longtable.games.world_eater.content.terrain import Terrain

_PER_ARTIFACT = "{ability} for each artifact that its side holds."


@dataclass(frozen=True, kw_only=True)
class Ability(Effect):
    amount: PositiveInt = 1
    terrain: Terrain | None = None
    """If set, the ability works only on this terrain, and frees its unit from the penalty there."""
    per_artifact: bool = False
    """Whether the amount counts once for each artifact that the unit's side holds."""
    wording: ClassVar[str]

    @property
    def text(self) -> str:
        sentence = self.wording.format(self.amount)
        if self.per_artifact:
            sentence = _PER_ARTIFACT.format(ability=sentence[:-1])
        if self.terrain is None:
            return sentence
        return f"On {self.terrain} planets: no penalty. {sentence[:-1]} there."


@dataclass(frozen=True, kw_only=True)
class Might(Ability):
    do: Literal["might"]
    wording = "+{} attack."


@dataclass(frozen=True, kw_only=True)
class Vigour(Ability):
    do: Literal["vigour"]
    wording = "+{} life."


@dataclass(frozen=True, kw_only=True)
class Stride(Ability):
    do: Literal["stride"]
    wording = "+{} movement."


@dataclass(frozen=True, kw_only=True)
class Longshot(Ability):
    do: Literal["longshot"]
    wording = "+{} range on attacks."


@dataclass(frozen=True, kw_only=True)
class Armour(Ability):
    do: Literal["armour"]
    wording = "Takes {} less from attacks."


@dataclass(frozen=True, kw_only=True)
class Ward(Ability):
    do: Literal["ward"]
    wording = "Takes {} less from spells."


@dataclass(frozen=True, kw_only=True)
class Cover(Ability):
    do: Literal["cover"]
    wording = "Adjacent allies take {} less from attacks and spells."


@dataclass(frozen=True, kw_only=True)
class Thorns(Ability):
    do: Literal["thorns"]
    wording = "Deals {} to an adjacent attacker."


@dataclass(frozen=True, kw_only=True)
class Flank(Ability):
    do: Literal["flank"]
    wording = "Attacks do {} more if another ally is next to the target."


@dataclass(frozen=True, kw_only=True)
class Prey(Ability):
    do: Literal["prey"]
    wording = "Attacks do {} more to a poisoned or snared target."


@dataclass(frozen=True, kw_only=True)
class Venom(Ability):
    do: Literal["venom"]
    wording = "Attacks poison the target."


@dataclass(frozen=True, kw_only=True)
class Hex(Ability):
    do: Literal["hex"]
    wording = "Attacks expose the target."


@dataclass(frozen=True, kw_only=True)
class Leech(Ability):
    do: Literal["leech"]
    wording = "Heals {} after attacking."


@dataclass(frozen=True, kw_only=True)
class Regenerate(Ability):
    do: Literal["regenerate"]
    wording = "Heals {} as its turn starts."


@dataclass(frozen=True, kw_only=True)
class Circle(Ability):
    do: Literal["circle"]
    wording = "Gains a shield of {} on each turn of the summoning."


@dataclass(frozen=True, kw_only=True)
class Mend(Ability):
    do: Literal["mend"]
    wording = "Adjacent allies heal {} as its turn starts."


@dataclass(frozen=True, kw_only=True)
class Focus(Ability):
    do: Literal["focus"]
    wording = "Spells do {} more damage."


@dataclass(frozen=True, kw_only=True)
class Channel(Ability):
    do: Literal["channel"]
    wording = "Makes {} more ether a turn."


@dataclass(frozen=True, kw_only=True)
class Sorcery(Ability):
    do: Literal["sorcery"]
    wording = "May cycle the mastermind’s magic instead of attacking."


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
