"""When a game moves on with no command: a clock runs out, or a bot plays.

Time comes only from the records.
"""

from dataclasses import replace

from longtable.engine import Together
from longtable.engine.data.values import copy_with
from longtable.engine.errors import BrokenRule
from longtable.engine.language.phrases import say
from longtable.engine.steps import News
from longtable.table.asides import pacing
from longtable.table.controls.control import not_now
from longtable.table.controls.votes import claims_due
from longtable.table.options import LONGEST_MOVE_SECONDS, SHORTEST_MOVE_SECONDS, level_of
from longtable.table.records import Excused
from longtable.table.state import Change, Clock, ClockKind, Request, Table
from longtable.table.timing import banks
from longtable.table.timing.deadlines import first_deadline, whole_clock
from longtable.table.timing.warnings import warning_due

THINK_SECONDS = 2
"""When a search on a server stops by itself."""


def restart(table: Table, ms: int | None = None) -> Table:
    """Start the clock for the current prompt, with `ms` left or else the full time."""
    whole, kind = _allowance(table)
    if whole is None or table.halted:
        return copy_with(table, asked_at=table.at, clock=None, time_left=None)
    if table.requests and _holding(table):
        return copy_with(table, asked_at=table.at, clock=None, time_left=ms)
    deadline = table.at + (whole if ms is None else ms)
    return copy_with(table, asked_at=table.at, clock=Clock(deadline, table.at, whole, kind))


def _allowance(table: Table) -> tuple[int | None, ClockKind]:
    if (limit := _step_limit(table)) is not None:
        return limit, "step"
    if table.bank is None:
        return table.move_ms, "move"
    # Each seat's own bank ends its time, so this need only outlast them all.
    return table.move_ms or 1000 * LONGEST_MOVE_SECONDS, "bank"


def _step_limit(table: Table) -> int | None:
    """The milliseconds that the current step allows, if it has a limit of its own."""
    position = table.position
    seconds = position.step.seconds_allowed(position.state) if position and position.step else None
    if seconds is None:
        if table.window:
            raise BrokenRule("seconds_allowed gave None for a Window, which would never close")
        return None
    if not SHORTEST_MOVE_SECONDS <= seconds <= LONGEST_MOVE_SECONDS:
        span = f"from {SHORTEST_MOVE_SECONDS} to {LONGEST_MOVE_SECONDS}"
        raise BrokenRule(f"seconds_allowed gave {seconds!r}, and not None or a number {span}")
    return round(1000 * seconds)


def run_out(table: Table, seat: int) -> Table:
    """Note that the time of `seat` has run out.

    Missing a step's own short limit does not cost them what the table's longer clock protects.
    """
    player, clock = table.players[seat], table.clock
    is_short = clock is not None and clock.kind == "step" and clock.whole < whole_clock(table, seat)
    player = replace(player, missed=True, timed_out=player.timed_out or not is_short)
    return copy_with(table.with_player(player), bank=banks.ran_out(table, seat))


def time_left(table: Table) -> int | None:
    return max(0, table.clock.deadline - table.at) if table.clock else table.time_left


def hold_for_pause(before: Table, table: Table) -> Table:
    """Stop the clock when a pause is asked for, and start it again if none comes of that."""
    if _holding(table):
        return copy_with(table, clock=None, time_left=time_left(table))
    if table.halted == "paused":
        return copy_with(table, refused_a_pause=())
    if (asked := _holding(before)) and not (table.halted or table.clock or table.result):
        refused = (*table.refused_a_pause, asked.by)
        return restart(copy_with(table, time_left=None, refused_a_pause=refused), table.time_left)
    return table


def _holding(table: Table) -> Request | None:
    """The request to pause that stops the clock. Asking again after a refusal buys no time."""
    if not table.version.pause_holds_clock:
        return None
    asked = (request for request in table.requests if request.kind == "pause")
    return next((request for request in asked if request.by not in table.refused_a_pause), None)


def running(table: Table) -> dict[int | None, Clock]:
    """Each clock that an `Excused` record can extend, by the `request` that it would name."""
    clocks: dict[int | None, Clock] = {None: table.clock} if table.clock else {}
    if table.requests and table.version.guards_seats:
        clocks |= {request.id: request.wait for request in table.requests if request.wait}
    return clocks


def excuse(table: Table, record: Excused) -> Change:
    if (clock := running(table).get(record.request)) is None:
        raise not_now(say("No clock is running."))
    clock = copy_with(clock, deadline=clock.deadline + record.ms, since=table.at)
    for request in table.requests:
        if request.id == record.request:
            return table.with_request(replace(request, wait=clock)), []
    text = say("The server was away, and the clock gets that time back.")
    if record.ms < 0:
        text = say("The server's time was put back, and the clock with it.")
    news = News("table.excused", text, {})
    return copy_with(table, clock=clock, bank=banks.charged(table, -record.ms)), [news]


def next_due(table: Table) -> int | None:
    """When the table would change with nobody there: a move, a warning, or a seat passing on."""
    if not (table.clock or table.requests):
        return move_due(table)
    times = (move_due(table), warning_due(table), *claims_due(table))
    return min((at for at in times if at is not None), default=None)


def move_due(table: Table) -> int | None:
    """When the game would move on with nobody there: a bot's move, or a clock running out."""
    deadline = None
    if table.clock:
        expiry = pacing.next_expiry(table)
        deadline = expiry[0] if expiry else closes_at(table)
    if not bots_waiting(table):
        return deadline
    return bots_begin(table) if deadline is None else min(deadline, bots_begin(table))


def closes_at(table: Table) -> int | None:
    """When the step's time is up, if it is a window and its clock is running."""
    return table.clock.deadline if table.clock and table.window else None


def next_deadline(table: Table) -> int | None:
    """When the first person's time is up, on the clock or in their bank, or a window closes."""
    return first_deadline(table) or closes_at(table)


def bots_waiting(table: Table) -> list[int]:
    """The bots that are asked, whether openly or in secret, with the next to move first."""
    if not table.has_bots:
        return []
    asked = table.waiting or (table.dealt.asked if table.window else ())
    seats = [seat for seat in asked if table.players[seat].played_by_bot]
    if not seats or table.holds_bots:
        return []
    step = table.dealt.step
    if isinstance(step, Together) and step.people_first and table.people_waiting:
        return []
    return pacing.in_turn(table, seats) if table.asides else seats


def bots_begin(table: Table) -> int:
    """A hard bot thinks during its pause, so that nobody sees how long its choice took."""
    is_hard = any(level_of(table, seat) == "hard" for seat in bots_waiting(table))
    return max(table.asked_at, bots_due(table) - is_hard * 1000 * THINK_SECONDS)


def bots_due(table: Table) -> int:
    """When the next bot moves."""
    seats = bots_waiting(table)
    return pacing.answer_due(table, seats[0]) if seats else table.asked_at
