"""What screens fetch once: every card's and objective's finished face, and the maps."""

from typing_extensions import TypedDict

from longtable.engine import capitalised
from longtable.games.genesia.content.cards import Card, CardPhase, Lasts
from longtable.games.genesia.content.maps import Map
from longtable.games.genesia.content.pack import GenesiaContent
from longtable.games.genesia.content.powers import Moment
from longtable.games.genesia.view.glossary import TERMS, terms_on


class EffectFace(TypedDict):
    verb: str
    text: str


class CardFace(TypedDict):
    name: str
    age: int
    phase: CardPhase
    """When it may be played."""
    applies: list[Moment]
    """When its powers apply. Empty if it only acts at once."""
    lasts: Lasts
    cost: int
    invention: bool
    text: str
    effects: list[EffectFace]
    terms: list[str]
    """The ids of the glossary's terms that its text uses."""


class ObjectiveFace(TypedDict):
    name: str
    points: int
    text: str


class RegionFace(TypedDict):
    name: str
    value: int
    continent: int | None
    """The people whose continent it is on, or None in the centre."""
    homeland: bool
    outline: str
    """An SVG path."""
    anchor: tuple[int, int]
    room: int
    """The radius of a circle about the anchor that stays inside the outline."""
    neighbours: tuple[str, ...]


class SeaRouteFace(TypedDict):
    ends: tuple[str, str]
    curve: str
    """An SVG path from the first end's coast to the second's."""


class ContinentFace(TypedDict):
    name: str
    homeland: str
    angle: float
    """Degrees clockwise about (0, 0) from the first continent, which is at the bottom."""


class MapFace(TypedDict):
    view_box: tuple[int, int, int, int]
    continents: list[ContinentFace]
    regions: dict[str, RegionFace]
    sea_routes: list[SeaRouteFace]


class RankFace(TypedDict):
    name: str
    least: int


class Faces(TypedDict):
    cards: dict[str, CardFace]
    objectives: dict[str, ObjectiveFace]
    maps: dict[str, MapFace]
    """By the public view's `map`."""
    ranks: list[RankFace]
    glossary: dict[str, str]
    """What each of the game's terms means, by its id."""
    term_names: dict[str, str]


def faces(content: GenesiaContent) -> Faces:
    return {
        "cards": {id: _card(card) for id, card in content.cards.items()},
        "objectives": {
            id: {"name": objective.name, "points": objective.points, "text": objective.text}
            for id, objective in content.objectives.items()
        },
        "maps": {map.id: _map(map) for map in content.maps.values()},
        "ranks": [{"name": rank.name, "least": rank.least} for rank in content.ranks],
        "glossary": {id: term.meaning for id, term in TERMS.items()},
        "term_names": {id: capitalised(term.name) for id, term in TERMS.items()},
    }


def _card(card: Card) -> CardFace:
    return {
        "name": card.name,
        "age": card.age,
        "phase": card.phase,
        "applies": list(dict.fromkeys(when for power in card.powers for when in power.applies)),
        "lasts": card.lasts,
        "cost": card.cost,
        "invention": card.invention,
        "text": card.text,
        "effects": [{"verb": effect.do, "text": card.sentence(effect)} for effect in card.effects],
        "terms": terms_on(card),
    }


def _map(map: Map) -> MapFace:
    drawing = map.drawing
    return {
        "view_box": drawing.view_box,
        "continents": [
            {"name": land.name, "homeland": land.homeland, "angle": 360 * i / len(map.homelands)}
            for i, land in enumerate(drawing.continents)
        ],
        "regions": {
            region.id: {
                "name": region.name,
                "value": region.value,
                "continent": region.continent,
                "homeland": region.id in map.homelands,
                "outline": region.outline,
                "anchor": region.anchor,
                "room": region.room,
                "neighbours": map.neighbours[region.id],
            }
            for region in drawing.regions
        },
        "sea_routes": [{"ends": route.ends, "curve": route.curve} for route in drawing.sea_routes],
    }
