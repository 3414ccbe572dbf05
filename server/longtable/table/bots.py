"""A table's bots, and the estimates behind its hints and reviews. Each knows only its seat."""

from collections.abc import Callable
from typing import Any, TypeAlias

import orjson

from longtable.engine import LAPSE, Action, Chance, Offer, Sight
from longtable.engine.chance import derive_key
from longtable.engine.data.encoding import encode
from longtable.engine.errors import BrokenRule
from longtable.engine.position import Position
from longtable.engine.search import (
    Budget,
    Level,
    MoveValue,
    ShouldStop,
    choose_move,
    choose_optional_move,
    estimate_chances,
    finishing_move,
    has_own_bot,
    rank_moves,
)
from longtable.engine.search.levels import usual_offers
from longtable.engine.widgets import is_seldom_made
from longtable.table.asides import pacing
from longtable.table.state import Rules, Table, names
from longtable.table.timing import banks
from longtable.table.timing.deadlines import deadlines
from longtable.table.views.builder import view

Bot: TypeAlias = Callable[[Sight[Any], Chance], Action | None]


def bot_action(
    rules: Rules,
    table: Table,
    seat: int,
    level: Level = "normal",
    should_stop: ShouldStop | None = None,
) -> Action:
    """The move of a bot at `level`. The same table gives the same move, unless it is stopped."""
    game, position, chance = rules.game, _position(table), _search_chance(table, seat)
    prior = _own_bots_action(rules, table, seat)
    action = choose_move(game, position, seat, names(table), chance, level, prior, should_stop)
    is_spent = pacing.made_for(table, seat) >= pacing.FREE_ASIDES
    return _without_aside(table, seat, action) if is_spent else action


def optional_action(
    rules: Rules,
    table: Table,
    seat: int,
    level: Level = "normal",
    should_stop: ShouldStop | None = None,
) -> Action | None:
    """The optional move of a bot at `level`, or None if it would rather make none."""
    game, chance = rules.game, _search_chance(table, seat)
    if has_own_bot(game):
        return ask_bot_if_it_would(game.bot, rules, table, seat)
    return choose_optional_move(game, table.dealt, seat, names(table), chance, level, should_stop)


def _without_aside(table: Table, seat: int, action: Action) -> Action:
    """`action`, unless it is an aside and the seat could be done with the step instead."""
    position = _position(table)
    if position.step is None or action.get("type") not in position.step.asides:
        return action
    return finishing_move(position, seat, names(table), _search_chance(table, seat)) or action


def move_values(
    rules: Rules, table: Table, seat: int, given: Action | None = None, budget: Budget | None = None
) -> list[MoveValue]:
    """The candidate moves of `seat`, and `given`, best first. The default budget is `hard`'s.

    For a seat that is not asked, or a `given` move that is optional, they are its optional moves.
    """
    game, position, chance = rules.game, _position(table), _search_chance(table, seat)
    budget, optional = budget or Budget(game.search_steps), usual_offers(game, position, seat)
    if given and is_seldom_made(game.drawn_as, given["type"]):
        optional += [o for o in position.optional.get(seat, ()) if o["type"] == given["type"]]
    if seat not in position.asked or any(given and given["type"] == o["type"] for o in optional):
        called = names(table)
        return rank_moves(
            game, position, seat, called, chance, budget, given=given, optional=optional
        )
    prior = _own_bots_action(rules, table, seat)
    return rank_moves(game, position, seat, names(table), chance, budget, prior=prior, given=given)


def win_chances(
    rules: Rules,
    table: Table,
    viewer: int | None = None,
    budget: Budget | None = None,
    *,
    hindsight: bool = False,
) -> list[float]:
    """Each seat's chance of winning, as far as `viewer` (None: a spectator) can tell.

    With `hindsight` it knows every seat's secrets. Use that only to review a finished game.
    """
    # One stream for the whole game, so that a chart of these does not jitter from move to move.
    chance = Chance(derive_key("chances", table.seed))
    budget = budget or Budget(rules.game.search_steps // 10)
    return estimate_chances(
        rules.game, _position(table), viewer, names(table), chance, budget, hindsight=hindsight
    )


def ask_bot(bot: Bot, rules: Rules, table: Table, seat: int) -> Action:
    """The move of a function like `Game.bot`, which is shown only the seat's view."""
    sight = _sight(rules, table, seat, table.dealt.asked[seat], optional=False)
    if (action := bot(sight, bot_chance(table, seat))) is None:
        raise BrokenRule("a bot gave None, which it may only when sight.optional is true")
    return action


def ask_bot_if_it_would(bot: Bot, rules: Rules, table: Table, seat: int) -> Action | None:
    """The same for the seat's optional offers."""
    sight = _sight(rules, table, seat, table.dealt.optional[seat], optional=True)
    return bot(sight, bot_chance(table, seat))


def _sight(
    rules: Rules, table: Table, seat: int, offers: list[Offer], *, optional: bool
) -> Sight[Any]:
    # Through JSON, so that a bot holds nothing that the table's state shares.
    seen, offered = orjson.loads(encode((view(rules, table, seat), offers)))
    content = table.content or rules.content
    return Sight(seat, seen["table"], seen["game"], seen["you"]["game"], offered, content, optional)


def bot_chance(table: Table, seat: int) -> Chance:
    """A stream apart from the deal's, so that how a bot thinks never changes a replay."""
    return Chance(derive_key("bot", table.seed, str(seat), str(table.seq)))


def default_action(rules: Rules, table: Table, seat: int) -> Action | None:
    """What is played for `seat` when its clock runs out. None: the game goes on without it."""
    position = _position(table)
    assert position.step is not None
    if banks.forfeit(rules.game, table, seat, deadlines(table).get(seat, table.at)):
        return None
    default = position.step.default(position.state, seat, bot_chance(table, seat))
    if default is None:
        return _without_aside(table, seat, ask_bot(rules.game.bot, rules, table, seat))
    return None if default is LAPSE else default


def _own_bots_action(rules: Rules, table: Table, seat: int) -> Action | None:
    return ask_bot(rules.game.bot, rules, table, seat) if has_own_bot(rules.game) else None


def _search_chance(table: Table, seat: int) -> Chance:
    return Chance(derive_key("search", table.seed, str(seat), str(table.seq)))


def _position(table: Table) -> Position[Any]:
    assert table.position is not None
    return table.position
