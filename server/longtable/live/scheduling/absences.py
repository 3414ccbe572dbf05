"""What follows when people are away: a new host, a request granted without them, a table at rest.

Each `..._at` method gives the time of one consequence, and the method after it makes the record.
"""

from longtable.clock import now_ms
from longtable.live.fanout.presence import Presence
from longtable.live.services import GracePeriods
from longtable.table.clocks import next_due
from longtable.table.controls import consent
from longtable.table.controls.pausing import looks_deserted
from longtable.table.records import Counted, Promoted, Record, Rested, Woken
from longtable.table.state import Table


class Absences:
    __slots__ = ("_grace", "_presence")

    def __init__(self, presence: Presence, grace: GracePeriods) -> None:
        self._presence = presence
        self._grace = grace

    def anyone_is_here(self, table: Table) -> bool:
        return any(person.id in self._presence.connected for person in table.people)

    def host_is_replaced_at(self, table: Table) -> int | None:
        since = None if table.host is None else self._presence.away_since(table.host)
        if since is None or table.ended or not self.anyone_is_here(table):
            return None
        return since + round(1000 * self._grace.host)

    def replace_host(self, table: Table) -> Record | None:
        at = self.host_is_replaced_at(table)
        if at is None or at > now_ms():
            return None
        here = [person.id for person in table.people if person.id in self._presence.connected]
        return Promoted(table.seq + 1, now_ms(), table.owner if table.owner in here else here[0])

    def request_is_granted_at(self, table: Table) -> int | None:
        ends = self._grace_ends_at(table)
        return min(
            (
                max((ends[p.id] for p in consent.awaited(table, request)), default=0)
                for request in table.requests
                if consent.is_granted(table, request, ends)
            ),
            default=None,
        )

    def grant_request(self, table: Table) -> Record | None:
        now = now_ms()
        away = [player for player, at in self._grace_ends_at(table).items() if at <= now]
        granted = any(consent.is_granted(table, request, away) for request in table.requests)
        return Counted(table.seq + 1, now, away) if granted else None

    def is_deserted(self, table: Table) -> bool:
        return looks_deserted(table) and not self.anyone_is_here(table)

    def rest(self, table: Table) -> Record | None:
        should_rest = next_due(table) is not None and self.is_deserted(table)
        return Rested(table.seq + 1, now_ms()) if should_rest else None

    def wake(self, table: Table) -> Record | None:
        return Woken(table.seq + 1, now_ms()) if table.halted == "resting" else None

    def _grace_ends_at(self, table: Table) -> dict[int, int]:
        """For each disconnected person, the time from which requests no longer wait for them."""
        since = ((person.id, self._presence.away_since(person.id)) for person in table.people)
        grace = round(1000 * self._grace.consent)
        return {player: at + grace for player, at in since if at is not None}
