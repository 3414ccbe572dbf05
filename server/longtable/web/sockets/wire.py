"""One open websocket: its messages in order, its backlog, and whether it is still alive."""

import asyncio
from abc import abstractmethod
from collections import deque
from time import monotonic
from typing import Any

from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.timers import soon_after
from longtable.web import limits
from longtable.web.sockets.framing import PING, Reader, close_frame, text_frame

_FAREWELL_SECONDS = 2
"""A reader who has stopped reading gets no longer than this to hear why it is closed."""
_STALL_SECONDS = 0.5
_MOST_HELD_BYTES = 64 * 1024


class Wire(asyncio.Protocol, Outbox):
    __slots__ = (
        "_backed_up",
        "_heard_at",
        "_held",
        "_held_bytes",
        "_pinged_at",
        "_reader",
        "_timer",
        "_transport",
    )

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__()
        self._transport = transport
        self._reader = Reader()
        self._backed_up = False
        self._held: deque[bytes] | None = None
        self._held_bytes = 0
        self._heard_at = monotonic()
        self._pinged_at = 0.0
        self._timer = soon_after(limits.PING_SECONDS, self._check_alive)
        transport.set_write_buffer_limits(limits.LARGEST_BACKLOG, limits.LARGEST_BACKLOG)
        transport.set_protocol(self)

    @abstractmethod
    def message_received(self, message: bytes) -> None: ...

    @abstractmethod
    def left(self) -> None:
        """Called once, soon after either end has begun to close."""

    def send(self, frame: bytes) -> None:
        if self.closed is None:
            self._write(text_frame(frame))

    def close(self, code: Close) -> None:
        if self.closed is None:
            self._say_farewell(close_frame(code), code)

    def hold_messages_until(self, work: asyncio.Future[Any]) -> None:
        held = self._held = deque()
        work.add_done_callback(lambda _: self._release(held))

    def data_received(self, data: bytes) -> None:
        if self.closed is not None:
            return
        self._heard_at = monotonic()
        reader = self._reader
        for message in reader.feed(data):
            if self._held is not None:
                self._hold(self._held, message)
            elif self.closed is None:
                self.message_received(message)
        if reader.replies and self.closed is None:
            replies, reader.replies = reader.replies, b""
            if reader.ended:
                self._say_farewell(replies, Close.TRY_AGAIN)
            else:
                self._write(replies)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._mark_closed(Close.TRY_AGAIN)

    def pause_writing(self) -> None:
        self._backed_up = True

    def resume_writing(self) -> None:
        self._backed_up = False

    def _write(self, data: bytes) -> None:
        if self._backed_up or self._transport.is_closing():
            # A slow reader starts again from a fresh view.
            self._transport.abort()
        else:
            self._transport.write(data)

    def _hold(self, held: deque[bytes], message: bytes) -> None:
        held.append(message)
        self._held_bytes += len(message) + 1
        if self._held_bytes > _MOST_HELD_BYTES and not self._transport.is_closing():
            self._transport.pause_reading()

    def _release(self, held: deque[bytes]) -> None:
        self._held = None
        while held and self._held is None and self.closed is None:
            message = held.popleft()
            self._held_bytes -= len(message) + 1
            self.message_received(message)
        if self._held is not None:
            self._held.extend(held)
        if self._held_bytes <= _MOST_HELD_BYTES and not self._transport.is_closing():
            self._transport.resume_reading()

    def _say_farewell(self, last_bytes: bytes, code: Close) -> None:
        self._write(last_bytes)
        self._mark_closed(code)
        if not self._transport.is_closing():
            # Closing outright, on unread bytes, could reset the connection before ours are read.
            self._transport.write_eof()
            self._transport.resume_reading()
            self._timer.cancel()
            self._timer = soon_after(_FAREWELL_SECONDS, self._transport.abort)

    def _mark_closed(self, code: Close) -> None:
        if self.closed is None:
            self.closed = code
            # Not at once, as whoever closed it may be looping over a table's sockets.
            asyncio.get_running_loop().call_soon(self.left)

    def _check_alive(self) -> None:
        now = monotonic()
        if self._held_bytes > _MOST_HELD_BYTES:
            self._heard_at = now  # It is we who are not listening.
        wait = self._heard_at + limits.PING_SECONDS - now
        if self._pinged_at > self._heard_at:
            if now - self._pinged_at < limits.PONG_SECONDS + _STALL_SECONDS:
                self._transport.abort()
                return
            # This process was held up, and the answer may be lying unread.
            wait = 0
        if wait < _STALL_SECONDS / 10:
            self._pinged_at, wait = now, limits.PONG_SECONDS
            self._write(PING)
        self._timer = soon_after(wait, self._check_alive)
