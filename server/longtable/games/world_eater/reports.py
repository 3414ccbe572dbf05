"""Impacts as players are told them: the same shape in a card's preview and in the news."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from longtable.engine import listed
from longtable.games.world_eater.impacts import Impact, ImpactKind
from longtable.games.world_eater.world import World

_PHRASES: dict[ImpactKind, str] = {
    "damage": "takes {}",
    "heal": "heals {}",
    "shield": "gains a shield of {}",
    "fury": "gains {} fury",
    "poison": "is poisoned",
    "snare": "is snared",
    "expose": "is exposed",
    "cleanse": "is cleansed",
    "sap": "loses {} ether",
    "push": "is pushed back",
    "resurrect": "returns with {} life",
}


class PartView(TypedDict):
    label: str
    amount: int


class ImpactView(TypedDict):
    kind: ImpactKind
    unit: str
    amount: int
    parts: list[PartView]
    """For damage, healing, shields and fury: terms that add up to `amount`."""
    lethal: bool
    square: int | None
    """Where a pushed or resurrected unit ends up."""


def impact_views(impacts: Sequence[Impact]) -> list[ImpactView]:
    return [
        {
            "kind": impact.kind,
            "unit": impact.unit,
            "amount": impact.amount,
            "parts": [{"label": label, "amount": amount} for label, amount in impact.parts],
            "lethal": impact.lethal,
            "square": impact.square,
        }
        for impact in impacts
    ]


def in_words(world: World, impacts: Sequence[Impact]) -> str:
    """“Bone Sage takes 180 and is poisoned; Larond heals 40.”"""
    phrases: dict[str, list[str]] = {}
    for impact in impacts:
        phrases.setdefault(impact.unit, []).append(_PHRASES[impact.kind].format(impact.amount))
    clauses = (f"{world.name(unit)} {listed(said)}" for unit, said in phrases.items())
    return f"{'; '.join(clauses) or 'nothing happens'}."
