"""Expansion: cards, recruits, and moves by the cheapest path or a plotted one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from longtable.engine import (
    ELSEWHERE,
    LAPSE,
    Action,
    Chance,
    Fields,
    Flow,
    Lapse,
    Move,
    MoveRule,
    Reasons,
    and_list,
    joined,
    one,
    one_then,
    reason_for,
)
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.rules import travel
from longtable.games.genesia.rules.phases.growth import Grow, recruit_prices
from longtable.games.genesia.rules.turn import (
    CLANS_UP_TO,
    NO_SUCH_REGION,
    PeopleMove,
    PeopleTurn,
    clans_in,
    region_in,
    why_not_count,
    why_not_from,
)
from longtable.games.genesia.state import State

_STUCK = say("You cannot afford to move those clans anywhere.")
_NO_STOPPING = say("You may cross it for a toll, but not stop there.")
_RETRACED = say("A path cannot enter the same region twice.")


@dataclass(frozen=True)
class Expand(Grow):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [MoveClans(self), BeginPlot(self), *super().moves()]

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        by_purpose, movable = (
            super().region_reasons(state),
            travel.reaches(state, self.people),
        )
        stuck = (region for region in state.peoples[self.people].clans if region not in movable)
        held = (region for region, holder in state.holders.items() if holder != self.people)
        otherwise = (
            {ELSEWHERE: say("You have no clans there to move.")}
            if movable
            else by_purpose["recruit"]
        )
        move = {ELSEWHERE: _too_far(state, self.people), **dict.fromkeys(held, _NO_STOPPING)}
        # With nothing to move, a tap on a place to recruit begins recruiting there.
        places = () if movable else recruit_prices(state, self.people)
        reasons = otherwise | {region: _STUCK for region in stuck if region not in places}
        return {**by_purpose, "open": reasons, "move": move}


class MoveClans(PeopleMove[Expand]):
    type = "move"
    label = say("Move clans")

    def choices(self, state: State) -> Fields | None:
        own, by_stack = state.peoples[self.people], travel.pays_by_stack(state, self.people)
        stacks: dict[str, Fields] = {}
        for origin, reach in travel.reaches(state, self.people).items():
            clans = own.clans[origin]
            # If the whole stack can afford every destination, give its size once and not for
            # each of them. That makes a late game's view a third smaller.
            if travel.most_who_can_go(clans, reach.highest_price, own.coins, by_stack) == clans:
                stacks[origin] = {"to": reach.destinations, **CLANS_UP_TO[clans]}
            else:
                by_price = [
                    CLANS_UP_TO[travel.most_who_can_go(clans, price, own.coins, by_stack)]
                    for price in range(reach.highest_price + 1)
                ]
                counts = {to: by_price[route[0]] for to, route in reach.routes.items()}
                stacks[origin] = {"to": {**reach.destinations, "then": counts}}
        return {"from": one_then(stacks)} if stacks else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        flow.then(self.turn)
        path = self._cheapest_path(state, move.text("from"), move.text("to"))
        return _journey(state, self.people, path, move.number("clans"), flow)

    def why_not(self, state: State, action: Action) -> str | None:
        origin, to = region_in(state, action, "from"), region_in(state, action, "to")
        if origin is None:
            return NO_SUCH_REGION
        if reason := why_not_from(state, self.people, origin, clans_in(action)):
            return reason
        if to is None:
            return NO_SUCH_REGION
        path = self._cheapest_path(state, origin, to)
        return _why_not_go(state, self.people, path, clans_in(action)) or why_not_count(action)

    def _cheapest_path(self, state: State, origin: str, to: str) -> tuple[str, ...]:
        route = travel.roads_for(state, self.people).cheapest_from(origin).get(to)
        return (origin, *(route[1] if route else ()), to)


class BeginPlot(PeopleMove[Expand]):
    type = "plot"
    label = say("Plot a path of my own")

    def choices(self, state: State) -> Fields | None:
        origins = travel.reaches(state, self.people)
        return {"from": one(origins)} if origins else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        flow.then(Plot(self.turn.seat, self.people, (move.text("from"),)))
        return state

    def why_not(self, state: State, action: Action) -> str | None:
        origin = region_in(state, action, "from")
        if origin is None:
            return NO_SUCH_REGION
        if reason := why_not_from(state, self.people, origin, clans_in(action)):
            return reason
        return None if origin in travel.reaches(state, self.people) else _STUCK


@dataclass(frozen=True)
class Plot(PeopleTurn):
    """A path traced a region at a time. Nothing moves or is paid until `go`."""

    path: tuple[str, ...]

    def onward(self, state: State) -> dict[str, travel.Route]:
        """Each region that the path can afford to enter next, with the route so far."""
        roads, coins = travel.roads_for(state, self.people), state.peoples[self.people].coins
        return {
            region: route
            for region in state.map.neighbours[self.path[-1]]
            if region not in self.path and (route := roads.route((*self.path, region)))[0] <= coins
        }

    def moves(self) -> Sequence[MoveRule[State]]:
        return [FollowPath(self), ExtendPath(self), RetractPath(self), CancelPlot(self)]

    def why_not_other(self, state: State, action: Action) -> str | None:
        return say("Finish this path, or stop plotting it.")

    def why_not_go(self, state: State, clans: int = 1) -> str | None:
        return _why_not_go(state, self.people, self.path, clans)

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        last, onward = self.path[-1], self.onward(state)
        too_costly = (region for region in state.map.neighbours[last] if region not in onward)
        reasons = {
            ELSEWHERE: say(
                "The path must go on to a region next to {region}.", region=state.map.name(last)
            ),
            **dict.fromkeys(too_costly, _too_far(state, self.people)),
            **dict.fromkeys(self.path, _RETRACED),
        }
        return {"open": reasons}

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def lapse(self, state: State, flow: Flow) -> State:
        """The path is dropped, and with it the rest of the turn."""
        return Expand(self.seat, self.people).answer(state, Move(self.seat, "pass", {}), flow)


class FollowPath(PeopleMove[Plot]):
    type = "go"
    label = say("Move along this path")

    def choices(self, state: State) -> Fields | None:
        if self.turn.why_not_go(state):
            return None
        most = travel.most_who_can_go(
            state.clans_in(self.turn.path[0], self.people),
            travel.roads_for(state, self.people).route(self.turn.path)[0],
            state.peoples[self.people].coins,
            travel.pays_by_stack(state, self.people),
        )
        return CLANS_UP_TO[most]

    def do(self, state: State, move: Move, flow: Flow) -> State:
        flow.then(Expand(self.turn.seat, self.people))
        return _journey(state, self.people, self.turn.path, move.number("clans"), flow)

    def why_not(self, state: State, action: Action) -> str | None:
        clans = clans_in(action)
        missing = why_not_from(state, self.people, self.turn.path[0], clans)
        return missing or self.turn.why_not_go(state, clans) or why_not_count(action)


class ExtendPath(PeopleMove[Plot]):
    type = "extend"
    label = say("Add a region to the path")

    def choices(self, state: State) -> Fields | None:
        onward = self.turn.onward(state)
        return {"to": one(onward)} if onward else None

    def do(self, state: State, move: Move, flow: Flow) -> State:
        flow.then(replace(self.turn, path=(*self.turn.path, move.text("to"))))
        return state

    def why_not(self, state: State, action: Action) -> str | None:
        to = region_in(state, action, "to")
        if to in self.turn.onward(state):
            return None
        return reason_for(self.turn.region_reasons(state)["open"], to or "")


class RetractPath(PeopleMove[Plot]):
    type = "retract"
    label = say("Take back the last step")

    def bar(self, state: State) -> str | None:
        return None if len(self.turn.path) > 1 else say("The path has no step to take back.")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        flow.then(replace(self.turn, path=self.turn.path[:-1]))
        return state


class CancelPlot(PeopleMove[Plot]):
    type = "cancel"
    label = say("Stop plotting")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        flow.then(Expand(self.turn.seat, self.people))
        return state


def _too_far(state: State, people: int) -> str:
    coins = amounts.coins(state.peoples[people].coins)
    return say("You cannot afford to go that far with {coins}.", coins=coins)


def _fares(state: State, people: int, clans: int) -> int:
    return 1 if travel.pays_by_stack(state, people) else clans


def _why_not_go(state: State, people: int, path: tuple[str, ...], clans: int) -> str | None:
    end = state.map.name(path[-1])
    if path[0] == path[-1]:
        return say("Those clans are already in {region}.", region=end)
    if state.rival_in(path[-1], people) is not None:
        return joined([say("Another people occupies {region}.", region=end), _NO_STOPPING])
    price = travel.roads_for(state, people).route(path)[0] * _fares(state, people, clans)
    if price > (purse := state.peoples[people].coins):
        return say(
            "Moving {clans} to {region} costs {coins}, and you have {purse}.",
            clans=amounts.clans(clans),
            region=end,
            coins=amounts.coins(price),
            purse=purse,
        )
    return None


def _journey(state: State, people: int, path: tuple[str, ...], clans: int, flow: Flow) -> State:
    price, _, tolls = travel.roads_for(state, people).route(path)
    fares = _fares(state, people, clans)
    paid = [
        say("{coins} to {name}", coins=coins * fares, name=state.name(rival, flow))
        for rival, coins in tolls
    ]
    flow.tell(
        "moved",
        _moved(
            state.name(people, flow),
            amounts.clans(clans),
            state.map.name(path[0]),
            state.map.name(path[-1]),
            price * fares,
            paid,
        ),
        people=people,
        path=path,
        clans=clans,
        price=price * fares,
        tolls=[{"people": rival, "coins": coins * fares} for rival, coins in tolls],
    )
    for rival, coins in tolls:
        state = state.with_coins(rival, coins * fares)
    return state.with_clans(people, {path[0]: -clans, path[-1]: clans}, paying=price * fares)


def _moved(name: str, clans: str, origin: str, to: str, price: int, tolls: list[str]) -> str:
    if not price:
        return say(
            "{name} moves {clans} from {origin} to {to} for free.",
            name=name,
            clans=clans,
            origin=origin,
            to=to,
        )
    coins = amounts.coins(price)
    if not tolls:
        return say(
            "{name} moves {clans} from {origin} to {to} for {coins}.",
            name=name,
            clans=clans,
            origin=origin,
            to=to,
            coins=coins,
        )
    return say(
        "{name} moves {clans} from {origin} to {to} for {coins}, paying {tolls} in tolls.",
        name=name,
        clans=clans,
        origin=origin,
        to=to,
        coins=coins,
        tolls=and_list(tolls),
    )
