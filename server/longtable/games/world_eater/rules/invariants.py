"""What must hold in every position."""

from collections import Counter
from collections.abc import Iterator

from longtable.games.world_eater.content import limits
from longtable.games.world_eater.state import State


def broken_invariants(state: State) -> Iterator[str]:
    yield from _in_cards(state)
    yield from _in_units(state)
    if state.population(guard=True) > limits.GUARD_CAP:
        yield "the Guard must keep within its population cap"
    if state.population(guard=False) > limits.ANTAGONIST_CAP:
        yield "the antagonists must keep within their population cap"
    if (
        state.summoning
        and len(state.held_by(state.content.mastermind)) < limits.ARTIFACTS_TO_SUMMON
    ):
        yield "the summoning needs its artifacts"


def _in_cards(state: State) -> Iterator[str]:
    content = state.content
    attacks = [*state.attack_deck, *(card for hand in state.hands for card in hand.attacks)]
    if sorted(attacks) != sorted(content.attacks):
        yield "every attack must be in exactly one place"
    if any(len(hand.attacks) != limits.ATTACK_HAND for hand in state.hands):
        yield f"every player must hold {limits.ATTACK_HAND} attacks"
    magic = [*state.magic_deck, *(card for hand in state.hands for card in hand.magic)]
    if sorted(magic) != sorted(content.magic):
        yield "every magic card must be in exactly one place"
    in_play = [unit for unit in state.units if unit in content.auxiliaries]
    if sorted(in_play) != sorted(state.auxiliaries):
        yield "every auxiliary in the zone must have a counter, and no other"
    # A revealed auxiliary is in neither the deck nor the zone until the Guard decides on it.
    placed = [*state.auxiliary_deck, *state.auxiliaries]
    if len(set(placed)) != len(placed) or len(placed) < len(content.auxiliaries) - 1:
        yield "every auxiliary must be in exactly one place"
    held = Counter(artifact for holding in state.artifacts.values() for artifact in holding)
    if any(count > 1 for count in held.values()):
        yield "no artifact may be held twice"
    if state.living and any(state.held_by(unit) for unit in state.fallen):
        yield "the dead hold no artifacts"


def _in_units(state: State) -> Iterator[str]:
    units = state.units.values()
    if len({(unit.planet, unit.square) for unit in units}) != len(units):
        yield "no two units may share a square"
    for unit in units:
        if unit.planet not in state.chests or unit.square not in state.grid(unit.planet).floor:
            yield f"{unit.id} must stand on the floor of one of the quest’s planets"
        if unit.guard and unit.planet != state.guard_planet:
            yield f"{unit.id} must be with the rest of the Guard"
        if unit.id in state.slain:
            yield f"{unit.id} has left the game"
        if min(unit.wounds, unit.ether, unit.poison, unit.shield, unit.fury) < 0:
            yield f"{unit.id} has a negative count"
        if unit.ether > limits.MOST_ETHER:
            yield f"{unit.id} holds too much ether"
