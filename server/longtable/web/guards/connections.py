"""Limits below ASGI, which hears nothing of a connection until a whole request has come."""

import asyncio
from typing import Any

import httptools
from starlette.datastructures import Headers
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from longtable.live.registry import TableRegistry
from longtable.live.timers import Timer, soon_after
from longtable.web import limits
from longtable.web.guards.admission import Admission
from longtable.web.guards.allowances import OpenCounts, address_of
from longtable.web.guards.proxies import Proxies
from longtable.web.guards.rejections import Rejections
from longtable.web.settings import Settings
from longtable.web.sockets import handshake
from longtable.web.sockets.conversation import Connection


class _GuardedHttp(HttpToolsProtocol):
    held: OpenCounts
    most_an_address: float
    proxies: Proxies
    record: Rejections
    registry: TableRegistry
    admission: Admission

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._address: str | None = None
        self._head_size: int | None = 0
        """None while a body is being read."""
        self._head_timer: Timer | None = None
        self._reply_timer: Timer | None = None
        self._unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()
        if self.client and self.client[0] not in self.proxies:
            self._address = address_of(self.client[0])
            self.held.add(self._address)
            if self.held.by(self._address) > self.most_an_address:
                self.record.note("connections", self._address)
                transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._let_go()
        super().connection_lost(exc)

    def _open_socket(self) -> None:
        self._let_go()
        self.connections.discard(self)
        headers = Headers(raw=self.headers)
        try:
            code, response = handshake.accept(self.scope["method"], self.url, headers)
        except handshake.NotASocket as refused:
            self.transport.write(refused.response)
            self.transport.close()
            return
        self.transport.write(response)
        address = address_of(self.proxies.client(self.client[0] if self.client else "", headers))
        socket = Connection(
            self.transport, self.registry, self.admission, self.connections, address, code
        )
        socket.begin(headers)
        # The parser holds this object, and only a full collection would find the two.
        del self.parser

    def data_received(self, data: bytes) -> None:
        if self._head_size is not None:
            self._head_size += len(data)
        self._unset_keepalive_if_required()
        while data:
            data = self._parse(data)
        if self.transport.get_protocol() is not self:
            return
        if (self._head_size or 0) > limits.LARGEST_HEAD and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")
        elif len(self.pipeline) > limits.PIPELINED_REQUESTS:
            self.transport.abort()

    def _parse(self, data: bytes) -> bytes:
        """Returns whatever must be parsed again."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self.send_400_response("That is not a valid HTTP request.")
        except httptools.HttpParserUpgrade as upgrade:
            if self._get_upgrade() == b"websocket":
                self._open_socket()
            elif self._should_upgrade():
                return self._decline_upgrade() + data[int(upgrade.args[0]) :]
        return b""

    def _should_upgrade(self) -> bool:
        """Uvicorn leaves such a request to us."""
        return self._get_upgrade() is not None

    def _decline_upgrade(self) -> bytes:
        """The request's head without its offer, as the parser skips the body of any upgrade.

        Java's client, for one, offers HTTP/2 with every request.
        """
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # As uvicorn does.
        lines = (b"%b: %b\r\n" % header for header in self.headers if header[0] != b"upgrade")
        return b"%b %b HTTP/%b\r\n%b\r\n" % (method, self.url, version, b"".join(lines))

    def on_headers_complete(self) -> None:
        size = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if size > limits.LARGEST_HEAD:
            # The parser stops, and uvicorn answers 400.
            raise ValueError("the headers are too long")
        self._head_size = None
        _cancel(self._head_timer)
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_size = 0
        super().on_message_complete()

    def on_response_complete(self) -> None:
        if not self.pipeline:
            self._await_head()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._reply_timer = soon_after(limits.UNREAD_REPLY_SECONDS, self._check_reader)
        self._unsent = self.transport.get_write_buffer_size()

    def resume_writing(self) -> None:
        super().resume_writing()
        _cancel(self._reply_timer)

    def _check_reader(self) -> None:
        """A long reply may take its time, so long as it keeps moving."""
        least = limits.SLOWEST_BODY * limits.UNREAD_REPLY_SECONDS / 4
        unsent = self.transport.get_write_buffer_size()
        if unsent > max(0, self._unsent - least):
            self.transport.abort()
        elif unsent:
            self.pause_writing()

    def _await_head(self) -> None:
        _cancel(self._head_timer)
        self._head_timer = soon_after(limits.HEAD_SECONDS, self._close_idle)

    def _close_idle(self) -> None:
        self.transport.close()
        # Closing waits for what is unsent, however long that takes.
        if self.transport.get_write_buffer_size() and not self.flow.write_paused:
            self.pause_writing()

    def _let_go(self) -> None:
        _cancel(self._head_timer)
        _cancel(self._reply_timer)
        if self._address:
            self.held.remove(self._address)
            self._address = None


def guarded_http(
    settings: Settings, registry: TableRegistry, admission: Admission, rejections: Rejections
) -> type[HttpToolsProtocol]:
    shared = {
        "held": OpenCounts(),
        "most_an_address": settings.limits.connections,
        "proxies": Proxies(settings.proxies),
        "record": rejections,
        "registry": registry,
        "admission": admission,
    }
    return type("GuardedHttp", (_GuardedHttp,), shared)


def _cancel(timer: Timer | None) -> None:
    if timer:
        timer.cancel()
