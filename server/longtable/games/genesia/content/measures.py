"""What cards and objectives count, where they count it, and the words for both."""

from dataclasses import dataclass
from typing import Literal

from pydantic import PositiveInt

from longtable.engine import counted

Zone = Literal["anywhere", "home", "centre", "abroad", "ports", "heights", "frontier"]
Thing = Literal[
    "regions", "cities", "clans", "armies", "continents", "coins", "inventions", "conquests"
]

HEIGHTS = 10
ARMY = 3

WHERE: dict[Zone, str] = {
    "anywhere": "",
    "home": " on your continent",
    "centre": " in the centre",
    "abroad": " on another people’s continent",
    "ports": " with a port",
    "heights": f" worth {HEIGHTS} or more",
    "frontier": " next to a rival",
}
# For each thing: its singular, its plural, and the phrase that says it is the player's.
_NOUNS: dict[Thing, tuple[str, str, str]] = {
    "regions": ("region", "regions", "you occupy"),
    "cities": ("city", "cities", "you have"),
    "clans": ("clan", "clans", "you have"),
    "armies": (f"stack of {ARMY} or more clans", f"stacks of {ARMY} or more clans", "you have"),
    "continents": ("continent", "continents", "where you occupy a region"),
    "coins": ("coin", "coins", "you hold"),
    "inventions": ("invention", "inventions", "you have played"),
    "conquests": ("conquest", "conquests", "you have made"),
}


@dataclass(frozen=True, slots=True)
class Measure:
    """A number of things in a zone, such as “2 cities in the centre”. `every` is the number.

    It is either the unit for which a card gives its reward, or the goal of an objective.
    """

    count: Thing
    zone: Zone = "anywhere"
    every: PositiveInt = 1

    @property
    def text(self) -> str:
        singular, plural, owned = _NOUNS[self.count]
        things = singular if self.every == 1 else f"{self.every} {plural}"
        return f"{things} {owned}{WHERE[self.zone]}"

    @property
    def goal_text(self) -> str:
        singular, plural, _ = _NOUNS[self.count]
        return counted(self.every, singular, plural) + WHERE[self.zone]

    @property
    def label(self) -> str:
        return _NOUNS[self.count][1].capitalize() + WHERE[self.zone]


@dataclass(frozen=True, kw_only=True)
class Scaled:
    """An amount that is flat, or given once for each of something, up to a limit."""

    per: Measure | None = None
    most: PositiveInt | None = None

    def scale_text(self, unit: str) -> str:
        each = f" for every {self.per.text}" if self.per else ""
        return each + (f", up to {counted(self.most, unit)}" if self.most else "")
