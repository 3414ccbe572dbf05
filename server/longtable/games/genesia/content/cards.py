"""Cards, objectives and solo ranks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt

from longtable.engine import BY_VERB, Effect, and_list, joined, uncapitalised
from longtable.games.genesia.content import deeds, powers
from longtable.games.genesia.content.deeds import Aimed, Deed
from longtable.games.genesia.content.maps import Name
from longtable.games.genesia.content.measures import Measure
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.content.powers import Armour, Award, Ferocity, Power, Walls

AGE_NAMES = ("ancient", "medieval", "modern")

CardPhase = Literal["growth", "expansion", "attack", "end"]
Lasts = Literal["now", "age", "game"]
Verb = Annotated[
    deeds.Gain
    | deeds.Levy
    | deeds.Births
    | deeds.Spread
    | deeds.Muster
    | deeds.Settle
    | deeds.Build
    | deeds.Strike
    | deeds.Raze
    | deeds.Convert
    | powers.Score
    | powers.Invent
    | powers.Prestige
    | powers.Income
    | powers.Thrift
    | powers.CheapRecruits
    | powers.Outposts
    | powers.FreePassage
    | powers.Convoy
    | powers.SafeConduct
    | powers.Tollgates
    | powers.Ferocity
    | powers.Armour
    | powers.Siegecraft
    | powers.Plunder
    | powers.Glory
    | powers.Walls
    | powers.Ambush
    | powers.Founders,
    BY_VERB,
]


@dataclass(frozen=True)
class Card:
    id: str
    name: Name
    age: Literal[1, 2, 3]
    phase: CardPhase
    effects: Annotated[tuple[Verb, ...], Field(max_length=3)]
    cost: NonNegativeInt = 0

    @cached_property
    def deeds(self) -> tuple[Deed, ...]:
        return tuple(effect for effect in self.effects if isinstance(effect, Deed))

    @cached_property
    def aimed(self) -> Aimed | None:
        """The deed whose region the player chooses, if there is one."""
        return next((deed for deed in self.deeds if isinstance(deed, Aimed)), None)

    @cached_property
    def powers(self) -> tuple[Power, ...]:
        return tuple(effect for effect in self.effects if isinstance(effect, Power))

    @cached_property
    def awards(self) -> tuple[Award, ...]:
        return tuple(effect for effect in self.effects if isinstance(effect, Award))

    @cached_property
    def invention(self) -> bool:
        return any(isinstance(power, powers.Invent) for power in self.powers)

    @cached_property
    def lasts(self) -> Lasts:
        """An invention's powers last for good, and so do any that act only in a later age."""
        if any(isinstance(p, powers.Invent | powers.Income | powers.Prestige) for p in self.powers):
            return "game"
        return "age" if self.powers else "now"

    def sentence(self, effect: Effect) -> str:
        """One effect's text, saying so if it is a power that ends with the age."""
        if self.lasts == "age" and not isinstance(effect, Deed | Award):
            return say("This age, {sentence}", sentence=uncapitalised(effect.text))
        return effect.text

    @property
    def text(self) -> str:
        return joined(map(self.sentence, self.effects))

    @property
    def needs_rival(self) -> bool:
        return self.phase == "attack" or any(
            effect.hostile if isinstance(effect, Deed) else _is_warlike(effect)
            for effect in self.effects
        )


def _is_warlike(power: Power) -> bool:
    per = power.per if isinstance(power, Award) else None
    return power.applies == ("attack",) or (per is not None and per.count == "conquests")


@dataclass(frozen=True, slots=True)
class Objective:
    id: str
    name: Name
    points: PositiveInt
    goals: Annotated[tuple[Measure, ...], Field(min_length=1, max_length=3)]

    @property
    def text(self) -> str:
        goals = and_list(goal.goal_text for goal in self.goals)
        return say("End the game with at least {goals}.", goals=goals)

    @property
    def needs_rival(self) -> bool:
        return any(goal.count == "conquests" for goal in self.goals)


@dataclass(frozen=True, slots=True)
class Rank:
    name: Name
    least: NonNegativeInt


@dataclass(frozen=True, slots=True, eq=False)
class InForce:
    """The played cards whose powers still apply."""

    cards: tuple[str, ...]
    inventions: int
    powers: list[tuple[str, Power]]
    """Each with its card's id."""
    by_verb: dict[type, tuple[Any, ...]]
    armour: int
    ferocity: int
    walls: int
    """These three are totals in clans, which every weighing of an attack needs."""

    @classmethod
    def of(cls, deck: Mapping[str, Card], played: tuple[str, ...], age: int) -> Self:
        cards = [
            card
            for id in played
            if (card := deck[id]).lasts == "game" or (card.lasts == "age" and card.age == age)
        ]
        powers = [(card.id, power) for card in cards for power in card.powers]
        by_verb: dict[type, tuple[Any, ...]] = {}
        for _, power in powers:
            by_verb[type(power)] = (*by_verb.get(type(power), ()), power)
        inventions = sum([card.invention for card in cards])
        armour, ferocity, walls = [
            sum([power.clans for power in by_verb.get(verb, ())])
            for verb in (Armour, Ferocity, Walls)
        ]
        ids = tuple([card.id for card in cards])
        return cls(ids, inventions, powers, by_verb, armour, ferocity, walls)
