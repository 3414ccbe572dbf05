"""Travel between planets: the Guard votes on its journeys, and the mastermind goes alone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from longtable.engine import (
    ELSEWHERE,
    LAPSE,
    Action,
    Answers,
    Chance,
    Fields,
    Flow,
    Lapse,
    Move,
    Offer,
    Reasons,
    Together,
    offer,
    one,
    one_then,
    or_list,
    reason_for,
    text_in,
)
from longtable.games.world_eater.content.grid import Side
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import UnitRule, past_combat
from longtable.games.world_eater.rules.actions.recruiting import reveal_auxiliary
from longtable.games.world_eater.state import State

_TRAVEL_HAS_ENDED = say("Nobody travels in the boss stage.")
_NOT_AN_EDGE = say("The mastermind must land on a free square of the planet’s edge.")


def next_planet(state: State) -> str | None:
    return next((planet for planet in state.quest.planets if planet not in state.visited), None)


def destinations(state: State) -> list[str]:
    if state.boss_stage:
        return []
    allowed = [next_planet(state), *state.quest.joined_to(state.guard_planet)]
    return [planet for planet in state.quest.planets if planet in allowed]


def why_the_guard_stays(state: State) -> str | None:
    return why_they_stay(state, [unit.square for unit in state.living])


def why_they_stay(state: State, squares: Sequence[int]) -> str | None:
    """What would keep the Guard from leaving if its protagonists stood on `squares`."""
    grid = state.grid(state.guard_planet)
    if state.boss_stage:
        return _TRAVEL_HAS_ENDED
    if state.travel_decided:
        return say("The Guard decides on travel only once a round.")
    if not squares or not grid.connected(squares):
        return say("To travel, the living protagonists must stand side by side in one group.")
    if not any(square in grid.edge for square in squares):
        return say("To travel, a protagonist must stand on the planet’s edge.")
    return None if destinations(state) else say("No path leads away from this planet.")


class Travel(UnitRule):
    type = "travel"
    label = say("Lead the Guard away")
    kinds = ("protagonist",)
    wrong_kind = say("Only a protagonist can lead the Guard to another planet.")

    def bar(self, state: State) -> str | None:
        return past_combat(state) or why_the_guard_stays(state)

    def choices(self, state: State) -> Fields:
        return {"planet": one(destinations(state))}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        vote = Vote(move.seat, move.text("planet"))
        if vote.seats(state):
            text = say(
                "{player} proposes travelling to {planet}.",
                player=flow.name(move.seat),
                planet=state.name(vote.planet),
            )
            flow.tell("proposal", text, seat=move.seat, planet=vote.planet)
        flow.then(vote)
        return replace(state, travel_decided=True)

    def why_not(self, state: State, action: Action) -> str | None:
        return reason_for(self.unfit(state)["travel"], text_in(action, "planet"))

    def unfit(self, state: State) -> dict[str, Reasons]:
        names = or_list(map(state.name, destinations(state)))
        rule = say(
            "The Guard can go only to the quest’s next planet or along a path: {names}.",
            names=names,
        )
        here = say("The Guard is on {planet} already.", planet=state.name(state.guard_planet))
        return {"travel": {ELSEWHERE: rule, state.guard_planet: here}}


@dataclass(frozen=True)
class Vote(Together[State]):
    """Asks the Guard's other players about a journey. The proposer counts as voting to go."""

    proposer: int
    planet: str
    answers = Answers.OPEN

    def seats(self, state: State) -> list[int]:
        return sorted({state.protagonists[unit.id] for unit in state.living} - {self.proposer})

    def offers(self, state: State, seat: int) -> Sequence[Offer]:
        return [
            offer("go", say("Travel to {planet}", planet=state.name(self.planet))),
            offer("stay", say("Stay here")),
        ]

    def sides(self, moves: Mapping[int, Move]) -> tuple[list[int], list[int]]:
        """The seats for going, and those for staying."""
        going = [self.proposer, *(seat for seat, move in moves.items() if move.type == "go")]
        return going, [seat for seat in moves if seat not in going]

    def resolve(self, state: State, moves: Mapping[int, Move], flow: Flow) -> State:
        going, staying = self.sides(moves)
        carried = len(going) > len(staying)
        if self.seats(state):
            ayes, noes = len(going), len(staying)
            text = (
                say("{ayes} for and {noes} against: the Guard goes.", ayes=ayes, noes=noes)
                if carried
                else say("{ayes} for and {noes} against: the Guard stays.", ayes=ayes, noes=noes)
            )
            flow.tell("vote", text, planet=self.planet, go=going, stay=staying, carried=carried)
        return _arrive(state, self.planet, flow) if carried else state

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say("First vote on travelling to {planet}.", planet=state.name(self.planet))


def _arrive(state: State, planet: str, flow: Flow) -> State:
    origin, occupied = state.guard_planet, state.occupied(planet)
    side = _side_facing(state, planet, origin)
    party, grid = [*(unit.id for unit in state.living), *state.auxiliaries], state.grid(planet)
    free = [square for square in grid.landing(side) if square not in occupied][: len(party)]
    if state.rulings.lands_unboxed:
        free = grid.in_leaving_order(free, occupied)
    squares = dict(zip(party, free, strict=False))
    for unit, square in squares.items():
        state = state.with_unit(state.units[unit], planet=planet, square=square)
    text = say("The Guard travels to {planet}.", planet=state.name(planet))
    flow.tell("travel", text, origin=origin, planet=planet, side=side, squares=squares)
    state = replace(state, guard_planet=planet, travelled=True, stage="combat")
    if planet in state.visited:
        return state
    return reveal_auxiliary(replace(state, visited=(*state.visited, planet)), flow)


def _side_facing(state: State, planet: str, other: str) -> Side:
    places = {place.planet: place for place in state.quest.places}
    across, down = places[other].x - places[planet].x, places[other].y - places[planet].y
    if abs(across) >= abs(down):
        return "east" if across > 0 else "west"
    return "south" if down > 0 else "north"


class Fly(UnitRule):
    """The mastermind's travel to another planet."""

    type = "fly"
    label = say("Travel")
    kinds = ("mastermind",)
    wrong_kind = say("Only the mastermind travels alone. Antagonists never leave their planet.")

    def bar(self, state: State) -> str | None:
        unit = state.actor
        if state.boss_stage:
            return _TRAVEL_HAS_ENDED
        if state.stage != "move":
            return say("The mastermind travels instead of moving, at the start of his turn.")
        if unit.snared:
            return say("{unit} is snared, and cannot travel this turn.", unit=state.name(unit.id))
        if unit.square not in state.grid(unit.planet).edge:
            return say("The mastermind can travel only from a planet’s edge.")
        return None if self._landings(state) else say("No other planet has a free edge square.")

    def _landings(self, state: State) -> dict[str, list[int]]:
        landings = {}
        for planet in state.quest.planets:
            occupied = state.occupied(planet)
            free = [square for square in state.grid(planet).edge if square not in occupied]
            if free and planet != state.actor.planet:
                landings[planet] = free
        return landings

    def choices(self, state: State) -> Fields:
        landings = self._landings(state).items()
        return {"planet": one_then({planet: {"to": one(free)} for planet, free in landings})}

    def do(self, state: State, move: Move, flow: Flow) -> State:
        unit, planet, square = state.actor, move.text("planet"), move.number("to")
        text = say(
            "{unit} travels to {planet}.", unit=state.name(unit.id), planet=state.name(planet)
        )
        flow.tell("fly", text, unit=unit.id, origin=unit.planet, planet=planet, square=square)
        return state.with_unit(unit, planet=planet, square=square).at_stage("combat")

    def why_not(self, state: State, action: Action) -> str | None:
        if (planet := text_in(action, "planet")) not in self._landings(state):
            return reason_for(self.unfit(state)["fly"], planet)
        return _NOT_AN_EDGE

    def unfit(self, state: State) -> dict[str, Reasons]:
        here = state.actor.planet
        planets = {
            ELSEWHERE: say("Choose another planet of this quest, with room on its edge."),
            here: say("He is on {planet} already. Choose another planet.", planet=state.name(here)),
        }
        return {"fly": planets, "land": {ELSEWHERE: _NOT_AN_EDGE}}
