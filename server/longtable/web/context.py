"""What the routes, the middleware and the sockets of one running app share."""

import asyncio
import logging
import time

from starlette.requests import HTTPConnection

from longtable.clubs.service import Clubs
from longtable.history.copies.import_cost import Trials
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.registry import TableRegistry
from longtable.people.service import People
from longtable.push.reminders import Reminders
from longtable.push.webhooks.sender import Webhooks
from longtable.store import Store, StoreUnavailable
from longtable.web.guards.admission import Admission
from longtable.web.guards.server_key import ServerKey
from longtable.web.limits import CLOSING_SECONDS
from longtable.web.settings import Settings
from longtable.web.site.endings import tell_of_endings

logger = logging.getLogger(__name__)

_PROBE_TIMEOUT_SECONDS = 3
_SECONDS_BETWEEN_PROBES = 0.25
"""A probe is a write to the store, and every page that has lost its socket polls /healthz."""


class Context:
    def __init__(self, registry: TableRegistry, settings: Settings) -> None:
        self.registry = registry
        self.settings = settings
        self.health = Health(registry.store)
        self.key = ServerKey(registry.store)
        self.admission = Admission(registry, settings)
        self.people = People(registry)
        self.webhooks = Webhooks(registry.store)
        self.clubs = Clubs(registry, self.people, self.webhooks, settings.webhook_hosts)
        contact = settings.push_contact or settings.public_origin
        self.reminders = Reminders(registry, settings.push_services, contact)
        tell_of_endings(registry, self.webhooks, settings.on_game_end, settings.webhook)
        self.sockets: set[Outbox] = set()
        self.trials = Trials()
        self.lan_url: str | None = None
        """Where a host who is browsing `localhost` sends friends. Only `serve` knows it."""

    async def close(self) -> None:
        """Answer the commands in hand, send every socket to another server, close the store."""
        try:
            self.reminders.stop_watching()
            # First, as making a post may load a table. What is queued meanwhile stays queued.
            await self.webhooks.close(CLOSING_SECONDS)
            await self.registry.drain()
            for socket in self.sockets:
                socket.close(Close.RESTARTING)
            await self.clubs.close()
            await self.reminders.close(CLOSING_SECONDS)
        finally:
            await self.registry.close()


def context_of(connection: HTTPConnection) -> Context:
    context: Context | None = getattr(connection.app.state, "context", None)
    if context is None:
        raise RuntimeError(
            "Longtable has not been started. An app that mounts it must run its lifespan:"
            " Starlette(..., lifespan=app.router.lifespan_context)."
        )
    return context


class Health:
    """Whether a load balancer should send players to this server."""

    def __init__(self, store: Store) -> None:
        self.draining = False
        self.store_up = True
        """As of the latest probe."""
        self._store = store
        self._probe: asyncio.Task[bool] | None = None
        self._next_probe = 0.0

    async def store_works(self) -> bool:
        """Callers who ask at the same time share one probe."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._probe_store())
        return await asyncio.shield(self._probe)

    async def _probe_store(self) -> bool:
        await asyncio.sleep(max(0, self._next_probe - time.monotonic()))
        self._next_probe = time.monotonic() + _SECONDS_BETWEEN_PROBES
        try:
            async with asyncio.timeout(_PROBE_TIMEOUT_SECONDS):
                await self._store.ping()
            up = True
        except (StoreUnavailable, TimeoutError):
            up = False
        if up != self.store_up:
            self.store_up = up
            logger.warning("The store is working again." if up else "The store is not working.")
        return up
