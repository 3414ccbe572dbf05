"""No bot or hint may depend on what its seat may not know."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

from longtable.engine import Chance
from longtable.engine.search import LEVELS, Budget, Level, ShouldStop, has_own_bot
from longtable.engine.secrets import redeal
from longtable.table.bots import bot_action, move_values, optional_action
from longtable.table.hints import has_move_to_suggest, hint
from longtable.table.state import Rules, Table
from longtable.testing.checks.legality import why_invalid
from longtable.testing.fault import Fault

_SIMULATIONS = 3
_ADVICE = (
    "bot may use only its arguments, as may win_chances and promising_moves: keep nothing on the"
    " game or in a module from one call to the next."
)


def check_own_bot(rules: Rules, table: Table, seat: int, chance: Chance) -> None:
    if has_own_bot(rules.game):
        twin = _dealt_again(table, seat, chance)
        _require_same(table, twin, seat, "bot's move", lambda t: _moves(rules, t, seat, "normal"))


def check_search(rules: Rules, table: Table, seat: int, chance: Chance) -> None:
    """Short searches are enough, as the values behind a hint would differ after one peek."""
    twin = _dealt_again(table, seat, chance)
    budget = Budget(rules.game.search_steps, simulations=_SIMULATIONS)
    _check_policy_and_evaluation(rules, table, seat, chance)
    if not has_move_to_suggest(rules, table, seat):
        return
    _require_same(table, twin, seat, "hint", lambda t: move_values(rules, t, seat, None, budget))
    for level in LEVELS:

        def move(dealt: Table, level: Level = level) -> object:
            if level == "hard":  # A hint is that bot's move, with words.
                return hint(rules, dealt, seat, _stopping_soon())
            return _moves(rules, dealt, seat, level)

        _require_same(table, twin, seat, f"{level} bot's move", move)


def _moves(rules: Rules, table: Table, seat: int, level: Level) -> list[object]:
    """The seat's answer if it is asked, and its optional move if it has optional offers."""
    ways = ((bot_action, table.dealt.asked), (optional_action, table.dealt.optional))
    return [think(rules, table, seat, level, _stopping_soon()) for think, of in ways if seat in of]


def _stopping_soon() -> ShouldStop:
    asked = count(1)
    return lambda: next(asked) >= _SIMULATIONS


def _check_policy_and_evaluation(rules: Rules, table: Table, seat: int, chance: Chance) -> None:
    position, seats = table.position, len(table.players)
    assert position is not None
    scene = position.scene(seat)
    for action in rules.game.promising_moves(scene, seat, chance) if seat in position.asked else ():
        if complaint := why_invalid(position, seat, action):
            message = f"the quick policy gave seat {seat} {action!r}. {complaint}"
            raise Fault("bot", message, "promising_moves")
    chances = rules.game.win_chances(position.scene(None))
    if chances is not None and (len(chances) != seats or not all(0 <= c <= 1 for c in chances)):
        message = f"the evaluation {chances!r} is not a number from 0 to 1 for each seat"
        raise Fault("bot", message, "win_chances")


def _require_same(
    table: Table, twin: Table, seat: int, what: str, think: Callable[[Table], object]
) -> None:
    try:
        same = think(table) == think(twin)
    except Exception as error:
        raise Fault("bot", f"working out seat {seat}'s {what} raised {error!r}", "bot") from error
    if not same:
        message = f"seat {seat}'s {what} changes when what it may not know is dealt again"
        raise Fault("leak", message, "bot", _ADVICE)


def _dealt_again(table: Table, seat: int, chance: Chance) -> Table:
    """Dealt without the search's own sampler, so that a mistake in that one shows too."""
    position = table.position
    assert position is not None
    secrets = redeal.secrets_in(position)
    hidden, clues = redeal.hidden_cards(secrets, seat), redeal.card_clues(secrets, seat)
    swaps = redeal.exchanges(hidden, chance, clues)
    position = redeal.reanswer(redeal.redeal(position, seat, swaps, chance), seat, chance)
    return replace(
        table, position=replace(position, key=chance.new_key(), draws=position.draws + 1)
    )
