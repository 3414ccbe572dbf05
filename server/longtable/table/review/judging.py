"""The pieces of a review, each about one position and short enough to be one job for a worker."""

from dataclasses import dataclass

from longtable.engine import Action, Chance, Move
from longtable.engine.chance import derive_key
from longtable.engine.position import legal_move
from longtable.engine.search import Budget, Level, ShouldStop, has_own_bot
from longtable.engine.search.candidates import as_action, move_or_wait
from longtable.engine.search.describing import describe_move
from longtable.engine.search.ranking import compare_moves
from longtable.table.bots import bot_action, move_values, optional_action, win_chances
from longtable.table.review.shapes import Moment
from longtable.table.state import Rules, Table, names

LEAST_LOSS = 0.05
PROOF = 2.5
"""How many standard errors above zero a loss must be, to be more than noise."""
_LEAST_SAMPLES = 16


@dataclass(frozen=True, slots=True)
class Glance:
    chances: list[float]
    """Before the move, knowing every seat's secrets."""
    is_expected: bool
    """The game's own bot would have made the same move."""


@dataclass(frozen=True, slots=True)
class Alternative:
    action: Action
    gain: float


def glance(
    rules: Rules, table: Table, move: Move, steps: int, should_stop: ShouldStop | None = None
) -> Glance:
    chances = win_chances(rules, table, budget=Budget(steps, should_stop), hindsight=True)
    is_expected = has_own_bot(rules.game) and _bot_agrees(rules, table, move, "normal", should_stop)
    return Glance(chances, is_expected)


def _bot_agrees(
    rules: Rules, table: Table, move: Move, level: Level, should_stop: ShouldStop | None
) -> bool:
    is_optional = any(o["type"] == move.type for o in table.dealt.optional.get(move.seat, ()))
    own = (optional_action if is_optional else bot_action)(
        rules, table, move.seat, level, should_stop
    )
    return own is not None and legal_move(table.dealt, move.seat, own) == move


def best_alternative(
    rules: Rules, table: Table, move: Move, steps: int, should_stop: ShouldStop | None = None
) -> Alternative | None:
    """The move that looks better than `move`, on what its seat could know, if any does."""
    played = as_action(move, table.dealt.prompt)
    values = move_values(rules, table, move.seat, played, Budget(steps, should_stop))
    own = next((each for each in values if each.action == played), None)
    if own is None or values[0].value <= own.value:
        return None
    return Alternative(values[0].action, values[0].value - own.value)


def confirm(
    rules: Rules,
    table: Table,
    move: Move,
    better: Action,
    steps: int,
    should_stop: ShouldStop | None = None,
) -> Moment | None:
    """Measures the loss in new samples: the best of many noisy values is always flattered."""
    game, position, seat = rules.game, table.dealt, move.seat
    other = move_or_wait(position, seat, better)
    chance = Chance(derive_key("review", table.seed, str(table.seq)))
    budget = Budget(steps, should_stop)
    loss, error = compare_moves(
        game, position, other, move, names(table), chance, budget, _LEAST_SAMPLES
    )
    if loss < max(LEAST_LOSS, PROOF * error):
        return None
    # Two estimates can disagree, but a player who followed a hint must not be told off for it.
    if _bot_agrees(rules, table, move, "hard", should_stop):
        return None
    content = table.content or rules.content
    return Moment(
        seq=table.seq + 1,
        seat=seat,
        played=dict(as_action(move, position.prompt)),
        better=dict(better),
        loss=round(loss, 3),
        error=round(error, 3),
        played_text=describe_move(game, content, position, move, names(table)),
        better_text=describe_move(game, content, position, other, names(table)),
    )
