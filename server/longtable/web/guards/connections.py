"""Limits on HTTP connections, which an ASGI app cannot see until a whole request has come.

They use only the callbacks of `asyncio.Protocol`, and ASGI messages.
"""

import asyncio
from typing import Any

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from longtable.live.timers import Timer, soon_after
from longtable.web import limits
from longtable.web.context import Context
from longtable.web.guards.allowances import OpenCounts, address_of
from longtable.web.guards.proxies import is_trusted
from longtable.web.replies import error_reply, store_unavailable

_KEY = "longtable.connection"


class _Watchdog:
    """Closes one connection if its client is too slow, or sends too many requests ahead."""

    def __init__(self, transport: asyncio.Transport, counts: OpenCounts, address: str) -> None:
        self.heard_since_reply = False
        self._transport, self._counts, self._address = transport, counts, address
        self._released = False
        self._pipelined = 0
        self._head_timer = soon_after(limits.HEAD_SECONDS, self._close_idle)
        self._reader_timer = Timer(None)
        counts.add(address)

    def request_began(self) -> None:
        self._head_timer.cancel()
        self._pipelined = 0 if self.heard_since_reply else self._pipelined + 1
        if self._pipelined > limits.PIPELINED_REQUESTS:
            self._transport.abort()

    def reply_ended(self) -> None:
        self.heard_since_reply = False
        if not self._released:
            self._head_timer = soon_after(limits.HEAD_SECONDS, self._close_idle)

    def watch_reader(self) -> None:
        """A long reply may take its time, so long as the client keeps reading it."""
        least = limits.SLOWEST_BODY * limits.UNREAD_REPLY_SECONDS / 4
        allowed = max(0, self._transport.get_write_buffer_size() - least)

        def check() -> None:
            if (unsent := self._transport.get_write_buffer_size()) > allowed:
                self._transport.abort()
            elif unsent:
                self.watch_reader()

        self.trust_reader()
        self._reader_timer = soon_after(limits.UNREAD_REPLY_SECONDS, check)

    def trust_reader(self) -> None:
        self._reader_timer.cancel()

    def release(self) -> None:
        self._head_timer.cancel()
        self.trust_reader()
        if not self._released:
            self._released = True
            self._counts.remove(self._address)

    def _close_idle(self) -> None:
        # Closing waits for unsent bytes, however long that takes.
        self._transport.close()
        self.watch_reader()


def limited_http(context: Context) -> type[asyncio.Protocol]:
    """A class for uvicorn's `http` setting."""
    counts, settings = OpenCounts(), context.settings

    class LimitedHttp(H11Protocol):
        def __init__(self, app_state: dict[str, Any], **keywords: Any) -> None:
            # Uvicorn copies this into the scope of each of the connection's requests.
            self.__state = dict(app_state)
            super().__init__(app_state=self.__state, **keywords)

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            host = (transport.get_extra_info("peername") or [""])[0]
            address = address_of(host)
            self.__watchdog = self.__state[_KEY] = _Watchdog(transport, counts, address)
            too_many = counts.by(address) > settings.limits.connections
            if too_many and not is_trusted(host, settings.proxies):
                context.admission.count_rejection("connections", address)
                transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            self.__watchdog.release()
            super().connection_lost(exc)

        def data_received(self, data: bytes) -> None:
            self.__watchdog.heard_since_reply = True
            super().data_received(data)

        def pause_writing(self) -> None:
            self.__watchdog.watch_reader()
            super().pause_writing()

        def resume_writing(self) -> None:
            self.__watchdog.trust_reader()
            super().resume_writing()

    return LimitedHttp


def release(app_state: dict[str, Any]) -> None:
    """For a connection that has become a websocket, and has a websocket's limits instead."""
    app_state[_KEY].release()


def watching_requests(app: ASGIApp, context: Context) -> ASGIApp:
    """Tells a connection's watchdog of each request and reply, and answers any cut short."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        watchdog: _Watchdog = scope["state"][_KEY]
        has_begun = False

        async def send_and_report(message: Message) -> None:
            nonlocal has_begun
            has_begun = True
            await send(message)
            if message["type"] == "http.response.body" and not message.get("more_body"):
                watchdog.reply_ended()

        watchdog.request_began()
        try:
            await app(scope, receive, send_and_report)
        except asyncio.CancelledError:
            # As uvicorn stops, it cancels a request that still waits, and would report a crash.
            if not context.health.draining:
                raise
            if not has_begun:
                await error_reply(store_unavailable())(scope, receive, send_and_report)

    return serve
