"""What a screen prints on each card. A card's text is generated from its effects."""

from typing import Literal

from typing_extensions import TypedDict

from longtable.engine import card_text
from longtable.games.world_eater.content.cards import (
    Aim,
    Artifact,
    AttackCard,
    Card,
    MagicCard,
    Nature,
    Planet,
    Quest,
    Size,
    UnitCard,
    UnitKind,
)
from longtable.games.world_eater.content.grid import (
    ARTIFACT_CHEST,
    MAGIC_CHEST,
    MUSTER,
    THRONE,
    Grid,
)
from longtable.games.world_eater.content.limits import (
    EXPOSED_DAMAGE,
    MOST_ETHER,
    POISON_DAMAGE,
    POISON_TURNS,
)
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.content.terrain import PENALTIES, Terrain

CardKind = Literal[
    "protagonist", "antagonist", "auxiliary", "magic", "quest", "artifact", "planet", "attack"
]

_LOOKS: dict[CardKind, tuple[str, str]] = {
    "protagonist": ("dark grey", "star"),
    "antagonist": ("fuchsia", "fang"),
    "auxiliary": ("lavender", "banner"),
    "magic": ("white", "spark"),
    "quest": ("orange", "compass"),
    "artifact": ("orange-yellow", "gem"),
    "planet": ("grey", "globe"),
    "attack": ("dark red", "blade"),
}
_MAGIC_COLOURS: dict[Nature, str] = {"light": "light blue", "dark": "dark blue", "mental": "white"}
_AIMS: dict[Aim, str] = {
    "enemy": "An enemy",
    "ally": "You or an ally",
    "self": "Yourself",
    "fallen": "A dead protagonist",
}
_GIFTS: dict[UnitKind, str] = {
    "auxiliary": "Gives every protagonist: {abilities}",
    "mastermind": "Gives every antagonist: {abilities}",
}
_TERMS = {
    "poison": f"Takes {POISON_DAMAGE} at the end of each of its next {POISON_TURNS} turns.",
    "snared": "Cannot move on its next turn. A snared mastermind cannot travel.",
    "exposed": f"Takes {EXPOSED_DAMAGE} more from attacks until its next turn ends.",
    "defences": "Armour, cover and wards stop at most half of a hit. A shield comes after them.",
    "shield": "Absorbs this much damage. A stronger shield replaces a weaker one.",
    "fury": "Its next attack does this much more.",
    "ether": f"A unit makes 1 as its turn starts, and holds up to {MOST_ETHER}.",
    "power": "A spell spends all the caster’s ether. That is its power, if their natures match.",
    "obstructed": "The line between two squares’ centres crosses a wall or a unit.",
    "predator": PENALTIES["manmade"][:-1] + " on manmade planets.",
}


class Face(TypedDict):
    id: str
    kind: CardKind
    colour: str
    symbol: str
    name: str
    text: str
    flavour: str


class UnitFace(Face):
    rank: UnitKind
    role: str
    nature: Nature
    life: int
    attack: int
    population: int
    predator: bool


class AttackFace(Face):
    damage: int
    range: int
    obstructable: bool


class MagicFace(Face):
    nature: Nature
    aim: Aim
    range: int | None


class ArtifactFace(Face):
    before_boss: str
    super_effect: str


class PlanetFace(Face):
    """A square is `row * columns + column`, counted from 0 at the top left."""

    terrain: Terrain
    columns: int
    rows: int
    walls: tuple[int, ...]
    magic_chests: tuple[int, ...]
    artifact_chests: tuple[int, ...]
    throne: int | None
    """Where the mastermind starts, and stands for the boss stage, if this planet ends a quest."""
    muster: tuple[int, ...]
    """Where the protagonists stand for the boss stage."""
    artifacts: tuple[str, ...]


class PlaceFace(TypedDict):
    planet: str
    label: str
    """“S” for the first planet, then its number."""
    x: int
    y: int
    """`x` and `y` run from 0 to 100, from the top left of the star map."""
    size: Size


class QuestFace(Face):
    places: list[PlaceFace]
    paths: list[tuple[str, str]]


class Faces(TypedDict):
    units: dict[str, UnitFace]
    attacks: dict[str, AttackFace]
    magic: dict[str, MagicFace]
    artifacts: dict[str, ArtifactFace]
    planets: dict[str, PlanetFace]
    quests: dict[str, QuestFace]
    terrains: dict[Terrain, str]
    terms: dict[str, str]


def faces_of(content: WorldEaterContent) -> Faces:
    return {
        "units": {id: _unit(card, content.kinds[id]) for id, card in content.units.items()},
        "attacks": {id: _attack(card) for id, card in content.attacks.items()},
        "magic": {id: _magic(card) for id, card in content.magic.items()},
        "artifacts": {id: _artifact(card) for id, card in content.artifacts.items()},
        "planets": {id: _planet(card, content.grids[id]) for id, card in content.planets.items()},
        "quests": {id: _quest(card, content) for id, card in content.quests.items()},
        "terrains": PENALTIES,
        "terms": _TERMS,
    }


def _face(card: Card, kind: CardKind, *sentences: str) -> Face:
    colour, symbol = _LOOKS[kind]
    return {
        "id": card.id,
        "kind": kind,
        "colour": _MAGIC_COLOURS[card.nature] if isinstance(card, MagicCard) else colour,
        "symbol": symbol,
        "name": card.name,
        "text": " ".join(filter(None, sentences)),
        "flavour": card.flavour,
    }


def _unit(card: UnitCard, rank: UnitKind) -> UnitFace:
    gifts = _GIFTS[rank].format(abilities=card_text(card.gifts)) if card.gifts else ""
    kind: CardKind = "antagonist" if rank == "mastermind" else rank
    return {
        **_face(card, kind, card_text(card.abilities), gifts),
        "rank": rank,
        "role": card.role,
        "nature": card.nature,
        "life": card.life,
        "attack": card.attack,
        "population": card.population,
        "predator": card.predator,
    }


def _within(card: AttackCard | MagicCard) -> str:
    if card.range == 1 and card.obstructable:
        return "next to you"
    reach = f"within {card.range}" if card.range else "on this planet"
    return f"{reach}, {'unless' if card.obstructable else 'even if'} obstructed"


def attack_text(card: AttackCard) -> str:
    return f"An enemy {_within(card)}. {card_text(card.effects)}"


def _attack(card: AttackCard) -> AttackFace:
    return {
        **_face(card, "attack", attack_text(card)),
        "damage": card.strike.amount,
        "range": card.range,
        "obstructable": card.obstructable,
    }


def _magic(card: MagicCard) -> MagicFace:
    limited = card.range or card.obstructable
    whom = f"{_AIMS[card.aim]} {_within(card)}." if limited else f"{_AIMS[card.aim]}."
    return {
        **_face(card, "magic", "" if card.aim == "self" else whom, card_text(card.effects)),
        "nature": card.nature,
        "aim": card.aim,
        "range": card.range,
    }


def _artifact(card: Artifact) -> ArtifactFace:
    before, during = card_text(card.abilities), card.super_effect.text
    return {
        **_face(card, "artifact", before, f"In the boss stage, instead: {during}"),
        "before_boss": before,
        "super_effect": during,
    }


def _planet(card: Planet, grid: Grid) -> PlanetFace:
    return {
        **_face(card, "planet", PENALTIES[card.terrain]),
        "terrain": card.terrain,
        "columns": grid.columns,
        "rows": grid.rows,
        "walls": grid.walls,
        "magic_chests": grid.marked(MAGIC_CHEST),
        "artifact_chests": grid.marked(ARTIFACT_CHEST),
        "throne": next(iter(grid.marked(THRONE)), None),
        "muster": grid.marked(MUSTER),
        "artifacts": card.artifacts,
    }


def _quest(card: Quest, content: WorldEaterContent) -> QuestFace:
    planets = card.planets
    return {
        **_face(card, "quest", f"{', then '.join(content.planets[id].name for id in planets)}."),
        "places": [
            {
                "planet": p.planet,
                "label": str(n) if n > 1 else "S",
                "x": p.x,
                "y": p.y,
                "size": p.size,
            }
            for n, p in enumerate(card.places, 1)
        ],
        "paths": [(planets[a - 1], planets[b - 1]) for a, b in card.paths],
    }
