"""Checks for mistakes that make a pack unplayable even though every card is well formed."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import inf

from longtable.engine import did_you_mean
from longtable.games.world_eater.content import limits
from longtable.games.world_eater.content.cards import (
    AttackCard,
    Listing,
    MagicCard,
    Planet,
    Quest,
    UnitCard,
)
from longtable.games.world_eater.content.effects import Measured, Push, Resurrect, Strike
from longtable.games.world_eater.content.grid import ARTIFACT_CHEST, MARKS, MUSTER, THRONE, Grid
from longtable.games.world_eater.content.terrain import GAS_LIFE

MOST_COLUMNS, MOST_ROWS = 8, 9
"""The largest planet that fits a phone's screen with squares large enough to tap."""


def mistakes_in(listing: Listing) -> Iterator[str]:
    if len(listing.protagonists) < limits.PROTAGONISTS:
        yield f"a game needs at least {limits.PROTAGONISTS} protagonists"
    if len(listing.attacks) < (dealt := limits.MOST_SEATS * limits.ATTACK_HAND):
        yield f"a game needs at least {dealt} attacks"
    if not listing.quests:
        yield "a game needs a quest"
    for unit in (
        listing.mastermind,
        *listing.protagonists,
        *listing.auxiliaries,
        *listing.antagonists,
    ):
        if unit.life <= GAS_LIFE:
            yield f"{unit.id} needs more than {GAS_LIFE} life, to live on a gas planet"
        if unit.gifts and unit not in (listing.mastermind, *listing.auxiliaries):
            yield f"{unit.id} has gifts, which only an auxiliary or the mastermind gives"
        if bool(unit.population) == (unit is listing.mastermind or unit in listing.protagonists):
            yield f"{unit.id}: antagonists and auxiliaries cost population, and nobody else does"
    for attack in listing.attacks:
        yield from _mistakes_in_attack(attack)
    for spell in listing.magic:
        yield from _mistakes_in_magic(spell)
    crowd = limits.PROTAGONISTS + 1 + _most_within(limits.GUARD_CAP, listing.auxiliaries)
    crowd += _most_within(limits.ANTAGONIST_CAP, listing.antagonists)
    for planet in listing.planets:
        yield from _mistakes_in_planet(
            planet, crowd, [artifact.id for artifact in listing.artifacts]
        )
    for quest in listing.quests:
        yield from _mistakes_in_quest(quest, {planet.id: planet for planet in listing.planets})


def _most_within(cap: int, cards: Sequence[UnitCard]) -> int:
    return sum(total <= cap for total in accumulate(sorted(card.population for card in cards)))


def _mistakes_in_attack(card: AttackCard) -> Iterator[str]:
    if not card.effects or not isinstance(card.effects[0], Strike):
        yield f"{card.id} must begin with a strike"
    if any(e.needs or (isinstance(e, Measured) and e.scales) for e in card.effects):
        yield f"{card.id} is an attack, so it has no power to scale with or to need"
    yield from _repeated_verbs(card)


def _mistakes_in_magic(card: MagicCard) -> Iterator[str]:
    if not card.effects:
        yield f"{card.id} has no effect"
    for effect in card.effects:
        if not effect.needs and not (isinstance(effect, Measured) and effect.scales):
            yield f"{card.id}: each effect must scale with power or say what power it needs"
        if isinstance(effect, Resurrect) != (card.aim == "fallen"):
            yield f"{card.id}: resurrection, and nothing else, is aimed at the fallen"
        if (effect.damaging or isinstance(effect, Push)) and card.aim != "enemy":
            yield f"{card.id}: what damages or pushes must be aimed at an enemy"
    yield from _repeated_verbs(card)


def _repeated_verbs(card: AttackCard | MagicCard) -> Iterator[str]:
    # Each effect is worked out from the position before the card is used, so two effects of the
    # same kind would not add up.
    if len({effect.do for effect in card.effects}) < len(card.effects):
        yield f"{card.id} uses a verb twice"


def _mistakes_in_planet(planet: Planet, crowd: int, artifacts: Sequence[str]) -> Iterator[str]:
    for artifact in planet.artifacts:
        if artifact not in artifacts:
            hint = did_you_mean(artifact, artifacts)
            yield f"{planet.id} lists “{artifact}”, which is not an artifact of this pack.{hint}"
    if mistake := _layout_mistake(planet):
        yield mistake
        return
    grid = Grid(planet.layout)
    if len(grid.floor) < crowd:
        yield f"{planet.id} needs {crowd} open squares, to hold both sides at their caps"
    if not grid.edge or len(grid.walks_from(grid.floor[0])) < len(grid.floor):
        yield f"{planet.id} has a square that cannot be reached from its edge"
    if len(grid.marked(ARTIFACT_CHEST)) != len(planet.artifacts):
        yield f"{planet.id} must list one artifact for each artifact chest"


def _layout_mistake(planet: Planet) -> str | None:
    layout = planet.layout
    if not layout or not layout[0]:
        return f"{planet.id} has an empty “layout”"
    if uneven := [row for row in layout if len(row) != len(layout[0])]:
        return f"{planet.id} must be a rectangle, but “{uneven[0]}” is not as long as its first row"
    if len(layout) > MOST_ROWS or len(layout[0]) > MOST_COLUMNS:
        return f"{planet.id} may have at most {MOST_COLUMNS} columns and {MOST_ROWS} rows"
    if strange := [row for row in layout if not set(row) <= set(MARKS)]:
        return (
            f"{planet.id} has the row “{strange[0]}”, but may be drawn only with {' '.join(MARKS)}"
        )
    return None


def _mistakes_in_quest(quest: Quest, planets: Mapping[str, Planet]) -> Iterator[str]:
    route = quest.planets
    for planet in route:
        if planet not in planets:
            yield f"{quest.id}: there is no planet “{planet}”.{did_you_mean(planet, planets)}"
    if len(route) < 2 or len(set(route)) != len(route):
        yield f"{quest.id} must list two or more different planets"
    if [place.x for place in quest.places] != sorted({place.x for place in quest.places}):
        yield f"{quest.id} must lay its planets out from left to right"
    if any(a == b or min(a, b) < 1 or max(a, b) > len(route) for a, b in quest.paths):
        yield f"{quest.id}: a path joins two places, numbered from 1 to {len(route)}"
    if not route or any(
        planet not in planets or _layout_mistake(planets[planet]) for planet in route
    ):
        return
    artifacts = {artifact for planet in route for artifact in planets[planet].artifacts}
    if len(artifacts) < limits.FEWEST_ARTIFACTS:
        yield f"{quest.id} needs at least {limits.FEWEST_ARTIFACTS} artifacts on its planets"
    last = planets[route[-1]]
    if last.terrain == "magma":
        yield f"{quest.id} may not end on a magma planet"
    grid = Grid(last.layout)
    thrones, muster = grid.marked(THRONE), grid.marked(MUSTER)
    if len(thrones) != 1 or len(grid.neighbours[thrones[0]]) != 4:
        yield f"{quest.id} ends on {last.id}, which needs one {THRONE} with four open sides"
    steps = grid.walks_from(thrones[0]) if thrones else {}
    near = [square for square in muster if steps.get(square, inf) <= limits.FURTHEST_MUSTER]
    if len(muster) != limits.PROTAGONISTS or (thrones and near != list(muster)):
        yield (
            f"{quest.id} ends on {last.id}, which needs {limits.PROTAGONISTS} {MUSTER} squares"
            f" within {limits.FURTHEST_MUSTER} steps of its {THRONE}"
        )
