"""What everyone sees of a game.

Peoples are numbered like seats, except in solo, where seat 0 runs peoples 0 and 1.
"""

from functools import cache, lru_cache, partial
from typing import Literal

from typing_extensions import TypedDict

from longtable.engine import Scene, joined, tracked
from longtable.games.genesia.content.maps import Map
from longtable.games.genesia.content.measures import Measure
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.content.powers import Invent, Score
from longtable.games.genesia.rules import scoring
from longtable.games.genesia.rules.ages import LastCards
from longtable.games.genesia.rules.counting import count
from longtable.games.genesia.rules.phases import cities
from longtable.games.genesia.rules.phases.attacks import Advance, Aftermath, Attack, Siege
from longtable.games.genesia.rules.phases.draft import Choose, KeepObjective, Pick, passing
from longtable.games.genesia.rules.phases.expansion import Expand, Plot
from longtable.games.genesia.rules.phases.growth import Grow
from longtable.games.genesia.rules.phases.war import Prepare, WarOrPeace
from longtable.games.genesia.state import Phase, State

Asking = Literal[
    "keep",
    "pick",
    "grow",
    "expand",
    "plot",
    "prepare",
    "war_or_peace",
    "attack",
    "siege",
    "advance",
    "found",
    "last_cards",
    "over",
]

_ASKING: dict[type, Asking] = {
    KeepObjective: "keep",
    Pick: "pick",
    Grow: "grow",
    Expand: "expand",
    Plot: "plot",
    Prepare: "prepare",
    WarOrPeace: "war_or_peace",
    Attack: "attack",
    Siege: "siege",
    Advance: "advance",
    cities.ChooseSites: "found",
    LastCards: "last_cards",
    type(None): "over",
}


class GuestView(TypedDict):
    people: int
    clans: int


class RegionView(TypedDict):
    owner: int | None
    """Who occupies it. A homeland's owner is named only while they have clans there."""
    clans: int
    city: bool
    guests: list[GuestView]
    """Other peoples' clans, in a homeland."""


class PeopleView(TypedDict):
    seat: int
    coins: int
    spare_clans: int
    spare_cities: int
    cards: int
    """How many are in hand, the draft pack aside."""
    played: tuple[str, ...]
    in_force: tuple[str, ...]
    conquests: int
    progress: int
    due: int
    """The progress points that its played cards would score if the age ended now."""
    score: scoring.Score


class FrontView(TypedDict):
    origin: str
    target: str


class GoalView(TypedDict):
    label: str
    have: int
    need: int


class ObjectiveView(TypedDict):
    id: str
    met: bool
    goals: list[GoalView]
    text: str


class FinalView(TypedDict):
    """Each list has one item for each people. A people's `score` has its points in detail."""

    places: list[int]
    objectives: list[ObjectiveView]


class SoloView(TypedDict):
    score: int
    rank: str


class PublicView(TypedDict):
    map: str
    ages: int
    age: int
    phase: Phase
    asking: Asking
    acting: int | None
    """The people whose turn it is, or None while all choose at once."""
    order: tuple[int, ...]
    round: int
    """Which pick of the draft, or which choice of war or peace."""
    passing: Literal["left", "right"]
    """Left is towards the next seat."""
    at_war: tuple[int, ...]
    front: FrontView | None
    """The attack that a siege or an advance follows."""
    regions: dict[str, RegionView]
    peoples: list[PeopleView]
    solo: SoloView | None
    final: FinalView | None


_NO_GUESTS: list[GuestView] = []


def public_view(scene: Scene[State]) -> PublicView:
    state = scene.state
    return {
        "map": state.map.id,
        "ages": state.ages,
        "age": state.age,
        "phase": state.phase,
        "asking": asking(scene),
        "acting": acting_people(scene),
        "order": state.order,
        "round": state.round,
        "passing": passing(state.age),
        "at_war": state.at_war,
        "front": front(scene),
        "regions": _regions(state),
        "peoples": _peoples(state),
        "solo": (
            {"score": scoring.solo_score(state), "rank": scoring.solo_rank(state)}
            if state.solo
            else None
        ),
        "final": _final(state) if state.is_over else None,
    }


def asking(scene: Scene[State]) -> Asking:
    return _ASKING[type(scene.step)]


def front(scene: Scene[State]) -> FrontView | None:
    step = scene.step
    return {"origin": step.origin, "target": step.target} if isinstance(step, Aftermath) else None


def acting_people(scene: Scene[State]) -> int | None:
    step = scene.step
    if scene.state.solo and isinstance(step, Choose):
        return step.peoples[0]
    # Only a `PeopleTurn` has one. `isinstance` is slow on an abstract class, and every view asks.
    return getattr(step, "people", None)


@cache
def _region(owner: int | None, clans: int, city: bool) -> RegionView:
    """Cached for all tables, as only a few hundred different region views are possible."""
    return {"owner": owner, "clans": clans, "city": city, "guests": _NO_GUESTS}


def _regions(state: State) -> dict[str, RegionView]:
    pieces = [(people.clans, people.cities) for people in state.peoples]
    return state.memo.keep("regions", pieces, partial(_regions_with, state.map, pieces))


def _regions_with(
    map: Map, pieces: list[tuple[dict[str, int], tuple[str, ...]]]
) -> dict[str, RegionView]:
    regions = dict.fromkeys(map.regions, _region(None, 0, False))
    guests: dict[str, list[GuestView]] = {}
    for people, (stacks, towns) in enumerate(pieces):
        foreign = map.foreign_homelands[people]
        for id in towns:
            regions[id] = _region(people, 0, True)
        for id, clans in stacks.items():
            if id in foreign:
                guests.setdefault(id, []).append({"people": people, "clans": clans})
            else:
                regions[id] = _region(people, clans, id in towns)
    for id, visiting in guests.items():
        regions[id] = {**regions[id], "guests": visiting}
    return regions


def _peoples(state: State) -> list[PeopleView]:
    """The same list for as long as its items are the same, so that a patch can skip it."""
    views = [_people(state, people) for people in range(len(state.peoples))]
    return state.memo.keep("peoples", views, lambda: views)


@tracked
def _people(state: State, people: int) -> PeopleView:
    own = state.peoples[people]
    due = scoring.awarded(state, people, Score) + scoring.awarded(state, people, Invent)
    return {
        "seat": state.seat_of(people),
        "coins": own.coins,
        "spare_clans": own.spare_clans,
        "spare_cities": own.spare_cities,
        "cards": len(own.hand),
        "played": own.played,
        "in_force": state.in_force[people].cards,
        "conquests": own.conquests,
        "progress": own.progress,
        "due": 0 if state.is_over else due,
        "score": scoring.score(state, people),
    }


def _final(state: State) -> FinalView:
    kept = (people.objectives.cards[0] for people in state.peoples)
    return {
        "places": scoring.places(state),
        "objectives": [objective_view(state, people, id) for people, id in enumerate(kept)],
    }


def objective_view(state: State, people: int, id: str) -> ObjectiveView:
    objective = state.content.objectives[id]
    counts = tuple([count(state, people, goal) for goal in objective.goals])
    return _objective(objective.id, objective.goals, counts)


@lru_cache(maxsize=2048)
def _objective(id: str, measures: tuple[Measure, ...], counts: tuple[int, ...]) -> ObjectiveView:
    goals: list[GoalView] = [
        {"label": measure.label, "have": have, "need": measure.every}
        for measure, have in zip(measures, counts, strict=True)
    ]
    return {
        "id": id,
        "met": all(goal["have"] >= goal["need"] for goal in goals),
        "goals": goals,
        "text": joined(
            say("{label}: {have} of {need}.", label=g["label"], have=g["have"], need=g["need"])
            for g in goals
        ),
    }
