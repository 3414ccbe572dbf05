"""Running the application on a listening socket, and stopping without anyone noticing."""

import asyncio
import logging
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import uvicorn

from longtable.web import limits
from longtable.web.accepting import Acceptor
from longtable.web.app import App
from longtable.web.guards.connections import guarded_http
from longtable.web.sockets.conversation import Connection

logger = logging.getLogger(__name__)

_FINISHING_SECONDS = 2
"""For requests before the tables stop, and again after. Docker kills after ten seconds in all."""


class Server(uvicorn.Server):
    def __init__(self, app: App, drain_seconds: float = 0) -> None:
        self._http = guarded_http(app.settings, app.registry, app.admission, app.rejections)
        config = uvicorn.Config(
            app,
            http=self._http,
            ws="none",  # The class above opens them.
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            # By default it would believe whatever is forwarded from this machine.
            proxy_headers=False,
            timeout_keep_alive=limits.HEAD_SECONDS,
            timeout_graceful_shutdown=_FINISHING_SECONDS,
        )
        config.load()
        super().__init__(config)
        self._app = app
        self._drain_seconds = drain_seconds
        self._hurried = asyncio.Event()
        self._acceptors: list[Acceptor] = []

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        protocol = partial(self._http, self.config, self.server_state, {})
        self._acceptors = [Acceptor(listener, protocol) for listener in sockets or ()]

    def stop(self, *, hurry: bool) -> None:
        self._app.health.draining = self.should_exit = True
        if hurry:
            self._hurried.set()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Left to `obey_signals`. Uvicorn would raise them again, before the store is closed."""
        yield

    def obey_signals(self) -> None:
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGINT, lambda: self.stop(hurry=True))
        loop.add_signal_handler(signal.SIGTERM, lambda: self.stop(hurry=self.should_exit))

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        logger.info("Draining.")
        # Everything is still served while the proxy notices that /healthz fails.
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurried.wait(), self._drain_seconds)
        # Before any socket is closed, so that none comes back here.
        for acceptor in self._acceptors:
            acceptor.close()
        await self._finish_requests()
        reminders = self._app.reminders
        reminders.stop_watching()
        await self._app.registry.drain()
        await asyncio.gather(super().shutdown(sockets), reminders.close(_FINISHING_SECONDS))
        logger.info("Stopped.")

    async def _finish_requests(self) -> None:
        """While their tables are still running."""
        connections = self.server_state.connections
        asking = [each for each in connections if not isinstance(each, Connection)]
        for connection in asking:
            connection.shutdown()
        with suppress(TimeoutError):
            async with asyncio.timeout(_FINISHING_SECONDS):
                while not connections.isdisjoint(asking):  # noqa: ASYNC110 (uvicorn has no event)
                    await asyncio.sleep(0.01)
