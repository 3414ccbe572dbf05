"""When each person's time runs out: on the decision's clock, or sooner in their bank."""

from longtable.table.state import Table
from longtable.table.timing import banks


def deadlines(table: Table) -> dict[int, int]:
    """By seat, for the people who are waited for. Empty while no clock runs."""
    clock = table.clock
    if clock is None:
        return {}
    if clock.kind != "bank":
        return dict.fromkeys(table.people_waiting, clock.deadline)
    assert table.bank is not None
    left = table.bank.left
    return {seat: min(clock.deadline, table.at + left[seat]) for seat in banks.running(table)}


def first_deadline(table: Table) -> int | None:
    return min(deadlines(table).values(), default=None)


def has_run_out(table: Table, seat: int, at: int) -> bool:
    return (deadline := deadlines(table).get(seat)) is not None and deadline <= at


def whole_clock(table: Table, seat: int) -> int:
    """The most time that the table's own clock could give `seat` for a decision. 0 with none."""
    in_bank = max(table.bank.whole, table.bank.left[seat]) if table.bank else 0
    return max(table.move_ms or 0, in_bank)
