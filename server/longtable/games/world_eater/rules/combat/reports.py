"""Impacts as they are sent to players. A card's preview and the news use the same shape."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from longtable.engine import listed
from longtable.games.world_eater.rules.combat.impacts import Impact, ImpactKind, Part
from longtable.games.world_eater.state.world import World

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


class ImpactView(TypedDict):
    kind: ImpactKind
    unit: str
    amount: int
    parts: NotRequired[tuple[Part, ...]]
    """For damage, healing, shields and fury: labelled terms that add up to `amount`."""
    lethal: NotRequired[bool]
    square: NotRequired[int]
    """Where a pushed or resurrected unit ends up."""


def impact_views(impacts: Sequence[Impact]) -> list[ImpactView]:
    return [_impact_view(impact) for impact in impacts]


def _impact_view(impact: Impact) -> ImpactView:
    # Leave out empty fields: in a crowded fight, a hand's previews hold over a hundred impacts.
    view: ImpactView = {"kind": impact.kind, "unit": impact.unit, "amount": impact.amount}
    if impact.parts:
        view["parts"] = impact.parts
    if impact.lethal:
        view["lethal"] = True
    if impact.square is not None:
        view["square"] = impact.square
    return view


def in_words(world: World, impacts: Sequence[Impact]) -> str:
    """The impacts as a sentence: “Bone Sage takes 180 and is poisoned; Larond heals 40.”"""
    phrases: dict[str, list[str]] = {}
    for impact in impacts:
        phrases.setdefault(impact.unit, []).append(_PHRASES[impact.kind].format(impact.amount))
    clauses = (f"{world.name(unit)} {listed(said)}" for unit, said in phrases.items())
    return f"{'; '.join(clauses) or 'nothing happens'}."
