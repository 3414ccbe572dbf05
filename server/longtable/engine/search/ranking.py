"""The root of the search: the value of each candidate move, and each seat's chance of winning."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Any

from longtable.engine.chance import Chance
from longtable.engine.game import Game
from longtable.engine.moves import Move
from longtable.engine.offers import Action, Offer
from longtable.engine.position import LAPSED, Position, advance, legal_move, reshuffle
from longtable.engine.results import final_chances
from longtable.engine.search.budget import Budget, Meter
from longtable.engine.search.candidates import (
    WAITS,
    as_action,
    has_text,
    move_key,
    offered_moves,
    open_offers,
)
from longtable.engine.search.tree import Tree
from longtable.engine.secrets.reveals import is_sealed
from longtable.engine.secrets.sampling import sample_position

_MOST_PROMISING, _MOST_OFFERED = 8, 48
_EVALUATED_SAMPLES = 6
_SAMPLES_BEFORE_PRUNING = 3
# How many standard errors better than the game's own bot's move another must look to replace it.
_PROOF_BY_POLICY, _PROOF_BY_RANDOM_PLAY = 0.5, 2.0


@dataclass(frozen=True, slots=True)
class MoveValue:
    action: Action
    value: float
    """The mover's estimated chance of winning after it, plus half the chance of a draw."""
    error: float
    """The standard error of its difference from the best move's value. Infinite if unknown."""
    samples: int
    out_of: float | None = None
    """In a game that is played for a shared score, the top score of which `value` is a share."""


@dataclass(slots=True, eq=False)
class _Candidate:
    move: Move
    values: list[float] = field(default_factory=list)
    """One for each sample. Candidates meet the same samples in the same order."""

    def lead_over(self, other: "_Candidate") -> tuple[float, float]:
        """The mean difference in the samples that both met, and its standard error."""
        leads = [own - theirs for own, theirs in zip(self.values, other.values, strict=False)]
        mean, count = fmean(leads), len(leads)
        if count == 1:
            return mean, math.inf
        return mean, math.sqrt(sum((lead - mean) ** 2 for lead in leads) / (count - 1) / count)


def rank_moves(
    game: Game[Any, Any],
    position: Position[Any],
    seat: int,
    names: Sequence[str],
    chance: Chance,
    budget: Budget,
    *,
    prior: Action | None = None,
    given: Action | None = None,
    optional: Sequence[Offer] = (),
) -> list[MoveValue]:
    """The seat's candidate moves, judged only on what it may know, with the one to play first.

    `prior`, the move of the game's own bot, stays first unless another is shown to be better.
    `given`, such as a move that was played, is always among the results. An illegal one raises a
    `Refusal`. If the search is stopped before it can compare any moves, the list is empty.
    With `optional`, the candidates are the moves of those offers, and waiting, which wins a tie.
    """
    kept = [legal_move(position, seat, action) for action in (prior, given) if action]
    offers, meter = position.offers[seat], Meter(budget)
    promising = [] if optional else promising_moves(game, position, seat, chance)
    others = promising or _offered(position, seat, optional, names, chance)
    if optional:
        kept.append(Move(seat, WAITS, {}))
    if prior:
        # The search cannot write, so a move with text is left to the game's bot.
        others = [move for move in others if not has_text(move, offers)]
    unique = {move_key(move): _Candidate(move) for move in (*kept, *others)}
    pinned = [unique[move_key(move)] for move in kept]
    candidates = list(unique.values())
    tree = Tree(game, names, meter)

    def sweep(alive: list[_Candidate]) -> bool:
        sample = _without_sealed_answers(sample_position(position, seat, chance), seat)
        key, values = chance.new_key(), list[float]()
        for candidate in alive:
            is_first = not candidate.values
            # With long simulations, a few moves tried twice say more than many tried once.
            if is_first and meter.used > 0.5 and len(values) >= max(2, len(pinned)):
                break
            if meter.must_stop():
                if is_first and len(values) >= len(set(pinned)):
                    break
                return False
            values.append(tree.simulate(sample, candidate.move, Chance(key)).values[seat])
        for candidate, value in zip(alive, values, strict=False):
            candidate.values.append(value)
        return bool(values)

    if not sweep(candidates):
        return []
    alive = candidates = [candidate for candidate in candidates if candidate.values]
    while len(alive) > 1 and meter.used < 1 and sweep(alive):
        alive = _halved(alive, pinned, len(candidates), meter.used)
        if promising and len(alive[0].values) >= _SAMPLES_BEFORE_PRUNING:
            contenders = [each for each in alive[1:] if _may_overtake(each, alive[0])]
            if not contenders:
                break
            alive = list(dict.fromkeys([alive[0], *contenders, *pinned]))
    best = max(alive, key=lambda candidate: sum(candidate.values))
    if prior:
        lead, error = best.lead_over(pinned[0])
        proof = _PROOF_BY_POLICY if promising else _PROOF_BY_RANDOM_PLAY
        best = best if lead > proof * error else pinned[0]
    valued = partial(_valued, best=best, prompt=position.prompt, out_of=tree.out_of)
    rest = [valued(each) for each in candidates if each is not best]
    return [valued(best), *sorted(rest, key=lambda each: -each.value)]


def compare_moves(
    game: Game[Any, Any],
    position: Position[Any],
    move: Move,
    other: Move,
    names: Sequence[str],
    chance: Chance,
    budget: Budget,
    least_samples: int,
) -> tuple[float, float]:
    """How much better `move` is than `other`, on what their seat knows, and the standard error."""
    seat, meter = move.seat, Meter(budget)
    tree, first, second = Tree(game, names, meter), _Candidate(move), _Candidate(other)
    while not first.values or (
        (meter.used < 1 or len(first.values) < least_samples) and not meter.must_stop()
    ):
        sample = _without_sealed_answers(sample_position(position, seat, chance), seat)
        key = chance.new_key()
        for each in (first, second):
            each.values.append(tree.simulate(sample, each.move, Chance(key)).values[seat])
    lead, error = first.lead_over(second)
    return lead, error if len(first.values) >= least_samples // 2 else math.inf


def estimate_chances(
    game: Game[Any, Any],
    position: Position[Any],
    viewer: int | None,
    names: Sequence[str],
    chance: Chance,
    budget: Budget,
    *,
    hindsight: bool = False,
) -> list[float]:
    """Each seat's chance of being a winner, as far as `viewer` (None: a spectator) can tell.

    It uses the game's evaluation where there is one, and otherwise spends `budget` on simulations.
    Teams, shared wins and draws mean that the chances need not add up to 1. With `hindsight`
    it knows whatever any seat knew, which is only for looking back at a finished game.
    """
    if position.result:
        return final_chances(position.result, len(names))
    meter = Meter(budget)
    tree = Tree(game, names, meter)
    found: list[Sequence[float]] = []
    while not found or (meter.used < 1 and not meter.must_stop()):
        if hindsight:
            sample = reshuffle(position, chance.new_key())
        else:
            sample = sample_position(position, viewer, chance)
        estimate = game.win_chances(sample.scene(None))
        found.append(estimate or tree.simulate(sample, None, chance).chances)
        if estimate and (hindsight or len(found) >= _EVALUATED_SAMPLES):
            break
    return [fmean(column) for column in zip(*found, strict=True)]


def promising_moves(
    game: Game[Any, Any], position: Position[Any], seat: int, chance: Chance
) -> list[Move]:
    """The first moves of the game's quick policy, which is shown a sample and never the truth."""
    scene = sample_position(position, seat, chance).scene(seat)
    actions = islice(game.promising_moves(scene, seat, chance), _MOST_PROMISING)
    moves = (legal_move(position, seat, action) for action in actions)
    return list({move_key(move): move for move in moves}.values())


def _offered(
    position: Position[Any],
    seat: int,
    optional: Sequence[Offer],
    names: Sequence[str],
    chance: Chance,
) -> list[Move]:
    """Moves in random order, but with those that can win at once first, so none is left out."""
    sample = sample_position(position, seat, chance)

    def wins(move: Move) -> bool:
        result = advance(sample, move, names).position.result
        return result is not None and seat in result.winners

    moves = offered_moves(seat, optional or open_offers(position, seat), chance)
    return sorted(moves, key=wins, reverse=True)[:_MOST_OFFERED]


def _without_sealed_answers(sample: Position[Any], seat: int) -> Position[Any]:
    """Asks the other seats again, so that they answer as well as the search can, not at random."""
    if not is_sealed(sample):
        return sample
    kept = (move for move in sample.answers if move.seat == seat or move.type == LAPSED)
    return replace(sample, answers=tuple(kept))


def _halved(
    alive: list[_Candidate], pinned: list[_Candidate], at_first: int, used: float
) -> list[_Candidate]:
    """Sequential halving: the worse half goes after each equal share of the budget. Best first."""
    halvings = int(used * math.ceil(math.log2(at_first)))
    ranked = sorted(alive, key=lambda candidate: -sum(candidate.values))
    return list(dict.fromkeys([*ranked[: max(2, math.ceil(at_first / 2**halvings))], *pinned]))


def _may_overtake(candidate: _Candidate, leader: _Candidate) -> bool:
    lead, error = candidate.lead_over(leader)
    return lead + error > 0


def _valued(
    candidate: _Candidate, best: _Candidate, prompt: int, out_of: float | None
) -> MoveValue:
    lead, error = candidate.lead_over(best)
    value = min(max(fmean(best.values) + lead, 0), 1)
    return MoveValue(as_action(candidate.move, prompt), value, error, len(candidate.values), out_of)
