"""Deciding when to push: once for each pending action, if its player is not connected."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Coroutine, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.live.registry import TableRegistry
from longtable.live.table import LiveTable
from longtable.push.pending_actions import (
    PendingAction,
    arisen,
    message_for,
    pending_actions,
    seconds_left,
)
from longtable.push.sender import Delivery, PushSender
from longtable.push.services import Service, Services
from longtable.push.subscriptions import Subscription, Subscriptions
from longtable.store import StoreUnavailable
from longtable.table.state import Table

logger = logging.getLogger(__name__)

WATCH_SECONDS = 90
"""How long a connected player is watched, since their phone may be asleep or about to sleep."""
POLL_SECONDS = 1.0
"""The polling interval. Being away takes two polls, so a page reload causes no push."""
RETRY_SECONDS = (5.0, 30.0)

_LONGEST_WAIT_SECONDS = 15 * 60
_KEPT_SECONDS = 7 * 24 * 3600
_AT_ONCE = 32
_MOST_WAITING = 2000


@dataclass(slots=True)
class _Watch:
    pending: PendingAction
    until: float
    seemed_away: bool = False


class Reminders:
    """Observes only the records that this server stores, so no two servers send the same push."""

    def __init__(
        self, registry: TableRegistry, listed: Iterable[Service] = (), contact: str | None = None
    ) -> None:
        self.services = Services(listed)
        self.subscriptions = Subscriptions(registry.store)
        self.sender = PushSender(registry.store, self.services, contact)
        self.deliveries: Counter[str] = Counter()
        self._registry = registry
        self._watches: dict[str, dict[tuple[int, str], _Watch]] = {}
        self._unexamined: dict[str, tuple[Table, Table]] = {}
        self._next_poll: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._sending = asyncio.Semaphore(_AT_ONCE)
        registry.observers.append(self._observe)

    def stop_watching(self) -> None:
        """Call before the server closes its sockets, after which everyone would seem away.

        Players who are already away are notified now, as no other server would notify them.
        """
        if self._observe in self._registry.observers:
            self._registry.observers.remove(self._observe)
        self._examine_all()
        for code, watches in self._watches.items():
            live = self._registry.loaded.get(code)
            for watch in watches.values():
                if live is None or watch.pending.player not in live.connected:
                    self._start(partial(self._remind, code, watch.pending))
        self._watches.clear()

    async def close(self, patience: float) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=patience)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.sender.close()

    def _observe(self, before: Table, after: Table) -> None:
        if (rematch := after.rematch) and rematch != before.rematch:
            self._start(lambda: self.subscriptions.carry_over(after, rematch))
        code = after.created.code
        # Merge consecutive records, so that they are examined once, at the next poll.
        if (run := self._unexamined.get(code)) and run[1] is before:
            before = run[0]
        elif run:
            self._examine(*run)
        self._unexamined[code] = before, after
        self._poll_soon()

    def _examine_all(self) -> None:
        for run in self._unexamined.values():
            self._examine(*run)
        self._unexamined.clear()

    def _examine(self, before: Table, after: Table) -> None:
        if new := arisen(before, after):
            until = time.monotonic() + WATCH_SECONDS
            watches = self._watches.setdefault(after.created.code, {})
            for pending in new:
                watches[pending.player, pending.kind] = _Watch(pending, until)

    def _poll_soon(self) -> None:
        if not self._next_poll and (self._watches or self._unexamined):
            self._next_poll = asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._next_poll, now = None, time.monotonic()
        self._examine_all()
        for code, watches in list(self._watches.items()):
            live = self._registry.loaded.get(code)
            connected = live.connected if live else ()
            for key, watch in list(watches.items()):
                away = watch.pending.player not in connected
                if away and watch.seemed_away:
                    self._start(partial(self._remind, code, watch.pending))
                    del watches[key]
                elif not away and now > watch.until:
                    del watches[key]
                watch.seemed_away = away
            if not watches:
                del self._watches[code]
        self._poll_soon()

    async def _remind(self, code: str, pending: PendingAction) -> None:
        live = await self._registry.table(code)
        if not _is_due(live, pending):
            return
        token_hash = live.current.table.player(pending.player).token_hash
        devices = [one for one in await self.subscriptions.at(code) if one.token_hash == token_hash]
        devices = [one for one in devices if await live.grants.is_signed_in(one.device)]
        await asyncio.gather(*(self._tell(live, pending, device) for device in devices))

    async def _tell(self, live: LiveTable, pending: PendingAction, device: Subscription) -> None:
        code = live.current.code
        for pause in (0, *RETRY_SECONDS):
            asked = self.sender.seconds_to_wait(device)
            if asked > _LONGEST_WAIT_SECONDS:
                self.deliveries["dropped"] += 1
                return
            await asyncio.sleep(max(pause, asked))
            async with self._sending:
                table = live.current.table
                if not (_is_due(live, pending) and table.player_with(device.token_hash)):
                    return
                left = seconds_left(table, pending, now_ms())
                message = message_for(pending, code, live.current.rules.game.title, left)
                if language := self._registry.catalogue.languages.choose([device.language]):
                    message = {name: language.render(words) for name, words in message.items()}
                # A push is of no use once the move's clock has run out.
                kept = _KEPT_SECONDS if left is None else min(_KEPT_SECONDS, left)
                delivery = await self.sender.deliver(device, message, kept)
            self.deliveries[delivery] += 1
            if delivery is Delivery.GONE:
                await self.subscriptions.remove(code, device.token_hash, device.endpoint)
            if delivery is not Delivery.BUSY:
                return

    def _start(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if len(self._tasks) >= _MOST_WAITING:
            self.deliveries["dropped"] += 1
            return
        task = asyncio.create_task(work())
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreUnavailable):
            self.deliveries["dropped"] += 1
        # A refusal says that the table has been deleted meanwhile.
        elif error and not isinstance(error, Refusal):
            logger.error("A push could not be made.", exc_info=error)


def _is_due(live: LiveTable, pending: PendingAction) -> bool:
    return pending.player not in live.connected and pending in pending_actions(live.current.table)
