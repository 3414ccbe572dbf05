"""Cards as data: an ordered list of effects, with one small class for each verb."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from pydantic import Field

from longtable.engine.language.phrases import joined


class Effect(ABC):
    """Subclass as a frozen dataclass with `do: Literal["verb"]`, the verb's name in a pack.

    A card's effects are typed `tuple[Annotated[Gain | Draw, BY_VERB], ...]`.
    """

    @property
    @abstractmethod
    def text(self) -> str:
        """The card text, built from the values that the rules use so the two cannot disagree."""


BY_VERB: Any = Field(discriminator="do")


def card_text(effects: Iterable[Effect]) -> str:
    return joined(effect.text for effect in effects)
