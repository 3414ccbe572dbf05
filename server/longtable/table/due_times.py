"""When a game moves on with no command: a bot plays, or a clock runs out."""

from longtable.table.state import Table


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
    return seats


def bots_due(table: Table) -> int:
    return table.asked_at + round(1000 * float(table.options["bot_seconds"]))
