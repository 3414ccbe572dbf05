"""The most crowded game that the rules allow."""

from dataclasses import replace
from itertools import combinations

from longtable.engine import Flow
from longtable.games.world_eater.content import limits
from longtable.games.world_eater.rules.boss import begin_boss_stage
from longtable.games.world_eater.state.world import Unit

SHIELD = 600
"""Every unit gets this shield, so that the caps stay full for more than a move or two."""


def caps_are_full(state):
    populations = state.population(guard=True), state.population(guard=False)
    return populations == (limits.GUARD_CAP, limits.ANTAGONIST_CAP)


def filling(cap, cards, chance):
    """As many cards as can fill `cap` exactly."""
    shuffled = chance.shuffled(cards)
    return next(
        [card.id for card in group]
        for size in range(cap // min(card.population for card in cards), 0, -1)
        for group in combinations(shuffled, size)
        if sum(card.population for card in group) == cap
    )


def crowded(match):
    """Skip to a boss stage with both caps full on one planet, and every chest's contents held."""
    while match.position.state.round == 0:
        match.play(*match.choose(["random"] * len(match.table.players)))
    state, chance = match.position.state, match.chance
    state = state.without_units(*state.content.antagonists)
    pack, last = state.content, state.quest.planets[-1]
    auxiliaries = filling(limits.GUARD_CAP, [*pack.auxiliaries.values()], chance)
    antagonists = filling(limits.ANTAGONIST_CAP, [*pack.antagonists.values()], chance)
    squares = chance.shuffled(s for s in state.grid(last).floor if s not in state.occupied(last))
    for card, square in zip(auxiliaries + antagonists, squares, strict=False):
        state = state.with_unit(Unit(card, card in auxiliaries, last, square))
    for unit in state.units.values():
        state = state.with_unit(unit, ether=limits.MOST_ETHER, wounds=10, shield=SHIELD)
    holders = [pack.mastermind, *state.protagonists]
    for planet, chests in state.chests.items():
        state = state.with_artifacts(chance.pick(holders), *pack.planets[planet].artifacts)
        found, deck = state.magic_deck.take(len(chests.magic))
        seat = chance.below(len(state.hands))
        state = state.with_hand(seat, magic=state.hands[seat].magic.plus(*found))
        state = replace(state, magic_deck=deck)
    deck = state.auxiliary_deck.without(*auxiliaries)
    state = replace(state, round=2, auxiliaries=tuple(auxiliaries), auxiliary_deck=deck)
    state = begin_boss_stage(state, "", Flow(chance, ()))
    match.table = replace(match.table, position=replace(match.table.position, state=state))
    return match
