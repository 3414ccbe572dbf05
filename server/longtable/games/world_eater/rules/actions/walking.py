"""Walking and retreating."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from longtable.engine import (
    ELSEWHERE,
    Action,
    Auto,
    Chance,
    Fields,
    Flow,
    Move,
    Offer,
    Reasons,
    Turn,
    offer,
    one,
    reason_for,
    with_fields,
    with_item,
)
from longtable.games.world_eater.content.cards import GUARD
from longtable.games.world_eater.content.limits import MASTERMIND_SEAT
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import UnitRule, past_combat
from longtable.games.world_eater.rules.actions.chests import Open, open_chest
from longtable.games.world_eater.rules.combat import impacts, labels
from longtable.games.world_eater.rules.combat.outcomes import apply_impacts
from longtable.games.world_eater.state import Stage, State


class Walk(UnitRule):
    type = "move"
    label = say("Move")
    next_stage: ClassVar[Stage] = "combat"

    def bar(self, state: State) -> str | None:
        unit = state.actor
        if unit.id == state.newcomer:
            return say(
                "{unit} has only just been summoned, and cannot move until next turn.",
                unit=state.name(unit.id),
            )
        if state.stage != "move" and not (state.travelled and unit.guard):
            return say("{unit} has had its move this turn.", unit=state.name(unit.id))
        return _why_immobile(state)

    def choices(self, state: State) -> Fields:
        return {"to": one(state.actor_reach)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        return _walk(state, move.number("to"), self.next_stage, flow)

    def why_not(self, state: State, action: Action) -> str | None:
        unit, to = state.actor, action.get("to")
        if type(to) is not int or to not in state.grid(unit.planet).squares:
            return say("Choose a square on this planet.")
        return None if to in state.actor_reach else reason_for(out_of_reach(state), to)


class WalkAndEnd(Walk):
    """Walks and skips combat, which saves a prompt. A chest there is opened, or else offered."""

    type = "move_and_end"
    label = say("Move without fighting")
    next_stage = "open"

    def do(self, state: State, move: Move, flow: Flow) -> State:
        state = super().do(state, move, flow)
        opens = state.rulings.opens_on_arrival and Open().bar(state) is None
        return open_chest(state, flow) if opens else state


class March(Walk):
    """Sends this protagonist, and its player's later ones, towards one square this round."""

    type = "march"
    label = say("Walk together")
    kinds = ("protagonist",)
    wrong_kind = say("Only protagonists walk together.")

    def bar(self, state: State) -> str | None:
        if not state.rulings.group_orders:
            return say("Under this table’s rules, each unit walks by itself.")
        if state.side_on(state.guard_planet, guard=False):
            return say("With an enemy on the planet, each unit walks by itself.")
        if state.stage != "move" or state.actor.snared:
            return super().bar(state)
        living = [unit.id for unit in state.living]
        later = living[living.index(state.actor.id) + 1 :]
        if not any(state.protagonists[unit] == state.controller for unit in later):
            return say("You have no other protagonist still to move this round.")
        return None

    def choices(self, state: State) -> Fields:
        return {"to": one(state.grid(state.guard_planet).floor)}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        marches = with_item(state.marches, move.seat, move.number("to"))
        return march_on(replace(state, marches=marches), flow)

    def why_not(self, state: State, action: Action) -> str | None:
        return say("Choose a square of this planet that is not a wall.")


def march_on(state: State, flow: Flow) -> State:
    """Walk the active protagonist as near as it can get to where its player is marching."""
    unit, grid = state.actor, state.grid(state.actor.planet)
    steps = grid.walks(state.marches[state.controller])
    others = {other.square for other in state.living if other.id != unit.id}
    # Of equally near squares, take one beside another protagonist, since travel needs one group.
    to = min(
        (unit.square, *state.actor_reach),
        key=lambda square: (steps[square], others.isdisjoint(grid.neighbours[square])),
    )
    return state.at_stage("combat") if to == unit.square else _walk(state, to, "combat", flow)


class Retreat(Walk):
    type = "retreat"
    label = say("Retreat")
    kinds = GUARD
    wrong_kind = say("Only the Guard retreats.")

    def bar(self, state: State) -> str | None:
        if not state.beside(state.actor, guard=False):
            return say("Only a unit next to an antagonist can retreat.")
        return past_combat(state) or _why_immobile(state)

    def do(self, state: State, move: Move, flow: Flow) -> State:
        coin = flow.chance.pick(("heads", "tails"))
        name = state.name(state.actor.id)
        text = (
            say("{unit} retreats, and the coin shows heads.", unit=name)
            if coin == "heads"
            else say("{unit} retreats, and the coin shows tails.", unit=name)
        )
        flow.tell("retreat", text, unit=state.active, coin=coin)
        if coin == "tails":
            flow.then(PartingBlow(MASTERMIND_SEAT))
        flow.then(Flee(move.number("to")))
        return state.at_stage("open")


@dataclass(frozen=True)
class PartingBlow(Turn[State]):
    """Asks the mastermind whether to strike a unit whose retreat showed tails."""

    def blows(self, state: State) -> dict[str, impacts.Impact]:
        """What each adjacent antagonist would deal."""
        victim = state.actor
        return {
            unit.id: impacts.damage(
                state, victim, [(labels.HALF_ITS_ATTACK, state.profile(unit).attack // 2)]
            )
            for unit in state.beside(victim, guard=False)
        }

    def offers(self, state: State) -> Sequence[Offer]:
        return [
            offer("blow", say("Strike as they flee"), {"unit": one(self.blows(state))}),
            offer("spare", say("Let them go")),
        ]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        if move.type == "spare":
            flow.tell(
                "spared",
                say("{unit} is let go.", unit=state.name(state.actor.id)),
                unit=state.active,
            )
            return state
        striker = move.text("unit")
        blow, lead = (
            self.blows(state)[striker],
            say("{unit} strikes a parting blow", unit=state.name(striker)),
        )
        return apply_impacts(state, [blow], flow, "blow", lead, unit=striker, target=state.active)

    def default(self, state: State, seat: int, chance: Chance) -> Action:
        return {"type": "spare"}

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say(
            "Choose an antagonist next to {unit}, or let them go.", unit=state.name(state.actor.id)
        )


@dataclass(frozen=True)
class Flee(Auto[State]):
    """Makes the retreat's move, if the unit has survived any parting blow."""

    to: int

    def run(self, state: State, flow: Flow) -> State:
        return _walk(state, self.to, state.stage, flow) if state.active in state.units else state


def out_of_reach(state: State) -> Reasons:
    """Why the active unit cannot walk to each square outside its reach."""
    unit = state.actor
    grid, steps, reach = state.grid(unit.planet), state.steps(unit), state.actor_reach
    near = grid.distances[unit.square]
    cut_off = [square for square in grid.floor if near[square] <= steps and square not in reach]
    blocked = (
        (say("The way round walls and units is too long."), cut_off),
        (say("That square is a wall."), grid.walls),
        (say("Someone is standing on that square."), sorted(state.occupied(unit.planet))),
    )
    too_far = say(
        "{unit} can move only {count, plural, one {# square} other {# squares}} here.",
        unit=state.name(unit.id),
        count=steps,
    )
    return {
        ELSEWHERE: too_far,
        **{str(square): reason for reason, squares in blocked for square in squares},
    }


def _why_immobile(state: State) -> str | None:
    unit = state.actor
    if unit.guard and state.travelled:
        return say("The Guard has travelled, so none of it walks again this round.")
    if unit.snared:
        return say("{unit} is snared, and cannot move this turn.", unit=state.name(unit.id))
    if state.occupied(unit.planet) >= {*state.grid(unit.planet).neighbours[unit.square]}:
        return say("{unit} is boxed in.", unit=state.name(unit.id))
    return None


def _walk(state: State, to: int, stage: Stage, flow: Flow) -> State:
    unit, path = state.actor, [to]
    routes = state.routes(unit)
    while path[0] != unit.square:
        path.insert(0, routes[path[0]])
    text = say(
        "{unit} moves {count, plural, one {# square} other {# squares}}.",
        unit=state.name(unit.id),
        count=len(path) - 1,
    )
    flow.tell("move", text, unit=unit.id, planet=unit.planet, path=path)
    return replace(state, units=with_fields(state.units, unit.id, square=to), stage=stage)
