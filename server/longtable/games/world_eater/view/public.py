"""What everyone sees of a game."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from typing_extensions import TypedDict

from longtable.engine import Scene, tracked
from longtable.games.world_eater.content import limits
from longtable.games.world_eater.content.cards import Nature, UnitKind
from longtable.games.world_eater.rules import boss
from longtable.games.world_eater.rules.actions import travel
from longtable.games.world_eater.rules.actions.chests import unclaimed
from longtable.games.world_eater.rules.actions.recruiting import Recruit
from longtable.games.world_eater.rules.actions.summoning import reserve
from longtable.games.world_eater.rules.actions.walking import PartingBlow, Walk
from longtable.games.world_eater.rules.combat.reports import ImpactView, impact_views
from longtable.games.world_eater.rules.rounds import turn_order
from longtable.games.world_eater.rules.setup import Pick
from longtable.games.world_eater.rules.turn_prompt import Act, bars
from longtable.games.world_eater.rules.turns import controller_of
from longtable.games.world_eater.state import Stage, State
from longtable.games.world_eater.state.profiles import Profile
from longtable.games.world_eater.state.world import Unit

Phase = Literal["pick", "turn", "vote", "recruit", "blow", "over"]

_PHASES: dict[type, Phase] = {
    Pick: "pick",
    Act: "turn",
    travel.Vote: "vote",
    Recruit: "recruit",
    PartingBlow: "blow",
    type(None): "over",
}


class UnitView(TypedDict):
    rank: UnitKind
    seat: int
    """The seat that runs the unit. For a waiting auxiliary, the one that would if it began now."""
    planet: str
    square: int
    life: int
    max_life: int
    attack: int
    steps: int
    """Squares that it can walk in a turn, after terrain, abilities and snares."""
    reach: tuple[int, ...]
    """Where those steps could take it, as everyone stands now."""
    nature: Nature
    ether: int
    poison: int
    """How many more turns the unit is poisoned for."""
    shield: int
    fury: int
    snared: bool
    exposed: bool
    ignores_terrain: bool
    artifacts: tuple[str, ...]


class TurnView(TypedDict):
    seat: int
    unit: str
    stage: Stage
    reach: tuple[int, ...]
    """The squares that it may walk to now."""
    opens_on_arrival: bool
    """Whether `move_and_end` would also open a chest."""


class ProtagonistView(TypedDict):
    unit: str
    seat: int
    alive: bool


class PlanetView(TypedDict):
    visited: bool
    settled: bool
    """Whether the Guard has ended two rounds in a row here."""
    magic_chests: tuple[int, ...]
    artifact_chests: tuple[int, ...]
    artifacts: list[str]
    """The planet's unclaimed artifacts, in the order that chests give them."""


class HandSize(TypedDict):
    attacks: int
    magic: int


class PopulationView(TypedDict):
    guard: int
    guard_cap: int
    antagonists: int
    antagonist_cap: int


class RaceView(TypedDict):
    mastermind: tuple[str, ...]
    guard: list[str]
    needed: int
    unclaimed: int


class SummoningView(TypedDict):
    turn: int
    """The turn that the summoning has reached, or 0. It succeeds as the last turn's round ends."""
    turns: int


class BossView(TypedDict):
    began: int | None
    """The round at whose end the boss stage began."""
    planet: str
    latest_round: int
    """The boss stage begins at the end of this round, if not before."""
    planets_to_settle: int
    next_artifact_round: int | None
    last_round: int | None


class TravelView(TypedDict):
    next_planet: str | None
    destinations: list[str]
    why_not: str | None
    """Why the Guard cannot travel from where its protagonists stand now."""


class VoteView(TypedDict):
    proposer: int
    planet: str
    voters: list[int]
    go: list[int]
    stay: list[int]


class BlowView(TypedDict):
    unit: str
    impacts: list[ImpactView]


class PublicView(TypedDict):
    phase: Phase
    quest: str
    round: int
    turn: TurnView | None
    order: list[str]
    """The units in play, in this round's turn order."""
    units: dict[str, UnitView]
    protagonists: list[ProtagonistView]
    auxiliaries: tuple[str, ...]
    reserve: list[str]
    """Antagonists that are neither in play nor slain."""
    dismissed: dict[str, int]
    """The life that each wounded antagonist in the reserve has lost, and would return without."""
    slain: tuple[str, ...]
    guard_planet: str
    planets: dict[str, PlanetView]
    hands: list[HandSize]
    magic_deck: int
    population: PopulationView
    race: RaceView
    summoning: SummoningView
    boss: BossView
    travel: TravelView
    vote: VoteView | None
    recruit: str | None
    """The auxiliary on offer."""
    blows: Sequence[BlowView]
    """What each antagonist would deal to the unit that is retreating."""


def public_view(scene: Scene[State]) -> PublicView:
    state, step = scene.state, scene.step
    units = _units(state)
    return {
        "phase": _PHASES[type(step)],
        "quest": state.quest_id,
        "round": state.round,
        "turn": _turn(scene, units),
        "order": turn_order(state),
        "units": units,
        "protagonists": _protagonists(state),
        "auxiliaries": state.auxiliaries,
        "reserve": reserve(state),
        "dismissed": state.dismissed,
        "slain": state.slain,
        "guard_planet": state.guard_planet,
        "planets": _planets(state),
        "hands": _hands(state),
        "magic_deck": len(state.magic_deck),
        "population": _population(state),
        "race": _race(state),
        "summoning": _summoning(state),
        "boss": _boss(state),
        "travel": _travel(state, travel.why_the_guard_stays(state)),
        "vote": _vote(scene),
        "recruit": step.card if isinstance(step, Recruit) else None,
        "blows": _blows(state, step) if isinstance(step, PartingBlow) else (),
    }


def _turn(scene: Scene[State], units: dict[str, UnitView]) -> TurnView | None:
    state = scene.state
    if scene.step is None or state.active is None:
        return None
    may_walk = isinstance(scene.step, Act) and Walk.type not in bars(state)
    return {
        "seat": state.controller,
        "unit": state.active,
        "stage": state.stage,
        "reach": units[state.active]["reach"] if may_walk else (),
        "opens_on_arrival": state.rulings.opens_on_arrival,
    }


def _units(state: State) -> dict[str, UnitView]:
    """A unit's view stays the same object while it shows the same, so that the diff skips it."""
    views, grids = {}, state.content.grids
    occupied = {planet: state.occupied(planet) for planet in {*state.whereabouts.values()}}
    for unit in state.units.values():
        seat = state.controller if unit.id == state.active else controller_of(state, unit)
        profile = state.profile(unit)
        reach = grids[unit.planet].reach(unit.square, unit.steps(profile), occupied[unit.planet])
        shown = unit, profile, seat, reach
        views[unit.id] = state.memo.keep((_unit, unit.id), shown, partial(_unit, *shown))
    return views


def _unit(unit: Unit, profile: Profile, seat: int, reach: tuple[int, ...]) -> UnitView:
    return {
        "rank": profile.rank,
        "seat": seat,
        "planet": unit.planet,
        "square": unit.square,
        "life": unit.life(profile),
        "max_life": profile.life,
        "attack": profile.attack,
        "steps": unit.steps(profile),
        "reach": reach,
        "nature": profile.nature,
        "ether": unit.ether,
        "poison": unit.poison,
        "shield": unit.shield,
        "fury": unit.fury,
        "snared": unit.snared,
        "exposed": unit.exposed,
        "ignores_terrain": profile.ignores_terrain,
        "artifacts": profile.artifacts,
    }


@tracked
def _protagonists(state: State) -> list[ProtagonistView]:
    seats, in_play = state.protagonists.items(), state.whereabouts
    return [{"unit": unit, "seat": seat, "alive": unit in in_play} for unit, seat in seats]


@tracked
def _hands(state: State) -> list[HandSize]:
    return [{"attacks": len(hand.attacks), "magic": len(hand.magic)} for hand in state.hands]


@tracked
def _population(state: State) -> PopulationView:
    return {
        "guard": state.population(guard=True),
        "guard_cap": limits.GUARD_CAP,
        "antagonists": state.population(guard=False),
        "antagonist_cap": limits.ANTAGONIST_CAP,
    }


@tracked
def _race(state: State) -> RaceView:
    return {
        "mastermind": state.held_by(state.content.mastermind),
        "guard": [artifact for unit in state.protagonists for artifact in state.held_by(unit)],
        "needed": limits.ARTIFACTS_TO_SUMMON,
        "unclaimed": sum(len(planet["artifacts"]) for planet in _planets(state).values()),
    }


@tracked
def _summoning(state: State) -> SummoningView:
    return {"turn": state.summoning, "turns": limits.SUMMONING_TURNS}


@tracked
def _boss(state: State) -> BossView:
    return {
        "began": state.boss_began,
        "planet": state.quest.places[-1].planet,
        "latest_round": state.latest_boss_round,
        "planets_to_settle": len(state.quest.places) - len(state.settled),
        "next_artifact_round": boss.next_artifact_round(state),
        "last_round": boss.last_round(state),
    }


@tracked
def _travel(state: State, why_not: str | None) -> TravelView:
    ahead, destinations = travel.next_planet(state), travel.destinations(state)
    return {"next_planet": ahead, "destinations": destinations, "why_not": why_not}


@tracked
def _planets(state: State) -> dict[str, PlanetView]:
    return {planet: _planet(state, planet) for planet in state.chests}


def _planet(state: State, planet: str) -> PlanetView:
    chests = state.chests[planet]
    return {
        "visited": planet in state.visited,
        "settled": planet in state.settled,
        "magic_chests": chests.magic,
        "artifact_chests": chests.artifact,
        "artifacts": unclaimed(state, planet) if chests.artifact else [],
    }


def _blows(state: State, step: PartingBlow) -> list[BlowView]:
    blows = step.blows(state).items()
    return [{"unit": unit, "impacts": impact_views([blow])} for unit, blow in blows]


def _vote(scene: Scene[State]) -> VoteView | None:
    vote = scene.step
    if not isinstance(vote, travel.Vote):
        return None
    going, staying = vote.sides(scene.answers)
    return {
        "proposer": vote.proposer,
        "planet": vote.planet,
        "voters": sorted([vote.proposer, *vote.seats(scene.state)]),
        "go": going,
        "stay": staying,
    }
