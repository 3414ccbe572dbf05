"""The auxiliary that each new planet offers the Guard."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from longtable.engine import LAPSE, Action, Chance, Flow, Lapse, Move, Offer, Turn, offer
from longtable.games.world_eater.content.limits import GUARD_CAP
from longtable.games.world_eater.content.phrasebook import say
from longtable.games.world_eater.rules.actions.base import run_out_of_time
from longtable.games.world_eater.state import State
from longtable.games.world_eater.state.world import Unit


def reveal_auxiliary(state: State, flow: Flow) -> State:
    if not state.auxiliary_deck:
        return state
    (card,), deck = state.auxiliary_deck.take(1)
    state = replace(state, auxiliary_deck=deck)
    flow.show(card)
    flow.tell("revealed", say("{card} offers to join the Guard.", card=state.name(card)), card=card)
    if state.population(guard=True) + state.content.units[card].population > GUARD_CAP:
        return _send_back(
            state, card, say("The Guard has no room for {card}.", card=state.name(card)), flow
        )
    flow.then(Recruit(state.controller, card))
    return state


@dataclass(frozen=True)
class Recruit(Turn[State]):
    """Asks the player who proposed the journey whether the revealed auxiliary joins."""

    card: str

    def offers(self, state: State) -> Sequence[Offer]:
        return [
            offer("recruit", say("Summon {card}", card=state.name(self.card))),
            offer("decline", say("Decline")),
        ]

    def answer(self, state: State, move: Move, flow: Flow) -> State:
        name = state.name(self.card)
        if move.type == "decline":
            return _send_back(
                state, self.card, say("The Guard turns {unit} away.", unit=name), flow
            )
        unit = beside_the_guard(state, Unit(self.card, True, state.guard_planet, 0))
        text = say("{unit} joins the Guard.", unit=name)
        flow.tell("summon", text, unit=unit.id, planet=unit.planet, square=unit.square)
        return replace(state.with_unit(unit), auxiliaries=(*state.auxiliaries, unit.id))

    def default(self, state: State, seat: int, chance: Chance) -> Lapse:
        return LAPSE

    def lapse(self, state: State, flow: Flow) -> State:
        return run_out_of_time(self.answer(state, Move(self.seat, "decline", {}), flow), flow)

    def why_not(self, state: State, seat: int, action: Action) -> str | None:
        return say("First decide whether {card} joins the Guard.", card=state.name(self.card))


def beside_the_guard(state: State, auxiliary: Unit) -> Unit:
    """A copy of `auxiliary`, placed on the free square nearest a protagonist."""
    planet = state.guard_planet
    # On a tie, stand by the protagonist that moves last, so as not to box in the one moving first.
    anchors = [unit.square for unit in reversed(state.living)]
    grid, occupied = state.grid(planet), state.occupied(planet)
    if state.rulings.lands_unboxed:
        spared = occupied | _only_ways_out(state)
        occupied = occupied if spared.issuperset(grid.floor) else spared
    return replace(auxiliary, planet=planet, square=grid.nearest_free(anchors, occupied))


def _only_ways_out(state: State) -> set[int]:
    """The squares on which a newcomer would box in a protagonist when its turn comes."""
    grid, blocked = state.grid(state.guard_planet), state.occupied(state.guard_planet)
    ways = set()
    for unit in state.living:
        square, passed = unit.square, {unit.square}
        # Follow a corridor for as far as the unit could walk along it.
        for _ in range(state.steps(unit)):
            exits = set(grid.neighbours[square]) - blocked - passed
            if len(exits) != 1:
                break
            passed.add(square := exits.pop())
            ways.add(square)
        blocked.discard(unit.square)
    return ways


def _send_back(state: State, card: str, text: str, flow: Flow) -> State:
    flow.tell("declined", text, card=card)
    return replace(state, auxiliary_deck=state.auxiliary_deck.with_shuffled_in([card], flow.chance))
