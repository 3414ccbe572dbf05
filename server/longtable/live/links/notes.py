"""A loaded table's copy of its private notes, so that checking a token need not read the store."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from longtable.store import Store, StoreUnavailable


class Notes:
    __slots__ = ("_code", "_copy", "_is_stale", "_lock", "_store")

    def __init__(self, store: Store, code: str) -> None:
        self._store = store
        self._code = code
        self._copy: dict[str, bytes] | None = None
        self._is_stale = False
        self._lock = asyncio.Lock()

    async def known(self) -> Mapping[str, bytes]:
        """As of the last notice from the store. While the store is down, as they were before."""
        if self._copy is None:
            return await self.read()
        if self._is_stale or self._lock.locked():
            with suppress(StoreUnavailable):
                return await self.read()
        return self._copy

    async def read(self) -> Mapping[str, bytes]:
        """As the store has them now."""
        async with self._lock:
            self._is_stale = False
            try:
                self._copy = await self._store.blobs.notes(self._code)
            except BaseException:
                self._is_stale = True
                raise
            return self._copy

    async def set(self, name: str, body: bytes | None) -> None:
        try:
            await self._store.blobs.set_note(self._code, name, body)
        finally:
            self.changed()

    def changed(self) -> None:
        self._is_stale = True
