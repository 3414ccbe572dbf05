"""One attack, and the siege or the advance that may follow it."""

from collections.abc import Sequence
from dataclasses import dataclass

from longtable.engine import (
    ELSEWHERE,
    Action,
    Chance,
    Fields,
    Flow,
    Move,
    MoveRule,
    Reasons,
    counted,
    listed,
    number,
    one_then,
)
from longtable.games.genesia.content.powers import Glory, Plunder
from longtable.games.genesia.rules import battle
from longtable.games.genesia.rules.turn import (
    NO_SUCH_REGION,
    PeopleMove,
    PeopleTurn,
    clans_in,
    region_in,
    why_not_count,
    why_not_from,
)
from longtable.games.genesia.state import State

_HOMELAND_IS_SAFE = "A homeland cannot be attacked."


def why_not_in_attack(state: State, people: int) -> Reasons:
    """For each region that the people can neither attack nor attack from, the reason why."""
    return state.memo.keep(
        ("attack reasons", people), state.forces, lambda: _why_not_in_attack(state, people)
    )


def _why_not_in_attack(state: State, people: int) -> Reasons:
    fronts, stacks = battle.fronts(state, people), state.peoples[people].clans
    reasons = {
        ELSEWHERE: "No rival occupies it.",
        **dict.fromkeys(state.map.homelands, _HOMELAND_IS_SAFE),
    }
    for region in stacks:
        reasons[region] = "These clans outnumber the defence of no rival next to them."
    # In ascending order, so that `beside` ends up with the largest stack next to each region.
    by_size = sorted(stacks, key=stacks.__getitem__)
    beside = {other: stacks[own] for own in by_size for other in state.map.neighbours[own]}
    for region, holder in state.holders.items():
        if holder != people:
            most = beside.get(region)
            too_few = _outnumbered(state, region, most, "next to it") if most else None
            reasons[region] = too_few or "None of your clans is next to it."
    ends = {end for origin, targets in fronts.items() for end in (origin, *targets)}
    return {region: reason for region, reason in reasons.items() if region not in ends}


def _outnumbered(state: State, target: str, present: int, where: str) -> str | None:
    if present >= (needed := battle.clans_needed(state, target)):
        return None
    return (
        f"You must outnumber the defence of {state.map.name(target)}:"
        f" that takes {needed} clans, and you have {present} {where}."
    )


@dataclass(frozen=True)
class Attack(PeopleTurn):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [MakeAttack(self)]

    def why_not_other(self, state: State, action: Action) -> str | None:
        if action.get("type") in ("pass", "peace"):
            return "You chose war, so you must make one attack."
        return super().why_not_other(state, action)

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        return {"open": why_not_in_attack(state, self.people)}


class MakeAttack(PeopleMove[Attack]):
    type = "attack"
    label = "Attack"

    def choices(self, state: State) -> Fields | None:
        origins: dict[str, Fields] = {}
        for origin, targets in battle.fronts(state, self.people).items():
            clans: Fields = {"clans": number(1, state.clans_in(origin, self.people))}
            origins[origin] = {"to": one_then(dict.fromkeys(targets, clans))}
        return {"from": one_then(origins)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        people, origin, target = self.people, move.text("from"), move.text("to")
        defender = state.holders[target]
        fought = battle.odds(state, people, origin, target).fight(move.number("clans"))
        cards = battle.deciding_cards(state, people, origin, target, move.number("clans"))
        text = (
            f"{flow.name(people)} attacks {state.map.name(target)} from {state.map.name(origin)}"
            f" and loses {counted(fought.attacker_loses, 'clan')};"
            f" {flow.name(defender)} loses {fought.defender_loses or 'none'}."
        )
        if cards and state.rules_version > 1:
            names = listed(state.content.cards[id].name for id in cards)
            text += f" The losses were changed by {names}."
        flow.tell(
            "attacked",
            text,
            people=people,
            defender=defender,
            origin=origin,
            target=target,
            attacker_loses=fought.attacker_loses,
            defender_loses=fought.defender_loses,
            sequel=fought.sequel,
            cards=cards,
        )
        state = state.with_clans(people, {origin: -fought.attacker_loses})
        state = state.with_clans(defender, {target: -fought.defender_loses})
        if fought.sequel == "siege":
            flow.then(Siege(self.turn.seat, people, origin, target))
        elif fought.sequel == "cleared":
            return _conquer(state, Advance(self.turn.seat, people, origin, target), flow)
        return state

    def why_not(self, state: State, action: Action) -> str | None:
        origin, target = region_in(state, action, "from"), region_in(state, action, "to")
        if origin is None or target is None:
            return NO_SUCH_REGION
        if reason := why_not_from(state, self.people, origin, clans_in(action)):
            return reason
        name = state.map.name(target)
        if target in state.map.homelands:
            return _HOMELAND_IS_SAFE
        if target not in state.map.neighbours[origin]:
            return f"{name} is not next to {state.map.name(origin)}."
        if state.rival_in(target, self.people) is None:
            return f"No rival occupies {name}."
        present = state.clans_in(origin, self.people)
        return _outnumbered(state, target, present, "there") or why_not_count(action)


@dataclass(frozen=True)
class Aftermath(PeopleTurn):
    origin: str
    target: str

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        return {"open": {ELSEWHERE: f"First finish your attack on {state.map.name(self.target)}."}}


@dataclass(frozen=True)
class Siege(Aftermath):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [CaptureCity(self), SpareCity(self)]

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "spare"}

    def why_not_other(self, state: State, action: Action) -> str | None:
        return "The city blocks the way. Take it, or leave it standing."


class CaptureCity(PeopleMove[Siege]):
    type = "capture"

    def label_in(self, state: State) -> str:
        verb = "Take" if state.peoples[self.people].spare_cities else "Destroy"
        price = " for 1 clan" if battle.siege_price(state, self.people) else ""
        return f"{verb} the city{price}"

    def do(self, state: State, move: Move, flow: Flow) -> State:
        people, origin, target = self.people, self.turn.origin, self.turn.target
        defender = state.holders[target]
        name, city = flow.name(people), f"the city in {state.map.name(target)}"
        replaced, price = state.peoples[people].spare_cities > 0, battle.siege_price(state, people)
        flow.tell(
            "captured",
            f"{name} {'takes' if replaced else 'destroys'} {city}.",
            people=people,
            defender=defender,
            origin=origin,
            target=target,
            clans=price,
            replaced=replaced,
        )
        state = state.with_clans(people, {origin: -price}).without_city(defender, target)
        if replaced:
            state = state.with_cities(people, target)
        return _conquer(state, Advance(self.turn.seat, people, origin, target), flow)


class SpareCity(PeopleMove[Siege]):
    type = "spare"
    label = "Leave it standing"

    def do(self, state: State, move: Move, flow: Flow) -> State:
        people, target = self.people, self.turn.target
        text = f"{flow.name(people)} leaves the city in {state.map.name(target)} standing."
        flow.tell("spared", text, people=people, target=target)
        return state


@dataclass(frozen=True)
class Advance(Aftermath):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [MoveIn(self)]

    def why_not_other(self, state: State, action: Action) -> str | None:
        most = state.clans_in(self.origin, self.people)
        return f"Choose how many clans move into {state.map.name(self.target)}, from 0 to {most}."


class MoveIn(PeopleMove[Advance]):
    type = "advance"
    label = "Move in"

    def choices(self, state: State) -> Fields | None:
        return {"clans": number(0, state.clans_in(self.turn.origin, self.people))}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        origin, target, clans = self.turn.origin, self.turn.target, move.number("clans")
        flow.tell(
            "advanced",
            f"{flow.name(self.people)} moves {counted(clans, 'clan') if clans else 'nobody'}"
            f" into {state.map.name(target)}.",
            people=self.people,
            path=(origin, target),
            clans=clans,
        )
        return state.with_clans(self.people, {origin: -clans, target: clans})

    def why_not(self, state: State, action: Action) -> str | None:
        return self.turn.why_not_other(state, action)


def _conquer(state: State, advance: Advance, flow: Flow) -> State:
    """Rewards a conquest, which is an attack that leaves the defender nothing in the region."""
    people, own = advance.people, state.peoples[advance.people]
    coins = sum(power.coins for power in state.powers(people, Plunder))
    points = sum(power.points for power in state.powers(people, Glory))
    spoils = listed(counted(n, noun) for n, noun in ((coins, "coin"), (points, "point")) if n)
    flow.tell(
        "conquest",
        f"{state.map.name(advance.target)} falls to {flow.name(people)}"
        + (f", who gains {spoils}." if spoils else "."),
        people=people,
        target=advance.target,
        coins=coins,
        points=points,
    )
    if state.clans_in(advance.origin, people):
        flow.then(advance)
    return state.with_people(
        people,
        conquests=own.conquests + 1,
        coins=own.coins + coins,
        war_points=own.war_points + points,
    )
