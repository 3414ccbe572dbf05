"""What follows when people are away: a new host, a request granted without them, a table at rest.

Each `..._at` method gives the time of one consequence, and the method after it makes the record.
They follow the current table rules at every table, so an older one is protected too.
"""

from collections.abc import Iterator
from dataclasses import replace

from longtable.clock import now_ms
from longtable.live.fanout.presence import Presence
from longtable.live.scheduling.outages import OutageTracker
from longtable.live.services import GracePeriods
from longtable.table.clocks import move_due
from longtable.table.controls import votes
from longtable.table.controls.pausing import looks_deserted
from longtable.table.options import longest_clock
from longtable.table.records import Counted, Promoted, Record, Rested, Woken
from longtable.table.state import Request, Table


class Absences:
    __slots__ = ("_grace", "_outages", "_presence")

    def __init__(self, presence: Presence, grace: GracePeriods, outages: OutageTracker) -> None:
        self._presence = presence
        self._grace = grace
        self._outages = outages

    def anyone_is_here(self, table: Table) -> bool:
        return any(person.id in self._presence.connected for person in table.people)

    def host_is_replaced_at(self, table: Table) -> int | None:
        if table.host is None or (since := self._presence.away_since(table.host)) is None:
            return None
        if table.ended or not self.anyone_is_here(table):
            return None
        if votes.has_time(votes.under_current_rules(table), table.player(table.host)):
            return None
        at = since + round(1000 * self._grace.host)
        if table.status == "lobby" and (whole := longest_clock(table)):
            # No clock runs in a lobby, so it must have stood idle for as long as one would.
            return max(at, table.at + whole)
        return at

    def replace_host(self, table: Table) -> Record | None:
        at = self.host_is_replaced_at(table)
        if at is None or at > now_ms():
            return None
        here = [person.id for person in table.people if person.id in self._presence.connected]
        return Promoted(table.seq + 1, now_ms(), table.owner if table.owner in here else here[0])

    def request_is_granted_at(self, table: Table) -> int | None:
        return min((at for at, _ in self._grants(table)), default=None)

    def grant_request(self, table: Table) -> Record | None:
        now = now_ms()
        due = (Counted(table.seq + 1, now, away) for at, away in self._grants(table) if at <= now)
        return next(due, None)

    def _grants(self, table: Table) -> Iterator[tuple[int, list[int]]]:
        """When each request can go ahead, and without whom."""
        grants = {r.id: grant for r in table.requests if (grant := self._grant(table, r))}
        for at, away in grants.values():
            # A `Counted` record applies to every request, and must carry none before its time.
            then = replace(table, at=max(at, now_ms()))
            carried = [
                r.id
                for r in table.requests
                if r.kind != "pause" and votes.is_granted(then, r, away)
            ]
            if all(id in grants for id in carried):
                yield max([at, *(grants[id][0] for id in carried)]), away

    def _grant(self, table: Table, request: Request) -> tuple[int, list[int]] | None:
        table, ends = votes.under_current_rules(table), self._grace_ends_at(table)
        if request.claim and (wait := request.wait):
            ends = {request.claim.player: wait.deadline + self._outages.lost_since(wait.since)}
        if not votes.has_votes(table, request, ends):
            return None
        away = [] if request.kind == "expel" else [p.id for p in votes.awaited(table, request)]
        return max((ends[player] for player in away), default=0), away

    def is_deserted(self, table: Table) -> bool:
        return looks_deserted(table) and not self.anyone_is_here(table)

    def rest(self, table: Table) -> Record | None:
        should_rest = move_due(table) is not None and self.is_deserted(table)
        return Rested(table.seq + 1, now_ms()) if should_rest else None

    def wake(self, table: Table) -> Record | None:
        return Woken(table.seq + 1, now_ms()) if table.halted == "resting" else None

    def _grace_ends_at(self, table: Table) -> dict[int, int]:
        """For each disconnected person, the time from which requests no longer wait for them."""
        since = ((person.id, self._presence.away_since(person.id)) for person in table.people)
        grace = round(1000 * self._grace.consent)
        return {player: at + grace for player, at in since if at is not None}
