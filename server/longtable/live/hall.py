"""Every table of one server: making them, loading them on demand and letting idle ones go."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from typing import Any

from longtable.live import history
from longtable.live.catalogue import Catalogue
from longtable.live.history import Moment
from longtable.live.table import LiveTable, now_ms
from longtable.live.tokens import new_code, tidy_code
from longtable.store import EMPTY, Appended, Store
from longtable.table.options import LONGEST_BOT_SECONDS
from longtable.table.records import Created, encode_record
from longtable.table.reducer import creation

IDLE_SECONDS = 2 * LONGEST_BOT_SECONDS
"""Longer than a bot's pause, so a table is never let go while its bots are playing."""


class Hall:
    def __init__(
        self, store: Store, catalogue: Catalogue, idle_seconds: float = IDLE_SECONDS
    ) -> None:
        self.store = store
        self.catalogue = catalogue
        self.loaded: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._idle_seconds = idle_seconds
        self._sweeper = asyncio.create_task(self._sweep())

    async def create(self, game: str, options: Mapping[str, Any], seed: str | None) -> Created:
        rules = self.catalogue.rules_of(game)
        secret = secrets.token_hex(32) if seed is None else seed
        while True:
            created = creation(
                rules, new_code(), options, secret, seeded=seed is not None, at=now_ms()
            )
            await self.catalogue.keep_packs(rules, self.store)
            outcome = await self.store.append(created.code, EMPTY, encode_record(created))
            if outcome is Appended.STORED:
                return created

    async def table(self, typed_code: str) -> LiveTable:
        code = tidy_code(typed_code)
        if code is None:
            raise history.unknown_table()
        if table := self.loaded.get(code):
            table.last_used = time.monotonic()
            return table
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        # Others may be waiting for the same load, so one caller's leaving must not cancel it.
        return await asyncio.shield(self._loading[code])

    async def moment(self, code: str, seq: int) -> Moment:
        return await history.load(self.store, self.catalogue, code, until=seq)

    def unload_idle(self) -> None:
        stale = time.monotonic() - self._idle_seconds
        for table in list(self.loaded.values()):
            if not table.audience and table.last_used < stale:
                table.stop()

    async def close(self) -> None:
        for task in (self._sweeper, *self._loading.values()):
            task.cancel()
        for table in list(self.loaded.values()):
            table.stop()
        await self.store.close()

    async def _load(self, code: str) -> LiveTable:
        try:
            moment = await history.load(self.store, self.catalogue, code)
            table = LiveTable(self.store, self.catalogue, moment, lambda: self.loaded.pop(code))
            self.loaded[code] = table
            return table
        finally:
            del self._loading[code]

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(self._idle_seconds / 4)
            self.unload_idle()
