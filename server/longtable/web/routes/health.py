"""Whether a load balancer should send players to this server."""

import asyncio
import logging
import time

from starlette.requests import Request
from starlette.responses import Response

from longtable.engine import Refusal
from longtable.store import Store, StoreUnavailable
from longtable.web.descriptions import described
from longtable.web.models import OkReply
from longtable.web.replies import reply, store_unavailable

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 3
_SECONDS_BETWEEN_PROBES = 0.25
"""A probe is a write, and every page that has lost its socket keeps asking."""


class Health:
    def __init__(self, store: Store) -> None:
        self.draining = False
        self.store_up = True
        """As of the latest probe."""
        self._store = store
        self._probe: asyncio.Task[bool] | None = None
        self._next_probe = 0.0

    @described("200 while the store can write and the server is not draining.", OkReply)
    async def health(self, request: Request) -> Response:
        if self.draining:
            raise Refusal("draining", "This server is shutting down.")
        if not await self.store_works():
            raise store_unavailable()
        return reply({"ok": True})

    async def store_works(self) -> bool:
        """Everyone who asks at once shares one probe."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._ask_store())
        return await asyncio.shield(self._probe)

    async def _ask_store(self) -> bool:
        await asyncio.sleep(max(0, self._next_probe - time.monotonic()))
        self._next_probe = time.monotonic() + _SECONDS_BETWEEN_PROBES
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await self._store.ping()
        except (StoreUnavailable, TimeoutError):
            self._note(up=False)
        else:
            self._note(up=True)
        return self.store_up

    def _note(self, *, up: bool) -> None:
        if up != self.store_up:
            self.store_up = up
            logger.warning("The store is working again." if up else "The store is not working.")
