"""Every table of one server: making them, loading them on demand and letting idle ones go."""

import asyncio
import secrets
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from longtable.engine import Refusal
from longtable.live import history
from longtable.live.catalogue import Catalogue
from longtable.live.clock import DAY_MS, now_ms
from longtable.live.copies import write_log
from longtable.live.history import Moment
from longtable.live.ownership import not_the_owner, owner_token_hash
from longtable.live.replays import Replays
from longtable.live.table import LiveTable
from longtable.live.tokens import hash_token, tidy_code
from longtable.store import Head, Store
from longtable.table.options import LONGEST_BOT_SECONDS
from longtable.table.records import Created
from longtable.table.reducer import creation

MOST_LISTED = 20
IDLE_SECONDS = 2 * LONGEST_BOT_SECONDS
"""Longer than a bot's pause, so a table is never let go while its bots are playing."""


class Hall:
    def __init__(
        self, store: Store, catalogue: Catalogue, idle_seconds: float = IDLE_SECONDS
    ) -> None:
        self.store = store
        self.catalogue = catalogue
        self.replays = Replays(store, catalogue)
        self.loaded: dict[str, LiveTable] = {}
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._idle_seconds = idle_seconds
        self._sweeper = asyncio.create_task(self._sweep())

    async def create(self, game: str, options: Mapping[str, Any], seed: str | None) -> Created:
        rules = self.catalogue.rules_of(game)
        secret = secrets.token_hex(32) if seed is None else seed
        created = creation(rules, "", options, secret, seeded=seed is not None, at=now_ms())
        await self.catalogue.keep_packs(rules, self.store)
        return replace(created, code=await write_log(self.store, created))

    async def rematch(self, table: LiveTable, player: int) -> str:
        """The code of the next table for this group. Everyone who asks gets the same one."""
        finished = (await table.refresh()).table
        if finished.status != "finished":
            raise Refusal("not_finished", "A rematch can be made when the game is over.")
        if finished.rematch:
            return finished.rematch
        made = (await self.create(finished.created.game, finished.options, None)).code
        agreed = await table.point_to_rematch(player, made)
        if agreed != made:
            await self.store.delete(made)
        return agreed

    async def listed(self) -> list[Moment]:
        """Listed tables that are unfinished and have been played at lately, the newest first."""
        found = []
        for code in await self.store.listed(4 * MOST_LISTED):
            try:
                moment = (await self.table(code)).moment
            except Refusal:
                await self.store.set_listed(code, None)
                continue
            table = moment.table
            if table.status == "finished" or now_ms() - table.at > DAY_MS:
                await self.store.set_listed(code, None)
            elif table.listed:
                found.append(moment)
            if len(found) == MOST_LISTED:
                break
        return found

    async def delete(self, typed_code: str, token: str) -> None:
        code = tidy_code(typed_code)
        if code is None or await self.store.last(code) is None:
            raise history.unknown_table()
        if await owner_token_hash(self.store, code) != hash_token(token):
            raise not_the_owner()
        await self.erase(code)

    async def erase(self, code: str, only_at: Head | None = None) -> None:
        if await self.store.delete(code, only_at):
            if loading := self._loading.get(code):
                await asyncio.wait([loading])
            self.replays.forget(code)
            if table := self.loaded.get(code):
                table.stop(Refusal("unknown_table", "This table has been deleted."))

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

    def unload_idle(self) -> None:
        stale = time.monotonic() - self._idle_seconds
        for table in list(self.loaded.values()):
            if not table.audience and table.last_used < stale:
                table.stop()

    async def close(self) -> None:
        for task in (self._sweeper, *self._loading.values()):
            task.cancel()
        self.replays.stop()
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
