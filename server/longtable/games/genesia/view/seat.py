"""What one seat sees besides the public view."""

from functools import lru_cache
from itertools import chain
from typing import Any, TypeAlias

from typing_extensions import TypedDict

from longtable.engine import Scene, tracked
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import battle, hand, travel
from longtable.games.genesia.rules.counting import award_points
from longtable.games.genesia.rules.phases import cities
from longtable.games.genesia.rules.phases.attacks import Attack
from longtable.games.genesia.rules.phases.expansion import Expand, Plot
from longtable.games.genesia.rules.phases.growth import Grow, recruit_prices
from longtable.games.genesia.rules.phases.war import Prepare, WarOrPeace
from longtable.games.genesia.rules.turn import DISCARD_IN_TURN, CardTurn, PeopleTurn
from longtable.games.genesia.state import State
from longtable.games.genesia.view import reasons
from longtable.games.genesia.view.public import (
    ObjectiveView,
    acting_people,
    objective_view,
)


class OwnPeopleView(TypedDict):
    people: int
    cards: tuple[str, ...]
    pack: tuple[str, ...]
    discards_needed: dict[str, int]
    """For each of `cards` that only lacks coins, how many others to discard to pay for it."""
    worth: dict[str, int]
    """What each scoring card, in hand or pack, would score if the age ended now."""
    discard_coins: int
    objectives: list[ObjectiveView]
    """Both objectives that were dealt, until one is kept."""
    city_sites: list[str]


class OwnPeopleDetails(OwnPeopleView):
    blocked: dict[str, str]
    """For each of `cards` that cannot be played now, the reason."""


class PlotView(TypedDict):
    path: tuple[str, ...]
    route: travel.Route
    onward: dict[str, travel.Route]


class BattleView(TypedDict):
    clans: int
    attacker_loses: int
    defender_loses: int
    sequel: battle.Sequel
    survivors: int
    """How many could then move in."""


Battles: TypeAlias = dict[str, dict[str, list[BattleView]]]


class SeatView(TypedDict):
    hand: list[str]
    peoples: list[OwnPeopleView]
    people: int
    """The one of `peoples` that the offers and the fields below are for."""
    chosen: str | None
    """The sealed answer: a card, an objective, "war" or "peace"."""
    recruit_prices: dict[str, int]
    by_stack: bool
    """Whether a stack pays a route's price and tolls once, instead of once for each clan."""
    routes: dict[str, dict[str, travel.Route]]
    """By origin, then by destination: [price with tolls, regions crossed, [[people, toll]]].

    How many may go is the `move` offer's `clans`: beside `to` if the whole stack can go anywhere
    listed, and otherwise in `to`'s `then`.
    """
    plot: PlotView | None
    battles: Battles
    """By origin, then by target: the outcome for each number of clans committed.

    Until the seat's own attack, the outcomes are only in its details.
    """
    battle_cards: dict[str, list[str]]
    """By target: the cards of either side that can change the losses there."""
    idle: str | None
    """Why the seat has nothing to do now, unless it is simply another's turn."""
    barred: dict[str, str]
    """Why `discard` or `go` is not on offer."""


class SeatDetails(TypedDict):
    peoples: list[OwnPeopleDetails]
    battles: Battles
    unfit: dict[str, dict[str, str]]
    """Why a region cannot be chosen: by purpose, then by region, with `*` for all the others.

    A purpose is `recruit`, `move` (to there), a card's id, or `open` for any other tap.
    """


# Views share these objects, so that a patch can skip them by identity.
_EMPTY: dict[str, Any] = {}
_OUT_OF_TURN = {"discard": DISCARD_IN_TURN}


def seat_view(scene: Scene[State], seat: int) -> SeatView:
    state, step, acting = scene.state, scene.step, acting_people(scene)
    view = _while_waiting(state, seat)
    if acting is not None and state.seat_of(acting) == seat:
        view = {**view, "people": acting, "by_stack": travel.pays_by_stack(state, acting)}
        if isinstance(step, PeopleTurn):
            return _in_turn(state, step, view)
    if answer := scene.answers.get(seat):
        view = {**view, "chosen": next(iter(answer.fields.values()), answer.type)}
    if type(step) is WarOrPeace:
        view = {**view, "battles": _bare_battles(state, seat)}
    idle = reasons.why_idle(scene, seat)
    return {**view, "idle": idle} if idle else view


def seat_details(scene: Scene[State], seat: int) -> SeatDetails:
    state, step = scene.state, scene.step
    turn = step if isinstance(step, PeopleTurn) and step.seat == seat else None
    playing = turn.people if isinstance(turn, CardTurn) else None
    weighing_war = isinstance(step, WarOrPeace) or isinstance(turn, Prepare | Attack)
    return {
        "peoples": _peoples_in_detail(state, seat, playing),
        "battles": _kept_battles(state, seat) if weighing_war else _EMPTY,
        "unfit": reasons.region_reasons(scene, seat) or _EMPTY,
    }


@tracked
def _while_waiting(state: State, seat: int) -> SeatView:
    peoples = [_own_people(state, people) for people in state.peoples_of(seat)]
    return {
        "hand": [card for people in peoples for card in (*people["cards"], *people["pack"])],
        "peoples": peoples,
        "people": seat,
        "chosen": None,
        "recruit_prices": _EMPTY,
        "by_stack": travel.pays_by_stack(state, seat),
        "routes": _EMPTY,
        "plot": None,
        "battles": _EMPTY,
        "battle_cards": _EMPTY,
        "idle": None,
        "barred": _OUT_OF_TURN,
    }


def _in_turn(state: State, turn: PeopleTurn, waiting: SeatView) -> SeatView:
    people = turn.people
    view: SeatView = {**waiting, "barred": _EMPTY}
    if isinstance(turn, Grow):
        view["recruit_prices"] = recruit_prices(state, people)
    match turn:
        case Expand():
            reaches = travel.reaches(state, people)
            view["routes"] = {origin: reach.routes for origin, reach in reaches.items()}
        case Plot():
            view["plot"] = _plot(state, turn)
            if reason := turn.why_not_go(state):
                view["barred"] = {"go": reason}
        case Attack():
            view["battles"] = _kept_battles(state, people)
            view["battle_cards"] = _battle_cards(state, people)
    return view


def _own_people(state: State, people: int) -> OwnPeopleView:
    own, cards = state.peoples[people], state.content.cards
    return {
        "people": people,
        "cards": own.hand.cards,
        "pack": own.pack.cards,
        "discards_needed": hand.discards_needed(state, people) or _EMPTY,
        "worth": {
            id: sum([award_points(state, people, award) for award in cards[id].awards])
            for id in (*own.hand, *own.pack)
            if cards[id].awards
        },
        "discard_coins": hand.discard_coins(state, people),
        "objectives": [objective_view(state, people, id) for id in own.objectives],
        "city_sites": cities.sites(state, people),
    }


@tracked
def _peoples_in_detail(state: State, seat: int, playing: int | None) -> list[OwnPeopleDetails]:
    return [
        {**view, "blocked": _blocked(state, view["people"], may_play=view["people"] == playing)}
        for view in _while_waiting(state, seat)["peoples"]
    ]


def _blocked(state: State, people: int, *, may_play: bool) -> dict[str, str]:
    waiting = None if may_play else say("You can play it when it is your turn to play cards.")
    return {
        id: reason
        for id in state.peoples[people].hand
        if (reason := hand.obstacle(state, people, state.content.cards[id]) or waiting)
    }


def _plot(state: State, plot: Plot) -> PlotView:
    route = travel.roads_for(state, plot.people).route(plot.path)
    return {"path": plot.path, "route": route, "onward": plot.onward(state)}


def battles(state: State, people: int) -> Battles:
    return {
        origin: {to: _outcomes(battle.odds(state, people, origin, to)) for to in targets}
        for origin, targets in battle.fronts(state, people).items()
    }


_kept_battles = tracked(battles)
"""For views. A search never meets the same position twice, so tracking would only slow it."""


@tracked
def _bare_battles(state: State, people: int) -> Battles:
    fronts = battle.fronts(state, people)
    return {origin: {to: [] for to in targets} for origin, targets in fronts.items()}


def _battle_cards(state: State, people: int) -> dict[str, list[str]]:
    targets = dict.fromkeys(chain(*battle.fronts(state, people).values()))
    return {target: list(battle.cards_at_play(state, people, target)) for target in targets}


@lru_cache(maxsize=2048)
def _outcomes(odds: battle.Odds) -> list[BattleView]:
    """Cached for all tables, as the same few odds come up at each."""
    return [
        {
            "clans": clans,
            "attacker_loses": fought.attacker_loses,
            "defender_loses": fought.defender_loses,
            "sequel": fought.sequel,
            "survivors": fought.survivors,
        }
        for clans, fought in enumerate(map(odds.fight, range(1, odds.present + 1)), 1)
    ]
