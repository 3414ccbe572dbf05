"""The words, gods, Apexes, agendas and events of a pack."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from longtable.games.newborn_world.content.phrasebook import named, say

Element = Literal["order", "disorder", "love", "conflict", "nature", "civilization"]
Stage = Literal["introduction", "crisis", "response", "conclusion"]
EffectKind = Literal["banish", "forbid", "require"]

ELEMENTS: tuple[Element, ...] = get_args(Element)
ELEMENT_NAMES: dict[Element, str] = {
    "order": say("Order"),
    "disorder": say("Disorder"),
    "love": say("Love"),
    "conflict": say("Conflict"),
    "nature": say("Nature"),
    "civilization": say("Civilization"),
}
_ERA: tuple[Stage, ...] = ("crisis", "response", "conclusion")
PLACES: tuple[tuple[int, Stage], ...] = (
    (1, "introduction"),
    *((era, stage) for era in (1, 2, 3) for stage in _ERA),
)
"""The era and stage of each of a full game's ten events (NW-4)."""

LONGEST_WORD = 24

# These lengths are the most that the screens have room for.
Noun = Annotated[str, Field(min_length=1, max_length=LONGEST_WORD)]
Name = Annotated[str, Field(min_length=1, max_length=40)]
Line = Annotated[str, Field(min_length=1, max_length=250)]
Passage = Annotated[str, Field(min_length=1, max_length=500)]


@dataclass(frozen=True, slots=True)
class Word:
    id: str
    text: Noun
    element: Element
    abstract: bool = False
    """It cannot be picked up or sat on, so it reads badly in an event's `solid` gaps."""
    early: bool = False
    """It is dealt ahead of the others, as pasted words are (NW-7)."""
    gender: Annotated[str, Field(max_length=LONGEST_WORD)] = ""
    plural: bool = False
    elided: bool | None = None
    """Whether it takes the grammar's `elided` forms, where its first letters would mislead."""


@dataclass(frozen=True, slots=True)
class Effect:
    kind: EffectKind
    element: Element

    @property
    def text(self) -> str:
        element = ELEMENT_NAMES[self.element]
        match self.kind:
            case "banish":
                return say("{element} words are driven from every hand.", element=element)
            case "forbid":
                return say("No story may use a word of {element}.", element=element)
            case "require":
                return say("Every story must use a word of {element}.", element=element)


@dataclass(frozen=True, slots=True)
class God:
    id: str
    name: Noun
    domain: Noun
    elements: tuple[Element, Element]
    emblem: str
    arrival: Line
    effect: Effect
    omens: tuple[Line, ...]
    returns: tuple[Line, ...] = ()
    """What is said in place of `arrival` the second time, the third, and so on."""

    @property
    def title(self) -> str:
        return say("god of {domain}", domain=named(self.domain))


@dataclass(frozen=True, slots=True)
class Change:
    id: str
    text: Line


@dataclass(frozen=True, slots=True)
class Apex:
    id: str
    element: Element
    name: Name
    arrival: Line
    omens: tuple[Line, ...]
    changes: tuple[Change, ...]
    returns: tuple[Line, ...] = ()

    @property
    def title(self) -> str:
        return say("Apex of {element}", element=ELEMENT_NAMES[self.element])


@dataclass(frozen=True, slots=True)
class Agenda:
    id: str
    name: Name
    text: Line
    gods: tuple[str, str, str]


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    era: int
    stage: Stage
    title: Name
    suits: tuple[Element, ...]
    text: Passage
    question: Line
    tellings: tuple[Line, ...]
    solid: tuple[Annotated[int, Field(ge=1, le=2)], ...] = ()
    """The gaps that need something that can be touched."""
    trouble: Name = "the trouble"
    """What the rest of the era calls this crisis."""
    trouble_gender: Annotated[str, Field(max_length=LONGEST_WORD)] = ""
