"""When a game moves on with no command: a clock runs out, or a bot plays.

Time comes only from the records.
"""

from longtable.engine import Together
from longtable.engine.data.values import copy_with
from longtable.engine.steps import News
from longtable.table.controls.control import not_now
from longtable.table.records import Excused
from longtable.table.state import Change, Clock, Table


def restart(table: Table, ms: int | None = None) -> Table:
    """Start the clock for the current prompt, with `ms` left or else the full time."""
    seconds = table.options.get("move_seconds")
    if seconds is None or table.halted:
        return copy_with(table, asked_at=table.at, time_left=None)
    deadline = table.at + (round(1000 * seconds) if ms is None else ms)
    return copy_with(table, asked_at=table.at, clock=Clock(deadline, table.at))


def time_left(table: Table) -> int | None:
    return max(0, table.clock.deadline - table.at) if table.clock else None


def excuse(table: Table, record: Excused) -> Change:
    if table.clock is None:
        raise not_now("No clock is running.")
    text = "The server was away, and the clock gets that time back."
    if record.ms < 0:
        text = "The server's time was put back, and the clock with it."
    news = News("table.excused", text, {})
    return copy_with(table, clock=Clock(table.clock.deadline + record.ms, table.at)), [news]


def next_due(table: Table) -> int | None:
    """When the game would move on with nobody there: a bot's move, or a clock running out."""
    deadline = table.clock.deadline if table.clock and table.people_waiting else None
    if not bots_waiting(table):
        return deadline
    return bots_due(table) if deadline is None else min(deadline, bots_due(table))


def bots_waiting(table: Table) -> list[int]:
    seats = [seat for seat in table.waiting if table.players[seat].played_by_bot]
    # A bot's move would end a request to undo before anyone could answer it.
    if seats and (table.halted or any(request.kind == "undo" for request in table.requests)):
        return []
    step = table.position.step if table.position else None
    if seats and isinstance(step, Together) and step.people_first and table.people_waiting:
        return []
    return seats


def bots_due(table: Table) -> int:
    return table.asked_at + round(1000 * float(table.options["bot_seconds"]))
