"""Choosing a bot's move at each level."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Literal, get_args

from longtable.engine.chance import Chance
from longtable.engine.game import Game
from longtable.engine.offers import Action
from longtable.engine.position import Position, legal_move
from longtable.engine.search.budget import Budget, ShouldStop
from longtable.engine.search.candidates import as_action, has_text, offered_moves, open_offers
from longtable.engine.search.ranking import promising_moves, rank_moves

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

_SHARE_OF_STEPS: dict[Level, float] = {"easy": 0.01, "normal": 0.1, "hard": 1}
_EASY_BLUNDERS_ONE_IN = 3


def has_own_bot(game: Game[Any, Any]) -> bool:
    return type(game).bot is not Game.bot


def choose_move(
    game: Game[Any, Any],
    position: Position[Any],
    seat: int,
    names: Sequence[str],
    chance: Chance,
    level: Level,
    prior: Action | None = None,
    should_stop: ShouldStop | None = None,
) -> Action:
    """A legal move for `seat`. `prior` is the move of the game's own bot, if it has one."""
    if prior is not None and level == "normal":
        return prior
    offers = open_offers(position, seat)
    at_random = list(islice(offered_moves(seat, offers, chance), 2))
    promising = promising_moves(game, position, seat, chance)
    fallback = prior or as_action((promising or at_random)[0], position.prompt)
    is_forced = len(promising or at_random) == 1
    if is_forced or (prior and has_text(legal_move(position, seat, prior), offers)):
        return fallback
    if level == "easy":
        if not chance.below(_EASY_BLUNDERS_ONE_IN) and not (
            prior and has_text(at_random[0], offers)
        ):
            return as_action(at_random[0], position.prompt)
        if prior:
            return prior
    budget = Budget(round(game.search_steps * _SHARE_OF_STEPS[level]), should_stop)
    ranked = rank_moves(game, position, seat, names, chance, budget, prior=prior)
    return ranked[0].action if ranked else fallback
