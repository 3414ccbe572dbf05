"""One simulation: down the tree of moves tried so far, then a rollout, then back up."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

from longtable.engine.chance import Chance
from longtable.engine.game import Game, Scene
from longtable.engine.moves import Move
from longtable.engine.offers import random_action
from longtable.engine.position import CLOSING, Position, advance
from longtable.engine.results import final_chances, shared_payoff, top_score
from longtable.engine.search.budget import Meter
from longtable.engine.search.candidates import WAITS, as_move, move_key, offered_moves, open_offers
from longtable.engine.secrets.reveals import is_sealed
from longtable.engine.steps import Result, Window
from longtable.engine.widgets import is_seldom_made

_EXPLORATION = 0.7
_LONGEST_SIMULATION = 300
_VISITS_PER_PROMISING_MOVE = 16
_FIRST_WIDTH = 12
_DISCOUNT = 0.999
"""For each move before a result, so that a search wins sooner and loses later."""


@dataclass(frozen=True, slots=True)
class Payoff:
    """How one simulation ended, by seat."""

    chances: Sequence[float]
    values: Sequence[float]
    """What the search maximises. A draw counts as half, so it beats a loss."""


@dataclass(slots=True)
class _Edge:
    visits: int = 0
    total: float = 0
    available: int = 0
    """How often the move could have been chosen. It may be legal in only some samples."""
    instant_wins: int = 0

    def priority(self) -> float:
        doubt = math.sqrt(math.log(self.available) / self.visits)
        return self.total / self.visits + _EXPLORATION * doubt


@dataclass(slots=True)
class _Node:
    """One seat's decision, in every sample that reaches it by the same visible moves."""

    visits: int = 0
    edges: dict[Hashable, _Edge] = field(default_factory=dict)
    tried: list[Move] = field(default_factory=list)
    offers: object = None
    """The offers that `tried` and `untried` were drawn from."""
    untried: Iterator[Move] = field(default_factory=lambda: iter(()))


class _Asides:
    """Keeps a simulation moving through a step that has asides, which could go on for ever."""

    def __init__(self, game: Game[Any, Any]) -> None:
        self._drawn_as = game.drawn_as
        self.considered: set[int] = set()
        self._made = 0

    def unasked_move(self, position: Position[Any], chance: Chance) -> Move | None:
        """An optional move, of which each seat considers one a step, or the end of a window."""
        step = position.steps[0]
        if getattr(step, "asides", ()) and (optional := position.optional):
            for seat in chance.shuffled(seat for seat in optional if seat not in self.considered):
                self.considered.add(seat)
                usual = [o for o in optional[seat] if not is_seldom_made(self._drawn_as, o["type"])]
                if usual and chance.below(2):
                    return as_move(seat, random_action(usual, chance))
        return CLOSING if isinstance(step, Window) and not position.waiting else None

    def next_seat(self, position: Position[Any]) -> int:
        """Seats take turns, as the first may have only asides."""
        waiting = position.waiting
        return waiting[self._made % len(waiting)]

    def note(self, before: Position[Any], move: Move, after: Position[Any]) -> None:
        if after.prompt != before.prompt:
            self.considered.clear()
            self._made = 0
        elif len(after.answers) == len(before.answers):
            self.considered.add(move.seat)
            self._made += 1


class Tree:
    def __init__(self, game: Game[Any, Any], names: Sequence[str], meter: Meter) -> None:
        self._game, self._names, self._meter = game, names, meter
        self._nodes: dict[Hashable, _Node] = {}
        self.out_of: float | None = None
        """The game's top score, once a simulation has ended with one."""

    def simulate(self, position: Position[Any], first: Move | None, chance: Chance) -> Payoff:
        """Plays on from a sampled position, beginning with `first` if it is given."""
        game, start = self._game, position.scene(None)
        path: list[tuple[int, _Edge]] = []
        seen: tuple[Hashable, ...] = ()
        sealed: list[tuple[int, Hashable]] = []
        in_tree, estimate, moves = True, None, 0
        asides = _Asides(self._game)
        if first and first.type == WAITS:
            asides.considered.add(first.seat)
            first = None
        while position.result is None and moves < _LONGEST_SIMULATION:
            edge = None
            if first and not moves:
                move = first
            elif unasked := asides.unasked_move(position, chance):
                move = unasked
            elif in_tree:
                seat = asides.next_seat(position)
                # A seat's choice may depend on its own sealed moves, but not on another's.
                own = tuple(key for mover, key in sealed if mover == seat)
                node = self._nodes.setdefault((seen, seat, own), _Node())
                move, edge = self._select(node, position, seat, chance)
                path.append((seat, edge))
                in_tree = edge.visits > 0
            else:
                scene = position.scene(None)
                if game.ends_rollout(start, scene) and (estimate := game.win_chances(scene)):
                    break
                move = self._quick_move(position, asides.next_seat(position), chance)
            before, position = position, advance(position, move, self._names).position
            moves += 1
            asides.note(before, move, position)
            if edge and position.result and self._is_best_ending(position.result, move.seat):
                edge.instant_wins += 1
            if in_tree:
                sealed.append((move.seat, move_key(move)))
                if position.prompt != before.prompt or not is_sealed(before):
                    seen, sealed = (*seen, *sealed), []
                # Candidates are compared at the same point of the game, however deep the tree is.
                in_tree = not self._is_past_horizon(start, position)
        self._meter.steps += max(moves, 1)
        self._meter.simulations += 1
        payoff = Payoff(estimate, estimate) if estimate else self._payoff(position, moves)
        for seat, edge in path:
            edge.visits += 1
            edge.total += payoff.values[seat]
        return payoff

    def _is_best_ending(self, result: Result, seat: int) -> bool:
        shared = shared_payoff(result, len(self._names))
        return seat in result.winners if shared is None else shared == 1

    def _is_past_horizon(self, start: Scene[Any], position: Position[Any]) -> bool:
        has_horizon = type(self._game).ends_rollout is not Game.ends_rollout
        return has_horizon and self._game.ends_rollout(start, position.scene(None))

    def _select(
        self, node: _Node, position: Position[Any], seat: int, chance: Chance
    ) -> tuple[Move, _Edge]:
        """An untried move if the node may widen, or else the best by the UCB1 rule."""
        node.visits += 1
        promising = self._game.promising_moves(position.scene(seat), seat, chance)
        width = 1 + node.visits // _VISITS_PER_PROMISING_MOVE
        moves = [as_move(seat, action) for action in islice(promising, width)]
        choices = []
        for move in moves or self._widened(node, position, seat, chance):
            edge = node.edges.setdefault(move_key(move), _Edge())
            edge.available += 1
            # True of an untried move, and of one that has always won on the spot.
            if edge.instant_wins == edge.visits:
                return move, edge
            choices.append((move, edge))
        return max(choices, key=lambda choice: choice[1].priority())

    def _widened(
        self, node: _Node, position: Position[Any], seat: int, chance: Chance
    ) -> Iterator[Move]:
        """Progressive widening: the more a node is visited, the more of its moves it considers."""
        offers = open_offers(position, seat)
        if offers != node.offers:
            # The same stream each time, so that like offers in other samples give like moves.
            order = Chance(str(position.prompt)) if node.offers else Chance(chance.new_key())
            node.offers, node.tried, node.untried = offers, [], offered_moves(seat, offers, order)
        width = _FIRST_WIDTH + 2 * math.isqrt(node.visits)
        for place, move in enumerate(islice(chain(tuple(node.tried), node.untried), width)):
            if place == len(node.tried):
                node.tried.append(move)
            yield move

    def _quick_move(self, position: Position[Any], seat: int, chance: Chance) -> Move:
        for action in self._game.promising_moves(position.scene(seat), seat, chance):
            return as_move(seat, action)
        return as_move(seat, random_action(open_offers(position, seat), chance))

    def _payoff(self, position: Position[Any], moves: int) -> Payoff:
        seats, result = range(len(self._names)), position.result
        estimate = self._game.win_chances(position.scene(None))
        if result is None:
            even = [1 / len(seats)] * len(seats)
            return Payoff(estimate or even, estimate or even)
        self.out_of = self.out_of or top_score(result, len(seats))
        if estimate:
            return Payoff(estimate, estimate)
        won, shared = final_chances(result, len(seats)), shared_payoff(result, len(seats))
        # A score is not discounted, or ending a few moves sooner would be worth a point.
        if shared is not None and "score" in result.details:
            return Payoff(won, [shared] * len(seats))
        weight = _DISCOUNT**moves if result.winners or shared is not None else 0
        return Payoff(won, [0.5 + (each - 0.5) * weight for each in won])
