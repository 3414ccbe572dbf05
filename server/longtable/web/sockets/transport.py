"""A websocket protocol for uvicorn's `ws` setting, which writes frames straight to the connection.

Through ASGI, each frame costs a queue, a task switch and a framing of its own. Here a patch is
framed once, however many spectators get it. The `websockets` library does all the parsing and
framing, and the handshake still passes through the app, which then hands the socket back.
"""

import asyncio
import logging
from collections import deque
from contextlib import suppress
from functools import lru_cache
from http import HTTPStatus
from time import monotonic
from typing import Any, cast
from urllib.parse import unquote

from starlette.types import ASGIApp, Message
from starlette.websockets import WebSocket
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.timers import soon_after
from longtable.web import limits
from longtable.web.sockets.conversation import Conversation

logger = logging.getLogger(__name__)

EXTENSION = "longtable.direct_socket"
"""The ASGI extension by which the route recognises this transport."""

_STALL_SECONDS = 0.5
"""A timer that is later than this means that the process itself was held up."""
_MOST_HELD_BYTES = 64 * 1024
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
# The library would log every client's mistakes.
_SILENT = logging.Logger("silent", logging.CRITICAL)


# A table's spectators are sent the same few patches: one for each language, and its masked twin.
@lru_cache(maxsize=8)
def _framed(message: bytes) -> bytes:
    return Frame(Opcode.TEXT, message).serialize(mask=False)


class DirectSocket(asyncio.Protocol, Outbox):
    __slots__ = (
        *("_app", "_backed_up", "_conversation", "_fragments", "_heard_at", "_held"),
        *("_held_bytes", "_open", "_pinged_at", "_protocol", "_task", "_timer", "_transport"),
    )

    def __init__(self, app: ASGIApp, open_sockets: set["DirectSocket"]) -> None:
        super().__init__()
        self._app, self._open = app, open_sockets
        # No compression is offered: patches are small, and a compressor for each socket is not.
        self._protocol = ServerProtocol(max_size=limits.LARGEST_FRAME_READ, logger=_SILENT)
        self._conversation: Conversation | None = None
        self._task: asyncio.Task[None] | None = None
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._held: deque[bytes] | None = None
        """Messages that wait for the work of an earlier one, or None if there is no such work."""
        self._held_bytes = 0
        self._backed_up = False
        self._heard_at, self._pinged_at = monotonic(), 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(limits.LARGEST_BACKLOG, limits.LARGEST_BACKLOG)
        self._timer = soon_after(limits.PING_SECONDS, self._check_alive)
        self._open.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._open.discard(self)
        self._timer.cancel()
        self._mark_closed(Close.TRY_AGAIN)

    def pause_writing(self) -> None:
        self._backed_up = True

    def resume_writing(self) -> None:
        self._backed_up = False

    def data_received(self, data: bytes) -> None:
        if self.closed is not None:
            return
        self._heard_at = monotonic()
        protocol = self._protocol
        protocol.receive_data(data)
        for event in protocol.events_received():
            if isinstance(event, Request):
                self._task = asyncio.create_task(self._shake_hands(event))
            elif isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._frame_received(event)
        self._flush()

    def send(self, frame: bytes) -> None:
        if self.closed is None:
            self._write(_framed(frame))

    def close(self, code: Close) -> None:
        if self.closed is None:
            self._protocol.fail(code)
            self._flush(code)

    async def _shake_hands(self, request: Request) -> None:
        handshake = self._protocol
        response = handshake.accept(request)

        async def receive() -> Message:
            return {"type": "websocket.connect"}

        async def send(message: Message) -> None:
            if message["type"] == "websocket.accept":
                handshake.send_response(response)
                self._flush()

        try:
            if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS and self.closed is None:
                await self._app(self._scope(request), receive, send)
                response = handshake.reject(HTTPStatus.NOT_FOUND, "Sockets are at /ws/CODE.")
            if handshake.state is State.CONNECTING and self.closed is None:
                handshake.send_response(response)
                self._flush()
        except Exception:
            logger.exception("A socket failed to open.")
            self._transport.abort()
        self._task = None
        request.headers.clear()  # The parser keeps the request for as long as the socket is open.

    def _scope(self, request: Request) -> dict[str, Any]:
        path, _, query = request.path.partition("?")
        return {
            "type": "websocket",
            "scheme": "ws",
            "client": (self._transport.get_extra_info("peername") or ("", 0))[:2],
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [
                (name.lower().encode(), value.encode("latin-1", "surrogateescape"))
                for name, value in request.headers.raw_items()
            ],
            "extensions": {EXTENSION: {"hand_over": self._converse}},
        }

    def _converse(self, websocket: WebSocket) -> None:
        if self.closed is None:
            self._conversation = Conversation(websocket, self)

    def _frame_received(self, frame: Frame) -> None:
        opcode, data = frame.opcode, frame.data
        if self._fragments or not frame.fin:
            opcode, data = self._fragments or (opcode, bytearray())
            data += frame.data
            self._fragments = None if frame.fin else (opcode, data)
        if frame.fin:
            message = bytes(data)
            try:
                if opcode is Opcode.TEXT:
                    message.decode()  # The library leaves this check to its caller.
            except UnicodeDecodeError:
                self._protocol.fail(CloseCode.INVALID_DATA)
                self._flush()
            else:
                self._deliver(message)

    def _deliver(self, message: bytes) -> None:
        if self._held is not None:
            self._held.append(message)
            self._held_bytes += len(message) + 1
            if self._held_bytes > _MOST_HELD_BYTES and self.closed is None:
                self._transport.pause_reading()
        elif self._conversation and (work := self._conversation.receive(message)):
            self._held = deque()
            work.add_done_callback(self._deliver_held)

    def _deliver_held(self, _work: object) -> None:
        held, self._held = self._held or deque(), None
        while held and self._held is None:
            self._held_bytes -= len(held[0]) + 1
            self._deliver(held.popleft())
        if self._held is not None:
            self._held = held
        if self._held_bytes <= _MOST_HELD_BYTES and not self._transport.is_closing():
            self._transport.resume_reading()

    def _flush(self, code: Close = Close.TRY_AGAIN) -> None:
        """Write what the library has to say: the handshake's reply, pongs and closing frames."""
        for data in self._protocol.data_to_send():
            if data:
                self._write(data)
            elif not self._transport.is_closing():
                self._mark_closed(code)
                # Closing with bytes unread could reset the connection before ours are read.
                with suppress(OSError):  # The client may have gone since the loop last looked.
                    self._transport.write_eof()
                self._transport.resume_reading()
                self._timer.cancel()
                self._timer = soon_after(limits.CLOSING_SECONDS, self._transport.abort)

    def _write(self, data: bytes) -> None:
        if self._backed_up or self._transport.is_closing():
            # A reader who is this far behind reconnects, and gets a fresh view.
            self._transport.abort()
            self._mark_closed(Close.TRY_AGAIN)
        else:
            self._transport.write(data)

    def _mark_closed(self, code: Close) -> None:
        if self.closed is None:
            self.closed = code
            # Not at once, because the caller may be looping over a table's sockets.
            asyncio.get_running_loop().call_soon(self._end_conversation)

    def _end_conversation(self) -> None:
        if self._conversation:
            self._conversation.end()
            self._conversation = None

    def _check_alive(self) -> None:
        now = monotonic()
        if self._held_bytes > _MOST_HELD_BYTES:
            self._heard_at = now  # Reading is paused, so the silence is not the client's.
        wait = self._heard_at + limits.PING_SECONDS - now
        if self._pinged_at > self._heard_at:
            if now - self._pinged_at < limits.PONG_SECONDS + _STALL_SECONDS:
                self._transport.abort()
                return
            wait = 0  # This process was held up and the pong may be unread, so ping again.
        if wait < _STALL_SECONDS / 10:
            self._pinged_at, wait = now, limits.PONG_SECONDS
            self._write(_PING)
        self._timer = soon_after(wait, self._check_alive)
