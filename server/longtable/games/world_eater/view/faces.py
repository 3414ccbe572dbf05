"""What a screen prints on each card. A card's text is generated from its effects."""

from functools import reduce
from typing import Literal

from typing_extensions import TypedDict

from longtable.engine import card_text, joined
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
from longtable.games.world_eater.content.pack import WorldEaterContent
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.content.terrain import PENALTIES, Terrain
from longtable.games.world_eater.view import terms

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
    "enemy": say("An enemy"),
    "ally": say("You or an ally"),
    "self": say("Yourself"),
    "fallen": say("A dead protagonist"),
}


class Face(TypedDict):
    id: str
    kind: CardKind
    colour: str
    symbol: str
    name: str
    text: str
    flavour: str
    terms: list[str]
    """The keys of the `Faces.terms` that explain this card."""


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
    term_names: dict[str, str]


def faces_of(content: WorldEaterContent) -> Faces:
    return {
        "units": {id: _unit(card, content.kinds[id]) for id, card in content.units.items()},
        "attacks": {id: _attack(card) for id, card in content.attacks.items()},
        "magic": {id: _magic(card) for id, card in content.magic.items()},
        "artifacts": {id: _artifact(card) for id, card in content.artifacts.items()},
        "planets": {id: _planet(card, content.grids[id]) for id, card in content.planets.items()},
        "quests": {id: _quest(card, content) for id, card in content.quests.items()},
        "terrains": PENALTIES,
        "terms": terms.MEANINGS,
        "term_names": terms.NAMES,
    }


def _face(card: Card, kind: CardKind, *sentences: str) -> Face:
    colour, symbol = _LOOKS[kind]
    return {
        "id": card.id,
        "kind": kind,
        "colour": _MAGIC_COLOURS[card.nature] if isinstance(card, MagicCard) else colour,
        "symbol": symbol,
        "name": card.name,
        "text": joined(sentences),
        "flavour": card.flavour,
        "terms": terms.terms_of(card),
    }


def _unit(card: UnitCard, rank: UnitKind) -> UnitFace:
    kind: CardKind = "antagonist" if rank == "mastermind" else rank
    return {
        **_face(card, kind, card_text(card.abilities), _gifts(card, rank)),
        "rank": rank,
        "role": card.role,
        "nature": card.nature,
        "life": card.life,
        "attack": card.attack,
        "population": card.population,
        "predator": card.predator,
    }


def _gifts(card: UnitCard, rank: UnitKind) -> str:
    if not card.gifts:
        return ""
    if rank == "mastermind":
        return say("Gives every antagonist: {abilities}", abilities=card_text(card.gifts))
    return say("Gives every protagonist: {abilities}", abilities=card_text(card.gifts))


def _reach(card: AttackCard | MagicCard, whom: str) -> str:
    if not card.range and card.obstructable:
        return say("{whom} on this planet, unless obstructed.", whom=whom)
    if not card.range:
        return say("{sentence}.", sentence=whom)
    if not card.obstructable:
        return say("{whom} within {range}, even if obstructed.", whom=whom, range=card.range)
    if card.range == 1:
        return say("{whom} next to you.", whom=whom)
    return say("{whom} within {range}, unless obstructed.", whom=whom, range=card.range)


def attack_text(card: AttackCard) -> str:
    return joined([_reach(card, _AIMS["enemy"]), card_text(card.effects)])


def _attack(card: AttackCard) -> AttackFace:
    return {
        **_face(card, "attack", attack_text(card)),
        "damage": card.strike.amount,
        "range": card.range,
        "obstructable": card.obstructable,
    }


def _magic(card: MagicCard) -> MagicFace:
    whom = _reach(card, _AIMS[card.aim])
    return {
        **_face(card, "magic", "" if card.aim == "self" else whom, card_text(card.effects)),
        "nature": card.nature,
        "aim": card.aim,
        "range": card.range,
    }


def _artifact(card: Artifact) -> ArtifactFace:
    before, during = card_text(card.abilities), card.super_effect.text
    return {
        **_face(
            card, "artifact", before, say("In the boss stage, instead: {during}", during=during)
        ),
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
    route = reduce(
        lambda route, planet: say("{route}, then {planet}", route=route, planet=planet),
        (content.planets[id].name for id in planets),
    )
    return {
        **_face(card, "quest", say("{sentence}.", sentence=route)),
        "places": [
            {
                "planet": p.planet,
                "label": str(n) if n > 1 else say("S", context="marks the start on the star map"),
                "x": p.x,
                "y": p.y,
                "size": p.size,
            }
            for n, p in enumerate(card.places, 1)
        ],
        "paths": [(planets[a - 1], planets[b - 1]) for a, b in card.paths],
    }
