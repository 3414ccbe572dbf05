"""Choosing a bot's move at each level."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, Literal, get_args

from longtable.engine.chance import Chance
from longtable.engine.game import Game
from longtable.engine.offers import Action, Offer
from longtable.engine.position import Position, advance, legal_move
from longtable.engine.search.budget import Budget, ShouldStop
from longtable.engine.search.candidates import (
    WAITS,
    as_action,
    has_text,
    offered_moves,
    open_offers,
)
from longtable.engine.search.ranking import promising_moves, rank_moves
from longtable.engine.secrets.sampling import sample_position
from longtable.engine.widgets import is_seldom_made

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

_SHARE_OF_STEPS: dict[Level, float] = {"easy": 0.01, "normal": 0.1, "hard": 1}
_EASY_BLUNDERS_ONE_IN = 3
_MOST_COMPARED = 32
_NO_DIFFERENCE = 0.01
"""A move this close to waiting is made, or a short search would seldom take part in anything."""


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


def usual_offers(game: Game[Any, Any], position: Position[Any], seat: int) -> list[Offer]:
    """The optional offers that a search may choose or suggest: not such as resigning."""
    optional = position.optional.get(seat, ())
    return [offer for offer in optional if not is_seldom_made(game.drawn_as, offer["type"])]


def choose_optional_move(
    game: Game[Any, Any],
    position: Position[Any],
    seat: int,
    names: Sequence[str],
    chance: Chance,
    level: Level,
    should_stop: ShouldStop | None = None,
) -> Action | None:
    """An optional move that looks no worse for `seat` than waiting, if any does."""
    offers = usual_offers(game, position, seat)
    if not offers:
        return None
    budget = Budget(round(game.search_steps * _SHARE_OF_STEPS[level] / len(offers)), should_stop)

    def ways(offer: Offer) -> int:
        return len(list(islice(offered_moves(seat, [offer], chance), _MOST_COMPARED)))

    # The narrowest first, or the luckiest of many proposals would always beat a plain "accept".
    for offer in sorted(offers, key=ways):
        ranked = rank_moves(game, position, seat, names, chance, budget, optional=[offer])
        for each in ranked:
            if each.action["type"] != WAITS and each.value >= ranked[0].value - _NO_DIFFERENCE:
                return each.action
    return None


def finishing_move(
    position: Position[Any], seat: int, names: Sequence[str], chance: Chance
) -> Action | None:
    """Any move after which the step no longer asks `seat`, if one is found."""
    sample = sample_position(position, seat, chance)
    for offer in open_offers(position, seat):
        for move in islice(offered_moves(seat, [offer], chance), _MOST_COMPARED):
            after = advance(sample, move, names).position
            if after.prompt != position.prompt or seat not in after.waiting:
                return as_action(move, position.prompt)
    return None
