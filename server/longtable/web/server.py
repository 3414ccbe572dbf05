"""Running the app under uvicorn, with the limits and the faster websockets of `longtable serve`."""

import asyncio
import logging
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import uvicorn
from starlette.applications import Starlette

from longtable.web import limits
from longtable.web.context import Context
from longtable.web.guards.connections import limited_http, release, watching_requests
from longtable.web.settings import room_for_sockets
from longtable.web.sockets.transport import DirectSocket

logger = logging.getLogger(__name__)

BACKLOG = 1 << 15
"""Connections waiting to be accepted. After a restart, every phone returns at once."""
MOST_ACCEPTS_A_TURN = 128
_SOCKETS_PER_COPY = 32
"""Under a low limit on open files, copies of the listener must leave some for requests."""


def accepts_a_turn() -> int:
    """uvloop accepts one connection from each listening socket in a turn of its loop, and a busy
    server's turns are long. So it is given this many copies, each of which is an open file."""
    return int(min(MOST_ACCEPTS_A_TURN, 1 + room_for_sockets() / _SOCKETS_PER_COPY))


class Server:
    def __init__(self, app: Starlette, sockets: set[DirectSocket], drain_seconds: float) -> None:
        class WebSocketProtocol(DirectSocket):
            __slots__ = ()

            def __init__(self, app_state: dict[str, Any], **_: object) -> None:
                release(app_state)
                super().__init__(app, sockets)

        self.context: Context = app.state.context
        self._drain_seconds = drain_seconds
        config = uvicorn.Config(
            watching_requests(app, self.context),
            http=limited_http(self.context),
            ws=WebSocketProtocol,
            h11_max_incomplete_event_size=limits.LARGEST_HEAD,
            backlog=BACKLOG,
            lifespan="off",  # `started` runs it, so that a failure is an exception for our caller.
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,  # The app reads them, from --trusted-proxy alone.
            timeout_keep_alive=limits.HEAD_SECONDS,
            timeout_graceful_shutdown=limits.CLOSING_SECONDS,
        )
        self._uvicorn = uvicorn.Server(config)

    async def serve(self, listener: socket.socket, *, obey_signals: bool = False) -> None:
        if obey_signals:
            # Uvicorn is about to install its own handlers, which would stop it without draining.
            self._obey_signals()
            asyncio.get_running_loop().call_soon(self._obey_signals)
        copies = (listener.dup() for _ in range(accepts_a_turn() - 1))
        await self._uvicorn.serve([listener, *copies])

    def stop(self, *, hurry: bool) -> None:
        """Unless hurried, keep serving while the proxy notices that /healthz fails."""
        if not self.context.health.draining:
            self.context.health.draining = True
            logger.info("Draining.")
        wait = 0 if hurry else self._drain_seconds
        asyncio.get_running_loop().call_later(wait, setattr, self._uvicorn, "should_exit", True)

    def _obey_signals(self) -> None:
        loop, health = asyncio.get_running_loop(), self.context.health
        loop.add_signal_handler(signal.SIGINT, lambda: self.stop(hurry=True))
        loop.add_signal_handler(signal.SIGTERM, lambda: self.stop(hurry=health.draining))


@asynccontextmanager
async def started(app: Starlette, drain_seconds: float = 0) -> AsyncIterator[Server]:
    """Runs the app's lifespan. Sockets outlive `Server.serve`, so that their moves are answered."""
    sockets: set[DirectSocket] = set()
    async with app.router.lifespan_context(app):
        yield Server(app, sockets, drain_seconds)
    # Each has been told to close, and is cut after CLOSING_SECONDS if its client does not.
    while sockets:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    logger.info("Stopped.")
