"""Whose agreement a request needs, and what being away can cost a person."""

from collections.abc import Collection
from dataclasses import replace

from longtable.table.records import TABLE_RULES
from longtable.table.state import Player, Request, Table


def under_current_rules(table: Table) -> Table:
    """The server judges absence by the current rules, even at a table with earlier ones."""
    return table if table.table_rules == TABLE_RULES else replace(table, table_rules=TABLE_RULES)


def has_time(table: Table, person: Player) -> bool:
    """Whether a clock protects them: it has not run out since they last did anything."""
    has_clock = table.status == "playing" and bool(table.move_ms or table.bank)
    return table.version.guards_time and has_clock and not person.timed_out


def voters(table: Table, request: Request) -> list[Player]:
    return [person for person in table.people if person.id not in (request.by, request.target)]


def awaited(table: Table, request: Request, away: Collection[int] = ()) -> list[Player]:
    """The people who have not answered `request`, and are not excused by being `away`."""
    return [
        person
        for person in voters(table, request)
        if person.id not in (*request.agreed, *request.declined)
        and not (person.id in away and _absence_excuses(table, request, person))
    ]


def _absence_excuses(table: Table, request: Request, person: Player) -> bool:
    if request.claim:
        return person.id == request.claim.player or not table.version.guards_seats
    if request.kind == "abandon":
        return person.stand_in and not has_time(table, person)
    return request.kind == "pause"


def has_votes(table: Table, request: Request, away: Collection[int] = ()) -> bool:
    """Whether enough people have agreed, leaving aside the owner's time to object."""
    if request.kind == "expel":
        return 2 * len(request.agreed) > len(voters(table, request))
    # A claim needs at least one agreement, or anyone could take the seat of a lone player.
    return bool(request.agreed or not request.claim) and not awaited(table, request, away)


def is_granted(table: Table, request: Request, away: Collection[int] = ()) -> bool:
    is_early = table.version.guards_seats and request.wait and table.at < request.wait.deadline
    return has_votes(table, request, () if is_early else away)


def is_lost(table: Table, request: Request) -> bool:
    """One refusal ends a request, except that expelling goes by majority."""
    if request.kind == "expel":
        return 2 * len(request.declined) >= len(voters(table, request))
    return bool(request.declined)


def claims_due(table: Table) -> list[int]:
    """When the time to object ends, for each claim that waits for nothing else."""
    return [
        request.wait.deadline
        for request in table.requests
        if request.claim
        and request.wait
        and has_votes(under_current_rules(table), request, [request.claim.player])
    ]
