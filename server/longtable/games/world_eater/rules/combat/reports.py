"""Impacts as they are sent to players. A card's preview and the news use the same shape."""

from collections.abc import Sequence
from functools import reduce
from typing import NotRequired

from typing_extensions import TypedDict

from longtable.engine import and_list
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.combat.impacts import Impact, ImpactKind, Part
from longtable.games.world_eater.state.world import World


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
    """As in “Bone Sage takes 180 and is poisoned; Larond heals 40”."""
    clauses: dict[str, list[str]] = {}
    for impact in impacts:
        said = clauses.setdefault(impact.unit, [])
        said.append(_clause(impact.kind, world.name(impact.unit), str(impact.amount), not said))
    if not clauses:
        return say("nothing happens")
    return reduce(
        lambda some, more: say("{some}; {more}", some=some, more=more),
        map(and_list, clauses.values()),
    )


def _clause(kind: ImpactKind, unit: str, amount: str, first: bool) -> str:
    """Every clause is given its subject, though English names it only in a unit's `first`."""
    match kind:
        case "damage":
            return say(
                "{first, select, true {{unit} } other {}}takes {amount}",
                first=first,
                unit=unit,
                amount=amount,
            )
        case "heal":
            return say(
                "{first, select, true {{unit} } other {}}heals {amount}",
                first=first,
                unit=unit,
                amount=amount,
            )
        case "shield":
            return say(
                "{first, select, true {{unit} } other {}}gains a shield of {amount}",
                first=first,
                unit=unit,
                amount=amount,
            )
        case "fury":
            return say(
                "{first, select, true {{unit} } other {}}gains {amount} fury",
                first=first,
                unit=unit,
                amount=amount,
            )
        case "poison":
            return say(
                "{first, select, true {{unit} } other {}}is poisoned", first=first, unit=unit
            )
        case "snare":
            return say("{first, select, true {{unit} } other {}}is snared", first=first, unit=unit)
        case "expose":
            return say("{first, select, true {{unit} } other {}}is exposed", first=first, unit=unit)
        case "cleanse":
            return say(
                "{first, select, true {{unit} } other {}}is cleansed", first=first, unit=unit
            )
        case "sap":
            return say(
                "{first, select, true {{unit} } other {}}loses {amount} ether",
                first=first,
                unit=unit,
                amount=amount,
            )
        case "push":
            return say(
                "{first, select, true {{unit} } other {}}is pushed back", first=first, unit=unit
            )
        case "resurrect":
            return say(
                "{first, select, true {{unit} } other {}}returns with {amount} life",
                first=first,
                unit=unit,
                amount=amount,
            )
