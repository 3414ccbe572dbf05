"""Asking a game's bot for a move, showing it only its seat's view."""

import orjson

from longtable.engine import LAPSE, Action, Chance, Sight
from longtable.engine.chance import derive_key
from longtable.engine.encoding import encode
from longtable.table.state import Rules, Table
from longtable.table.views.builder import view


def bot_action(rules: Rules, table: Table, seat: int) -> Action:
    # Copy the view through JSON, so that a bot cannot change the table's state.
    seen = orjson.loads(encode(view(rules, table, seat)))
    you = seen["you"]
    content = table.content or rules.content
    sight = Sight(seat, seen["table"], seen["game"], you["game"], you["offers"], content)
    return rules.game.bot(sight, bot_chance(table, seat))


def bot_chance(table: Table, seat: int) -> Chance:
    """A random stream separate from the deal's, so that changing a bot never changes a replay."""
    return Chance(derive_key("bot", table.seed, str(seat), str(table.seq)))


def default_action(rules: Rules, table: Table, seat: int) -> Action | None:
    """What is played for `seat` when its clock runs out. None: the game goes on without it."""
    position = table.position
    assert position is not None and position.step is not None
    default = position.step.default(position.state, seat, bot_chance(table, seat))
    if default is None:
        return bot_action(rules, table, seat)
    return None if default is LAPSE else default
