"""Time banks: each seat's own time for the whole game.

A bank runs down only while the decision's `Clock` runs, so whatever stops that clock or gives it
time back does the same for the banks. It belongs to the seat, whoever holds that.
"""

from collections.abc import Collection, Iterable
from typing import Any

from longtable.engine import Chance, Flow, Game
from longtable.engine.data.values import copy_with
from longtable.engine.moves import Move
from longtable.engine.position import LAPSED, Outcome, Position
from longtable.table.options import LONGEST_MOVE_SECONDS, clock_of
from longtable.table.state import Bank, Table, names

_LEAST_OVERTIME_MS = 10_000
_OVERTIME_SHARE = 20


def opened(game: Game[Any, Any], table: Table) -> Bank | None:
    """Full banks for a game that begins, if its table has them."""
    options = clock_of(game, table.options)
    if "bank_seconds" not in options or not table.version.has_banks:
        return None
    whole = round(1000 * options["bank_seconds"])
    increment = round(1000 * options.get("increment_seconds", 0))
    return Bank((whole,) * len(table.players), whole, increment)


def overtime(bank: Bank) -> int:
    """The least time for each decision of a seat that has run out, so that it can still play."""
    return min(bank.whole, max(_LEAST_OVERTIME_MS, bank.whole // _OVERTIME_SHARE))


def running(table: Table) -> list[int]:
    """The seats whose banks are running down. A bot's time is never counted."""
    return table.people_waiting if table.clock and table.clock.kind == "bank" else []


def deadline(table: Table, seat: int) -> int | None:
    """When the bank of `seat` will be empty, if it is running."""
    return table.at + table.bank.left[seat] if table.bank and seat in running(table) else None


def is_empty(table: Table, seat: int, at: int) -> bool:
    return (empty_at := deadline(table, seat)) is not None and empty_at <= at


def charged(table: Table, ms: int) -> Bank | None:
    """The banks after running for `ms`. One may go below zero, until an outage is given back."""
    if table.bank is None or not ms or not (seats := running(table)):
        return table.bank
    left = tuple(held - ms * (seat in seats) for seat, held in enumerate(table.bank.left))
    return copy_with(table.bank, left=left)


def ran_out(table: Table, seat: int) -> Bank | None:
    """The banks once a deadline of `seat` has passed, which may have been the move's alone."""
    bank = table.bank
    if bank is None or seat in bank.emptied or not is_empty(table, seat, table.at):
        return bank
    return copy_with(bank, emptied=(*bank.emptied, seat))


def after_decision(table: Table, moves: Iterable[Move]) -> Bank | None:
    """The banks once `moves` have settled the decision for which `table.clock` ran.

    Increments wait until now, so that changing a sealed answer earns none.
    """
    bank = table.bank
    if bank is None:
        return None
    is_timed = table.clock is not None and table.clock.kind == "bank"
    movers = {move.seat for move in moves if is_timed and move.type != LAPSED}
    earners = {seat for seat in movers if not table.players[seat].played_by_bot}
    left = tuple(
        min(max(0, held) + bank.increment * (seat in earners), 1000 * LONGEST_MOVE_SECONDS)
        for seat, held in enumerate(bank.left)
    )
    return topped_up(copy_with(bank, left=left), () if table.result else bank.emptied)


def topped_up(bank: Bank | None, seats: Collection[int]) -> Bank | None:
    """The banks, with enough in those of `seats` for one decision."""
    if bank is None or not seats:
        return bank
    least = overtime(bank)
    left = tuple(max(held, least) if s in seats else held for s, held in enumerate(bank.left))
    return copy_with(bank, left=left)


def forfeit(game: Game[Any, Any], table: Table, seat: int, at: int) -> Outcome[Any] | None:
    """The end of the game, if the bank of `seat` is empty `at` that time and the rules end it."""
    return loss_on_time(game, table, seat) if is_empty(table, seat, at) else None


def loss_on_time(game: Game[Any, Any], table: Table, seat: int) -> Outcome[Any] | None:
    """How the game would end if the bank of `seat` were empty. None if it would go on."""
    was = table.dealt
    flow = Flow(Chance(was.key, was.draws), names(table))
    game.out_of_time(was.state, seat, flow)
    if flow.result is None:
        return None
    over = Position(was.state, (), (), was.prompt + 1, was.key, flow.chance.draws, flow.result)
    return Outcome(over, tuple(flow.news), (), Move(seat, LAPSED, {}))
