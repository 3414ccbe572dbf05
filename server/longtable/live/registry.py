"""Every table of one server: making them, loading them on demand and unloading idle ones."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any

from longtable.catalogue.catalogue import Catalogue, Edition
from longtable.catalogue.runaways import Runaway, require_not_suspended
from longtable.clock import DAY_MS, now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history import loading
from longtable.history.changed_tables import ChangedTables
from longtable.history.copies.writing import write_log
from longtable.history.loading import RulesChanged, VersionedTable
from longtable.history.ownership import not_the_owner, owner_token_hash
from longtable.history.replays import Replays
from longtable.history.shared_tasks import shared_task
from longtable.live.commands.batching import CommandBatcher
from longtable.live.fanout.outbox import Close
from longtable.live.limits import Limits
from longtable.live.links.grants import seat_key
from longtable.live.overload import NoRoom, OverloadMonitor
from longtable.live.quota import Quota
from longtable.live.reviews import Reviews
from longtable.live.scheduling.due_index import poll_due_tables
from longtable.live.scheduling.outages import OutageTracker
from longtable.live.services import GracePeriods, Services
from longtable.live.table import LiveTable
from longtable.live.workers.pool import WorkerPool
from longtable.store import Head, Store, StoreUnavailable
from longtable.table.clocks import next_due
from longtable.table.controls.pack_choice import STANDARD
from longtable.table.records import Created
from longtable.table.reducer import creation
from longtable.tokens import tidy_code

MOST_LISTED = 20
MOST_TABLES = 10_000
IDLE_SECONDS = 120
_BRIEFLY_IDLE_SECONDS = 5
_DRAIN_SECONDS = 2
_LOADS_AT_ONCE = 32
SPECTATORS_WAIT_SECONDS: float = 4
"""A page gives up on a socket that is silent for much longer."""


class TableRegistry:
    def __init__(
        self,
        store: Store,
        catalogue: Catalogue,
        idle_seconds: float = IDLE_SECONDS,
        *,
        limits: Limits | None = None,
        grace: GracePeriods | None = None,
        most_tables: int = MOST_TABLES,
        most_bytes: float = inf,
    ) -> None:
        self.store = store
        self.catalogue = catalogue
        self.limits = limits or Limits()
        self.overload = OverloadMonitor()
        self.workers = WorkerPool(catalogue, self.overload)
        self.changed = ChangedTables(store)
        self._services = Services(
            store,
            catalogue,
            self.changed,
            OutageTracker(store),
            self.workers,
            CommandBatcher(self.overload),
            self.limits,
            grace or GracePeriods(),
        )
        self.quota = Quota(store, most_bytes)
        self.counters = self._services.counters
        self.replays = Replays(store, catalogue)
        self.reviews = Reviews(store, catalogue, self.workers, self.overload)
        self.observers = self._services.observers
        self.projections = self._services.projections
        self.device_checks = self._services.device_checks
        self.loaded: dict[str, LiveTable] = {}
        self.draining = False
        self._most_tables = most_tables
        self._cleared_at = 0.0
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        # Loads are limited so that, after a restart, the first tables asked for are ready early.
        self._loads = asyncio.Semaphore(_LOADS_AT_ONCE)
        self._no_loads_queued = asyncio.Event()
        self._idle_seconds = idle_seconds
        self._tasks = [
            asyncio.create_task(self._sweep()),
            asyncio.create_task(self.overload.watch()),
            asyncio.create_task(self._services.outages.keep_pulsing(self._review_clocks)),
            asyncio.create_task(poll_due_tables(store, self._resume)),
        ]

    def sockets(self) -> int:
        return sum(len(table.subscribers) for table in self.loaded.values())

    async def create(
        self, game: str, options: Mapping[str, Any], seed: str | None, pack: str | None = None
    ) -> Created:
        created = await self.plan_table(self.catalogue.edition(game, pack), options, seed)
        return replace(created, code=await write_log(self.store, created))

    async def plan_table(
        self, edition: Edition, options: Mapping[str, Any], seed: str | None
    ) -> Created:
        """Store a new table's packs, and return its first record, which still lacks a code."""
        rules = edition.rules
        require_not_suspended(rules.game)
        secret = secrets.token_hex(32) if seed is None else seed
        created = creation(rules, "", options, secret, seeded=seed is not None, at=now_ms())
        await self.quota.require()
        await self.catalogue.keep_packs(rules, self.store)
        return replace(created, pack_name=None if edition.name == STANDARD else edition.name)

    async def listed(self) -> list[VersionedTable]:
        """Listed tables that are unfinished and have been played at lately, the newest first."""
        found = []
        for code in await self.store.tables.listed(4 * MOST_LISTED):
            try:
                versioned = (await self.table(code)).current
            except (RulesChanged, Runaway):
                continue  # It keeps its entry, as it opens again once the game's code is mended.
            except Refusal:
                await self.store.tables.set_listed(code, None)
                continue
            table = versioned.table
            if table.status == "finished" or now_ms() - table.at > DAY_MS:
                await self.store.tables.set_listed(code, None)
            elif table.listed:
                found.append(versioned)
            if len(found) == MOST_LISTED:
                break
        return found

    async def delete(self, typed_code: str, token: str) -> None:
        code = tidy_code(typed_code)
        if code is None or await self.store.log.last(code) is None:
            raise loading.unknown_table()
        key = await seat_key(await self.store.blobs.notes(code), self.device_checks, token)
        if await owner_token_hash(self.store, self.catalogue, code) != key:
            raise not_the_owner()
        await self.erase(code)

    async def erase(self, code: str, only_at: Head | None = None) -> None:
        """With `only_at`, the table is being swept away for its age, and projections keep it."""
        last, notes = None, {}
        if self.projections and only_at is None:
            notes = await self.store.blobs.notes(code)
            with suppress(Refusal):
                last = (await loading.load(self.store, self.catalogue, code)).table
        if await self.store.tables.delete(code, only_at):
            if load := self._loading.get(code):
                await asyncio.wait([load])
            self.replays.forget(code)
            self.reviews.forget(code)
            self.changed.forget(code)
            if table := self.loaded.get(code):
                table.stop(Refusal("unknown_table", say("This table has been deleted.")))
            if last:
                await self.projections.deleted(last, notes)

    async def table(self, typed_code: str) -> LiveTable:
        code = tidy_code(typed_code)
        if code is None:
            raise loading.unknown_table()
        if table := self.loaded.get(code):
            table.last_used = time.monotonic()
            return table
        if self.draining:
            raise StoreUnavailable("this server is stopping")
        if code not in self._loading:
            if not self.has_room():
                raise NoRoom("this server holds all the tables that it may")
            self._loading[code] = shared_task(self._load(code))
        # Others may be waiting for the same load, so one caller's leaving must not cancel it.
        return await asyncio.shield(self._loading[code])

    async def let_players_go_first(self) -> None:
        """For a spectator to await: after a restart, many tables wait for their turn to load."""
        if self._loads.locked():
            self._no_loads_queued.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(SPECTATORS_WAIT_SECONDS):
                    await self._no_loads_queued.wait()

    def has_room(self) -> bool:
        """Whether another table fits in memory. At the limit, idle tables are unloaded first."""
        now = time.monotonic()
        if (
            len(self.loaded) + len(self._loading) >= self._most_tables
            and now > self._cleared_at + 1
        ):
            self._cleared_at = now
            self.unload_idle(_BRIEFLY_IDLE_SECONDS)
        return len(self.loaded) + len(self._loading) < self._most_tables

    def unload_idle(self, seconds: float | None = None) -> None:
        stale = time.monotonic() - (self._idle_seconds if seconds is None else seconds)
        for table in list(self.loaded.values()):
            if not table.subscribers and table.last_used < stale:
                table.unload()

    async def drain(self) -> None:
        """Answer the commands in hand, then send every socket to another server."""
        self.draining = True
        self._stop_tasks()
        with suppress(TimeoutError):
            async with asyncio.timeout(_DRAIN_SECONDS):
                await asyncio.gather(*map(self._drain_table, self.loaded.values()))
        self.stop()

    def stop(self) -> None:
        """Stop every table and background task, but leave the store open."""
        self._stop_tasks()
        self.projections.stop()
        self.replays.stop()
        self.reviews.stop()
        self.workers.stop()
        for table in list(self.loaded.values()):
            table.stop(Close.RESTARTING)

    async def close(self) -> None:
        self.stop()
        await self.workers.close()
        await self.store.close()

    def _stop_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _drain_table(self, table: LiveTable) -> None:
        await table.finish_queued()
        table.stop(Close.RESTARTING)

    def _review_clocks(self) -> None:
        for table in self.loaded.values():
            table.scheduler.review()

    async def _resume(self, code: str) -> None:
        """Load a table whose entry in the due-time index has come up, and renew that entry."""
        was_loaded = code in self.loaded
        table = await self.table(code)
        used_at = table.last_used
        await table.refresh()
        await table.update_due_entry()
        await table.project()
        due = next_due(table.current.table)
        is_near = due is not None and due < now_ms() + 1000 * self._idle_seconds
        if not (was_loaded or is_near or table.subscribers or table.last_used != used_at):
            table.last_used = 0  # Nothing needs the table soon, so the next sweep unloads it.

    async def _load(self, code: str) -> LiveTable:
        try:
            await self.changed.refuse_if_known(code)
            async with self._loads:
                versioned = await loading.load(self.store, self.catalogue, code)
            if self._tasks[0].done():
                raise StoreUnavailable("this server is stopping")
            table = LiveTable(self._services, versioned, lambda: self.loaded.pop(code))
            self.loaded[code] = table
            return table
        except RulesChanged as refusal:
            self.changed.note(refusal)
            raise
        finally:
            del self._loading[code]
            if not self._loads.locked():
                self._no_loads_queued.set()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self._idle_seconds / 4)
            self.unload_idle()
