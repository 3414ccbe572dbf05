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
    and_list,
    joined,
    number,
    one_then,
    tracked,
)
from longtable.games.genesia.content import amounts
from longtable.games.genesia.content.phrasebook import say
from longtable.games.genesia.content.powers import Glory, Plunder
from longtable.games.genesia.rules import battle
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

_UNOCCUPIED = say("No rival occupies it.")
_TOO_FEW = say("These clans outnumber the defence of no rival next to them.")
_OUT_OF_REACH = say("None of your clans is next to it.")
_HOMELAND_IS_SAFE = say("A homeland cannot be attacked.")


@tracked
def why_not_in_attack(state: State, people: int) -> Reasons:
    """For each region that the people can neither attack nor attack from, the reason why."""
    fronts, stacks = battle.fronts(state, people), state.peoples[people].clans
    reasons = {
        ELSEWHERE: _UNOCCUPIED,
        **dict.fromkeys(state.map.homelands, _HOMELAND_IS_SAFE),
    }
    for region in stacks:
        reasons[region] = _TOO_FEW
    # In ascending order, so that `beside` ends up with the largest stack next to each region.
    by_size = sorted(stacks, key=stacks.__getitem__)
    beside = {other: stacks[own] for own in by_size for other in state.map.neighbours[own]}
    for region, holder in state.holders.items():
        if holder != people:
            most = beside.get(region)
            too_few = _outnumbered(state, region, most, has_origin=False) if most else None
            reasons[region] = too_few or _OUT_OF_REACH
    ends = {end for origin, targets in fronts.items() for end in (origin, *targets)}
    return {region: reason for region, reason in reasons.items() if region not in ends}


def _outnumbered(state: State, target: str, present: int, *, has_origin: bool) -> str | None:
    if present >= (needed := battle.clans_needed(state)[target]):
        return None
    region = state.map.name(target)
    if has_origin:
        return say(
            "You must outnumber the defence of {region}:"
            " that takes {needed} clans, and you have {present} there.",
            region=region,
            needed=needed,
            present=present,
        )
    return say(
        "You must outnumber the defence of {region}:"
        " that takes {needed} clans, and you have {present} next to it.",
        region=region,
        needed=needed,
        present=present,
    )


@dataclass(frozen=True)
class Attack(PeopleTurn):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [MakeAttack(self)]

    def why_not_other(self, state: State, action: Action) -> str | None:
        if action.get("type") in ("pass", "peace"):
            return say("You chose war, so you must make one attack.")
        return super().why_not_other(state, action)

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        return {"open": why_not_in_attack(state, self.people)}


class MakeAttack(PeopleMove[Attack]):
    type = "attack"
    label = say("Attack")

    def choices(self, state: State) -> Fields | None:
        origins: dict[str, Fields] = {}
        for origin, targets in battle.fronts(state, self.people).items():
            clans = CLANS_UP_TO[state.clans_in(origin, self.people)]
            origins[origin] = {"to": one_then(dict.fromkeys(targets, clans))}
        return {"from": one_then(origins)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        people, origin, target = self.people, move.text("from"), move.text("to")
        defender = state.holders[target]
        fought = battle.odds(state, people, origin, target).fight(move.number("clans"))
        cards = battle.deciding_cards(state, people, origin, target, move.number("clans"))
        text = say(
            "{name} attacks {target} from {origin} and loses {clans};"
            " {defender} loses {slain, plural, =0 {none} other {#}}.",
            name=flow.name(people),
            target=state.map.name(target),
            origin=state.map.name(origin),
            clans=amounts.clans(fought.attacker_loses),
            defender=flow.name(defender),
            slain=fought.defender_loses,
        )
        if cards and state.rules_version > 1:
            names = and_list(state.content.cards[id].name for id in cards)
            text = joined([text, say("The losses were changed by {cards}.", cards=names)])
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
            return say(
                "{region} is not next to {origin}.", region=name, origin=state.map.name(origin)
            )
        if state.rival_in(target, self.people) is None:
            return say("No rival occupies {region}.", region=name)
        present = state.clans_in(origin, self.people)
        return _outnumbered(state, target, present, has_origin=True) or why_not_count(action)


@dataclass(frozen=True)
class Aftermath(PeopleTurn):
    origin: str
    target: str

    def region_reasons(self, state: State) -> dict[str, Reasons]:
        region = state.map.name(self.target)
        return {"open": {ELSEWHERE: say("First finish your attack on {region}.", region=region)}}


@dataclass(frozen=True)
class Siege(Aftermath):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [CaptureCity(self), SpareCity(self)]

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "spare"}

    def why_not_other(self, state: State, action: Action) -> str | None:
        return say("The city blocks the way. Take it, or leave it standing.")


class CaptureCity(PeopleMove[Siege]):
    type = "capture"

    def label_in(self, state: State) -> str:
        is_free = not battle.siege_price(state, self.people)
        if state.peoples[self.people].spare_cities:
            return say("Take the city") if is_free else say("Take the city for 1 clan")
        return say("Destroy the city") if is_free else say("Destroy the city for 1 clan")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        people, origin, target = self.people, self.turn.origin, self.turn.target
        defender = state.holders[target]
        name, region = flow.name(people), state.map.name(target)
        replaced, price = state.peoples[people].spare_cities > 0, battle.siege_price(state, people)
        flow.tell(
            "captured",
            say("{name} takes the city in {region}.", name=name, region=region)
            if replaced
            else say("{name} destroys the city in {region}.", name=name, region=region),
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
    label = say("Leave it standing")

    def do(self, state: State, move: Move, flow: Flow) -> State:
        people, target = self.people, self.turn.target
        text = say(
            "{name} leaves the city in {region} standing.",
            name=flow.name(people),
            region=state.map.name(target),
        )
        flow.tell("spared", text, people=people, target=target)
        return state


@dataclass(frozen=True)
class Advance(Aftermath):
    def moves(self) -> Sequence[MoveRule[State]]:
        return [MoveIn(self)]

    def why_not_other(self, state: State, action: Action) -> str | None:
        most = state.clans_in(self.origin, self.people)
        return say(
            "Choose how many clans move into {region}, from 0 to {most}.",
            region=state.map.name(self.target),
            most=most,
        )


class MoveIn(PeopleMove[Advance]):
    type = "advance"
    label = say("Move in")

    def choices(self, state: State) -> Fields | None:
        return {"clans": number(0, state.clans_in(self.turn.origin, self.people))}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        origin, target, clans = self.turn.origin, self.turn.target, move.number("clans")
        flow.tell(
            "advanced",
            say(
                "{name} moves {count, plural, =0 {nobody} one {# clan} other {# clans}} into"
                " {region}.",
                name=flow.name(self.people),
                count=clans,
                region=state.map.name(target),
            ),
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
    name, region = flow.name(people), state.map.name(advance.target)
    spoils = and_list(
        noun(n) for n, noun in ((coins, amounts.coins), (points, amounts.points)) if n
    )
    flow.tell(
        "conquest",
        say(
            "{region} falls to {name}, who gains {spoils}.", region=region, name=name, spoils=spoils
        )
        if coins or points
        else say("{region} falls to {name}.", region=region, name=name),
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
