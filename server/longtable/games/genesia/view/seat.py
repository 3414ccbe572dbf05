"""What one seat sees besides the public view."""

from functools import lru_cache

from typing_extensions import TypedDict

from longtable.engine import Scene
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import battle, hand, travel
from longtable.games.genesia.rules.counting import award_points
from longtable.games.genesia.rules.phases import cities
from longtable.games.genesia.rules.phases.attacks import Attack
from longtable.games.genesia.rules.phases.expansion import Expand, Plot
from longtable.games.genesia.rules.phases.growth import Grow, recruit_prices
from longtable.games.genesia.rules.phases.war import Prepare, WarOrPeace
from longtable.games.genesia.rules.turn import CardTurn
from longtable.games.genesia.state import State
from longtable.games.genesia.view import reasons
from longtable.games.genesia.view.public import (
    ObjectiveView,
    acting_people,
    objective_view,
    people_cache_key,
)


class OwnPeopleView(TypedDict):
    people: int
    cards: tuple[str, ...]
    pack: tuple[str, ...]
    blocked: dict[str, str]
    """For each of `cards` that cannot be played now, the reason."""
    discards_needed: dict[str, int]
    """For each of `cards` that only lacks coins, how many others to discard to pay for it."""
    worth: dict[str, int]
    """What each scoring card, in hand or pack, would score if the age ended now."""
    discard_coins: int
    objectives: list[ObjectiveView]
    """Both objectives that were dealt, until one is kept."""
    city_sites: list[str]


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
    battles: dict[str, dict[str, list[BattleView]]]
    """By origin, then by target: the outcome for each number of clans committed."""
    battle_cards: dict[str, list[str]]
    """By target: the cards of either side that can change the losses there."""
    idle: str | None
    """Why the seat has nothing to do now, unless it is simply another's turn."""
    barred: dict[str, str]
    """Why `discard` or `go` is not on offer."""
    unfit: dict[str, dict[str, str]]
    """Why a region cannot be chosen: by purpose, then by region, with `*` for all the others.

    A purpose is `recruit`, `move` (to there), a card's id, or `open` for any other tap.
    """


def seat_view(scene: Scene[State], seat: int) -> SeatView:
    state, step, acting = scene.state, scene.step, acting_people(scene)
    mine = state.peoples_of(seat)
    people = acting if acting in mine else seat
    turn = step if acting == people else None
    answer = scene.answers.get(seat)
    weighing_war = isinstance(step, WarOrPeace) or isinstance(turn, Prepare | Attack)
    return {
        "hand": [card for p in mine for card in (*state.peoples[p].hand, *state.peoples[p].pack)],
        "peoples": [_own_people(scene, people) for people in mine],
        "people": people,
        "chosen": next(iter(answer.fields.values()), answer.type) if answer else None,
        "recruit_prices": recruit_prices(state, people) if isinstance(turn, Grow) else {},
        "by_stack": travel.pays_by_stack(state, people),
        "routes": travel.affordable_routes(state, people) if isinstance(turn, Expand) else {},
        "plot": _plot(state, turn) if isinstance(turn, Plot) else None,
        "battles": battles(state, people) if weighing_war else {},
        "battle_cards": _battle_cards(state, people) if isinstance(turn, Attack) else {},
        "idle": reasons.why_idle(scene, seat),
        "barred": reasons.barred_moves(scene, seat),
        "unfit": reasons.region_reasons(scene, seat),
    }


def _own_people(scene: Scene[State], people: int) -> OwnPeopleView:
    state, step, own = scene.state, scene.step, scene.state.peoples[people]
    may_play = isinstance(step, CardTurn) and step.people == people
    waiting = None if may_play else say("You can play it when it is your turn to play cards.")
    cards = state.content.cards
    blocked = {
        id: reason
        for id in own.hand
        if (reason := hand.obstacle(state, people, cards[id]) or waiting)
    }
    short = {
        id: needed for id in blocked if (needed := hand.discards_needed(state, people, cards[id]))
    }

    def build() -> OwnPeopleView:
        return {
            "people": people,
            "cards": own.hand.cards,
            "pack": own.pack.cards,
            "blocked": blocked,
            "discards_needed": short,
            "worth": {
                id: sum(award_points(state, people, award) for award in cards[id].awards)
                for id in (*own.hand, *own.pack)
                if cards[id].awards
            },
            "discard_coins": hand.discard_coins(state, people),
            "objectives": [objective_view(state, people, id) for id in own.objectives],
            "city_sites": cities.sites(state, people),
        }

    basis = people_cache_key(state, people), blocked, short
    return state.memo.keep(("own", people), basis, build)


def _plot(state: State, plot: Plot) -> PlotView:
    route = travel.roads_for(state, plot.people).route(plot.path)
    return {"path": plot.path, "route": route, "onward": plot.onward(state)}


def battles(state: State, people: int) -> dict[str, dict[str, list[BattleView]]]:
    def build() -> dict[str, dict[str, list[BattleView]]]:
        return {
            origin: {to: _outcomes(battle.odds(state, people, origin, to)) for to in targets}
            for origin, targets in battle.fronts(state, people).items()
        }

    return state.memo.keep(("battles", people), state.forces, build)


def _battle_cards(state: State, people: int) -> dict[str, list[str]]:
    targets = (target for front in battle.fronts(state, people).values() for target in front)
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
