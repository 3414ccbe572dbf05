"""Warning a person that their time is running out: once for each decision.

A warning is a record, so that one server alone gives it, and a restart does not give it again.
"""

from longtable.engine.data.values import copy_with
from longtable.engine.language.phrases import say
from longtable.engine.steps import asks_in_secret
from longtable.table.controls.control import not_now
from longtable.table.state import Change, Table
from longtable.table.timing.deadlines import deadlines

_SHORTEST_WARNED_MS = 20_000
"""With less time than this, a warning would arrive together with the push for the turn itself."""
_LEAST_NOTICE_MS, _MOST_NOTICE_MS = 10_000, 6 * 3600_000


def announced_deadlines(table: Table) -> dict[int, int]:
    """By seat, the deadlines that people are alerted to.

    Where seats are asked in secret, every person has one, whether or not they are asked or have
    answered: a phone that buzzed would otherwise give them away.
    """
    if table.clock and asks_in_secret(table.window):
        seats = (seat for seat, player in enumerate(table.players) if not player.played_by_bot)
        return dict.fromkeys(seats, table.clock.deadline)
    return deadlines(table)


def is_warned(table: Table, seat: int) -> bool:
    return bool(table.warned) and (table.dealt.prompt, seat) in table.warned


def warning_due(table: Table) -> int | None:
    return min(_times(table).values(), default=None)


def warn(table: Table) -> Change:
    """It brings no news, and changes no view."""
    prompt = table.dealt.prompt if table.position else 0
    due = [(prompt, seat) for seat, at in _times(table).items() if at <= table.at]
    if not due:
        raise not_now(say("Nobody's time is running out."))
    earlier = (each for each in table.warned if each[0] == prompt)
    return copy_with(table, warned=(*earlier, *due)), []


def _times(table: Table) -> dict[int, int]:
    """When to warn each seat that has not been warned: with a quarter of its time left."""
    if table.clock is None or not table.version.warns:
        return {}
    return {
        seat: deadline - min(max(time // 4, _LEAST_NOTICE_MS), _MOST_NOTICE_MS)
        for seat, deadline in announced_deadlines(table).items()
        if (time := deadline - table.asked_at) >= _SHORTEST_WARNED_MS and not is_warned(table, seat)
    }
