"""All that a table does unasked: bots' moves, clocks running out, and minding who has gone.

Every server that has the table loaded does the same. Each chore's record is proposed against the
log's latest state, so it is stored once however many try.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from operator import itemgetter
from typing import Protocol

from longtable.clock import now_ms
from longtable.engine import Action, Offer, Refusal, random_action
from longtable.history.loading import VersionedTable
from longtable.live.commands.processor import Propose
from longtable.live.fanout.presence import Presence
from longtable.live.services import Services
from longtable.store import StoreUnavailable
from longtable.table.bots import bot_action, bot_chance, default_action
from longtable.table.controls import consent
from longtable.table.controls.pausing import looks_deserted
from longtable.table.controls.undo import latest_move
from longtable.table.due_times import bots_due, bots_waiting, next_due
from longtable.table.records import (
    Acted,
    Counted,
    Excused,
    Expired,
    Promoted,
    Record,
    Rested,
    Woken,
)
from longtable.table.state import Rules, Table

logger = logging.getLogger(__name__)

_SECONDS_AFTER_A_FAULT = 5
_SECONDS_WITHOUT_THE_STORE = 0.5

_when = itemgetter(0)

Chore = Callable[[], Awaitable[object]]
Think = Callable[[Rules, Table, int], Action | None]


class Served(Protocol):
    """What a steward needs of its table."""

    presence: Presence

    @property
    def current(self) -> VersionedTable: ...

    def commit(self, propose: Propose) -> Awaitable[bool]: ...

    def alarm_needs_tending_at(self, due: int | None) -> int | None: ...

    def tend_alarm(self) -> Awaitable[None]: ...


class Scheduler:
    __slots__ = ("_served", "_services", "_stopped", "_task", "_timer", "_timer_at")

    def __init__(self, services: Services, served: Served) -> None:
        self._services = services
        self._served = served
        self._task: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = 0
        self._stopped = False

    def review(self) -> None:
        """Something has changed: see what is due, and when."""
        if self._task or self._stopped or (first := self._first_chore()) is None:
            return
        at, now = first[0], now_ms()
        if at <= now:
            self._task = asyncio.create_task(self._work())
        elif not self._timer or at < self._timer_at:
            # A timer that has become too early is left alone: it only reviews again.
            self._cancel_timer()
            self._timer_at = at
            # If it is late, as after a laptop's sleep, the index of due times prompts a review.
            self._timer = asyncio.get_running_loop().call_later((at - now) / 1000, self._ring)

    def stop(self) -> None:
        self._stopped = True
        self._cancel_timer()
        if self._task:
            self._task.cancel()

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def _ring(self) -> None:
        self._timer = None
        self.review()

    async def _work(self) -> None:
        try:
            while (first := self._first_chore()) and first[0] <= now_ms():
                try:
                    await first[1]()
                except StoreUnavailable:
                    await asyncio.sleep(_SECONDS_WITHOUT_THE_STORE)
                except Exception:
                    logger.exception("Table %s cannot go on by itself.", self._served.current.code)
                    await asyncio.sleep(_SECONDS_AFTER_A_FAULT)
        finally:
            self._task = None
        self.review()

    def _first_chore(self) -> tuple[int, Chore] | None:
        return min(self._chores(), key=_when, default=None)

    def _chores(self) -> Iterator[tuple[int, Chore]]:
        served, limits = self._served, self._services.limits
        table, connected = served.current.table, served.presence.connected
        is_full = limits.is_full(table)
        due = None if is_full else next_due(table)
        if (at := served.alarm_needs_tending_at(due)) is not None:
            # Ahead of a move that is due, or a run of bots would leave its entry to lapse.
            yield (0 if at <= now_ms() else at), served.tend_alarm
        if table.ended or is_full:
            return
        if table.clock and self._services.uptime.lost_since(table.clock.since):
            yield 0, lambda: served.commit(self._excuse)
        if table.halted == "resting" and self._anyone_is_here(table):
            yield 0, lambda: served.commit(self._wake)
        if table.host not in connected and (at := self._host_is_gone_at(table)) is not None:
            yield at, lambda: self._in_absence(self._promote)
        if table.requests and (at := self._request_is_granted_at(table)) is not None:
            yield at, lambda: self._in_absence(self._count)
        if due is not None:
            yield due, self._play_on

    def _anyone_is_here(self, table: Table) -> bool:
        return any(person.id in self._served.presence.connected for person in table.people)

    async def _in_absence(self, propose: Propose) -> bool:
        """Nobody is taken for absent until the other servers have been asked."""
        await self._served.presence.read_elsewhere()
        return await self._served.commit(propose)

    def _excuse(self, table: Table) -> Record | None:
        lost = table.clock and self._services.uptime.lost_since(table.clock.since)
        return Excused(table.seq + 1, now_ms(), lost) if lost else None

    def _wake(self, table: Table) -> Record | None:
        return Woken(table.seq + 1, now_ms()) if table.halted == "resting" else None

    def _rest(self, table: Table) -> Record | None:
        if next_due(table) is None or not looks_deserted(table) or self._anyone_is_here(table):
            return None
        return Rested(table.seq + 1, now_ms())

    def _host_is_gone_at(self, table: Table) -> int | None:
        if table.host is None or table.ended or not self._anyone_is_here(table):
            return None
        since = self._served.presence.away_since(table.host)
        return None if since is None else since + round(1000 * self._services.patience.host)

    def _promote(self, table: Table) -> Record | None:
        at, connected = self._host_is_gone_at(table), self._served.presence.connected
        if at is None or at > now_ms():
            return None
        here = [person.id for person in table.people if person.id in connected]
        return Promoted(table.seq + 1, now_ms(), table.owner if table.owner in here else here[0])

    def _absences(self, table: Table) -> dict[int, int]:
        """From when each disconnected person no longer has a say."""
        grace, presence = round(1000 * self._services.patience.consent), self._served.presence
        since = ((person.id, presence.away_since(person.id)) for person in table.people)
        return {player: at + grace for player, at in since if at is not None}

    def _request_is_granted_at(self, table: Table) -> int | None:
        absences = self._absences(table)
        return min(
            (
                max((absences[p.id] for p in consent.awaited(table, request)), default=0)
                for request in table.requests
                if consent.is_granted(table, request, absences)
            ),
            default=None,
        )

    def _count(self, table: Table) -> Record | None:
        now = now_ms()
        away = [player for player, at in self._absences(table).items() if at <= now]
        granted = any(consent.is_granted(table, request, away) for request in table.requests)
        return Counted(table.seq + 1, now, away) if granted else None

    async def _play_on(self) -> None:
        table = self._served.current.table
        if looks_deserted(table) and not self._anyone_is_here(table):
            await self._in_absence(self._rest)
        elif (bots := bots_waiting(table)) and bots_due(table) <= now_ms():
            await self._decide(bots[0], bot_action, self._bots_move)
        else:
            await self._services.uptime.confirm()
            if people := self._served.current.table.people_waiting:
                await self._decide(people[0], default_action, self._expiry)

    def _bots_move(self, table: Table, seat: int, action: Action | None) -> Record | None:
        if action is None or seat not in bots_waiting(table):
            return None
        player, seq = table.players[seat], table.seq + 1
        return Acted(seq, now_ms(), player.id, f"bot-{seq}", dict(action), player.stand_in or None)

    def _expiry(self, table: Table, seat: int, action: Action | None) -> Record | None:
        now, clock = now_ms(), table.clock
        if not clock or now < clock.deadline or seat not in table.people_waiting:
            return None
        if self._services.uptime.lost_since(clock.since):
            return None
        chosen = None if action is None else dict(action)
        return Expired(table.seq + 1, now, table.players[seat].id, chosen)

    async def _decide(
        self, seat: int, think: Think, record: Callable[[Table, int, Action | None], Record | None]
    ) -> None:
        """Think off the event loop, and store the choice if the seat is still asked the same."""
        versioned = self._served.current
        asked = _question(versioned.table, seat)
        prompt, offers, _ = asked

        def commit(action: Action | None) -> Awaitable[bool]:
            cited = None if action is None else {**action, "prompt": prompt}
            return self._served.commit(
                lambda table: (
                    record(table, seat, cited) if _question(table, seat) == asked else None
                )
            )

        try:
            await commit(await asyncio.to_thread(think, versioned.rules, versioned.table, seat))
        except StoreUnavailable:
            raise
        except Exception as error:
            if isinstance(error, Refusal) and error.code == "unknown_table":
                raise
            logger.exception(
                "The bot in seat %d of %s failed; it plays at random.", seat, versioned.code
            )
            await commit(random_action(offers, bot_chance(versioned.table, seat)))


def _question(table: Table, seat: int) -> tuple[int, list[Offer], int | None]:
    """What a seat is being asked. Any move of its own makes it another question."""
    if table.position is None:
        return 0, [], None
    latest = latest_move(table, seat)
    return (
        table.position.prompt,
        table.position.offers.get(seat, []),
        latest.seq if latest else None,
    )
