"""What The World Eater costs a server, beside the benchmark game in the same run.

python -m loadtests.world_eater_cost --games 40

Bots choose the moves, outside the clock. Every seat's view is built as if for a person.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from statistics import fmean, quantiles
from time import process_time

from loadtests.relay import Relay
from longtable.engine import Chance, Flow
from longtable.engine.diff import encode
from longtable.games.world_eater import WorldEater, limits
from longtable.games.world_eater.boss import begin_boss_stage
from longtable.games.world_eater.cards import UnitCard
from longtable.games.world_eater.state import State
from longtable.games.world_eater.world import Unit
from longtable.live.catalogue import Catalogue
from longtable.live.frames import Picture, patch_frames
from longtable.table.state import Table
from longtable.testing.simulation import Match, PlayerKind

RELAY_MOVES = 200
SHIELD = 600
"""On every unit of a crowded game, so that the caps stay full for more than a move or two."""


@dataclass
class Meter:
    moves: list[float] = field(default_factory=list)
    decisions: list[float] = field(default_factory=list)
    largest_view: int = 0

    def watch(self, match: Match, kind: PlayerKind, goes_on: Callable[[Table], bool]) -> None:
        before = Picture.of(match.rules, match.table)
        while match.table.status == "playing" and goes_on(match.table):
            sizes = (len(encode(before.view(player))) for player in before.own)
            self.largest_view = max(self.largest_view, *sizes)
            began = process_time()
            seat, action = match.choose([kind] * len(match.table.players))
            decided = process_time()
            match.play(seat, action)
            after = Picture.of(match.rules, match.table)
            patch_frames(before, after)
            self.moves.append(process_time() - decided)
            self.decisions.append(decided - began)
            before = after

    def cells(self) -> list[object]:
        timings = [
            f"{1000 * seconds:.2f}"
            for times in (self.moves, self.decisions)
            for seconds in (fmean(times), quantiles(times, n=100)[-1])
        ]
        return [len(self.moves), self.largest_view, *timings]


def state_of(table: Table) -> State:
    assert table.position is not None
    state: State = table.position.state
    return state


def caps_are_full(table: Table) -> bool:
    state = state_of(table)
    populations = state.population(guard=True), state.population(guard=False)
    return populations == (limits.GUARD_CAP, limits.ANTAGONIST_CAP)


def filling(cap: int, cards: Sequence[UnitCard], chance: Chance) -> list[str]:
    """As many cards as can fill `cap` exactly."""
    shuffled = chance.shuffled(cards)
    return next(
        [card.id for card in group]
        for size in range(cap // min(card.population for card in cards), 0, -1)
        for group in combinations(shuffled, size)
        if sum(card.population for card in group) == cap
    )


def crowded(match: Match) -> Match:
    """Skip to a boss stage with both caps full on one planet, and every chest's find in a hand."""
    while state_of(match.table).round == 0:
        match.play(*match.choose(["random"] * len(match.table.players)))
    state, chance = state_of(match.table), match.chance
    atlas, last = state.atlas, state.quest.planets[-1]
    auxiliaries = filling(limits.GUARD_CAP, [*atlas.auxiliaries.values()], chance)
    antagonists = filling(limits.ANTAGONIST_CAP, [*atlas.antagonists.values()], chance)
    squares = chance.shuffled(s for s in state.grid(last).floor if s not in state.occupied(last))
    for card, square in zip(auxiliaries + antagonists, squares, strict=False):
        state = state.with_unit(Unit(card, card in auxiliaries, last, square))
    for unit in state.units.values():
        state = state.with_unit(unit, ether=limits.MOST_ETHER, wounds=10, shield=SHIELD)
    holders = [atlas.mastermind, *state.protagonists]
    for planet, chests in state.chests.items():
        state = state.with_artifacts(chance.pick(holders), *atlas.planets[planet].artifacts)
        found, deck = state.magic_deck.take(len(chests.magic))
        seat = chance.below(len(state.hands))
        state = state.with_hand(seat, magic=state.hands[seat].magic.plus(*found))
        state = replace(state, magic_deck=deck)
    deck = state.auxiliary_deck.without(*auxiliaries)
    state = replace(state, round=2, auxiliaries=tuple(auxiliaries), auxiliary_deck=deck)
    state = begin_boss_stage(state, "", Flow(chance, ()))
    assert match.table.position is not None
    match.table = replace(match.table, position=replace(match.table.position, state=state))
    return match


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--seed", default="cost")
    args = parser.parse_args()
    catalogue = Catalogue()
    rules, relay = catalogue.add(WorldEater()), catalogue.add(Relay())
    meters: dict[str, Meter] = defaultdict(Meter)
    for seed in (f"{args.seed}/{number}" for number in range(args.games)):
        for seats in (WorldEater.min_seats, WorldEater.max_seats):
            match = Match(rules, seats, seed)
            meters[f"Whole games, {seats} seats"].watch(match, "bot", lambda table: True)
            match = crowded(Match(rules, seats, seed))
            meters[f"Both caps full, {seats} seats"].watch(match, "bot", caps_are_full)
        match = Match(relay, Relay.min_seats, seed)
        meters["Relay, 4 seats"].watch(match, "bot", lambda table: table.seq < RELAY_MOVES)
    print("| | Moves | Largest view, bytes | Move, mean ms | p99 | Bot, mean ms | p99 |")
    print("|---" * 7 + "|")
    for title, meter in meters.items():
        print("|", " | ".join(map(str, [title, *meter.cells()])), "|")


if __name__ == "__main__":
    main()
