"""Writing to a store and listening to it, for the tests of every kind of store."""

import asyncio
import resource
from contextlib import contextmanager, suppress

from longtable.store import EMPTY, Appended, StoreUnavailable


async def write(store, code, *bodies):
    head = EMPTY
    for body in bodies:
        assert await store.log.append(code, head, body) is Appended.STORED
        head = head.after(body)
    return head


async def bodies(store, code):
    return [entry.body for entry in await store.log.read(code, 1, 100_000)]


class Listener:
    """A follower that queues what it hears."""

    def __init__(self, store, code):
        self.log, self.presence, self.posts = asyncio.Queue(), asyncio.Queue(), asyncio.Queue()
        store.follow(code, self)

    def log_grew(self, seq):
        self.log.put_nowait(seq)

    def presence_changed(self):
        self.presence.put_nowait(None)

    def posted(self, channel):
        self.posts.put_nowait(channel)

    async def told_to_reread(self):
        heard = [await queue.get() for queue in (self.log, self.presence, self.posts)]
        assert heard == [None] * 3
        return self


async def retried(attempt):
    """The first true result, trying again as a table does while the store is unavailable."""
    async with asyncio.timeout(60):
        while True:
            with suppress(StoreUnavailable):
                if result := await attempt():
                    return result
            await asyncio.sleep(0.03)


@contextmanager
def files_cannot_grow_past(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
