"""The time allowed for each decision. Time comes only from the records."""

from longtable.engine.steps import News
from longtable.engine.values import copy_with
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
    news = News("table.excused", "The server was away, and the clock gets that time back.", {})
    return copy_with(table, clock=Clock(table.clock.deadline + record.ms, table.at)), [news]
