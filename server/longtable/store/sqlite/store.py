"""The SQLite store, put together from its parts."""

import asyncio
import shutil
from pathlib import Path

from longtable.store.interface import (
    Follower,
    Store,
    StoreUnavailable,
    read_everything,
)
from longtable.store.sqlite.blobs import SqliteBlobs, SqliteChat
from longtable.store.sqlite.documents import SqliteDocuments
from longtable.store.sqlite.folder import Folder
from longtable.store.sqlite.log import SqliteLog, SqliteSnapshots
from longtable.store.sqlite.schedule import SqliteSchedule
from longtable.store.sqlite.tables import SqliteTables
from longtable.store.sqlite.worker import Worker
from longtable.store.values import Space


class SqlitePresence:
    """Only one server can use a folder, so there is no other to tell or to hear from."""

    async def announce(self, code: str, body: bytes | None) -> None:
        pass

    async def elsewhere(self, code: str) -> list[bytes]:
        return []


class SqliteStore(Store):
    def __init__(self, folder: Path, *, guest: bool = False) -> None:
        """A `guest`, such as a backup, may use a folder that a server has open."""
        self._path = folder
        self._folder = Folder(folder, guest)
        self._worker = worker = Worker(self._folder)
        self._followers: dict[str, Follower] = {}
        self.log = SqliteLog(worker)
        self.snapshots = SqliteSnapshots(worker)
        self.tables = SqliteTables(worker, self._folder.reclaimer)
        self.chat = SqliteChat(worker)
        self.blobs = SqliteBlobs(worker)
        self.documents = SqliteDocuments(worker)
        self.presence = SqlitePresence()
        self.schedule = SqliteSchedule(worker, self._folder, self._tell_followers)

    def follow(self, code: str, follower: Follower) -> None:
        """No other server can write here. A guest's writes are noticed at the next pulse."""
        self._followers[code] = follower
        asyncio.get_running_loop().call_soon(read_everything, follower)

    def unfollow(self, code: str) -> None:
        self._followers.pop(code, None)

    async def warnings(self) -> list[str]:
        return []

    async def space(self) -> list[Space]:
        [(used, reusable)] = await self._worker.query(
            "SELECT (page_count - freelist_count) * page_size, freelist_count * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        try:
            disk = shutil.disk_usage(self._path)
        except OSError as error:
            raise StoreUnavailable(f"Cannot measure {self._path}: {error.strerror}.") from None
        return [Space(used, disk.free + reusable, disk.total)]

    async def ping(self) -> None:
        await self._worker.prove_writable()
        await self._worker.query("SELECT 1 FROM entries LIMIT 1")

    async def close(self) -> None:
        await self._worker.close()
        self._folder.close()

    def _tell_followers(self) -> None:
        for follower in list(self._followers.values()):
            read_everything(follower)
