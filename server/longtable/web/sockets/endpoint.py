"""The websocket route, as any ASGI server runs it."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.timers import soon_after
from longtable.web import limits
from longtable.web.sockets.conversation import Conversation
from longtable.web.sockets.transport import EXTENSION


async def table_socket(websocket: WebSocket) -> None:
    await websocket.accept()
    if direct := websocket.scope.get("extensions", {}).get(EXTENSION):
        direct["hand_over"](websocket)
        return
    outbox = _QueuedOutbox(websocket)
    conversation = Conversation(websocket, outbox)
    reading = asyncio.create_task(_read(websocket, conversation))
    try:
        done, _ = await asyncio.wait([reading, outbox.writing], return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            if not task.cancelled():
                task.result()
    finally:
        reading.cancel()
        outbox.abort()
        conversation.end()


async def _read(websocket: WebSocket, conversation: Conversation) -> None:
    while (event := await websocket.receive())["type"] == "websocket.receive":
        if work := conversation.receive(event.get("bytes") or (event.get("text") or "").encode()):
            await asyncio.wait([work])


class _QueuedOutbox(Outbox):
    """A table cannot wait for a socket, so its frames are queued for a task to write."""

    def __init__(self, websocket: WebSocket) -> None:
        super().__init__()
        self._queue: asyncio.Queue[bytes | Close] = asyncio.Queue()
        self._backlog = 0
        self.writing = asyncio.create_task(self._write(websocket))

    def send(self, frame: bytes) -> None:
        if self._backlog > limits.LARGEST_BACKLOG:
            self.abort()
        elif self.closed is None:
            self._backlog += len(frame)
            self._queue.put_nowait(frame)

    def close(self, code: Close) -> None:
        if self.closed is None:
            self.closed = code
            self._queue.put_nowait(code)
            soon_after(limits.CLOSING_SECONDS, self.abort)

    def abort(self) -> None:
        self.closed = self.closed or Close.TRY_AGAIN
        self.writing.cancel()

    async def _write(self, websocket: WebSocket) -> None:
        # Uvicorn raises RuntimeError if it has itself begun to close the socket.
        with suppress(WebSocketDisconnect, RuntimeError):
            while isinstance(item := await self._queue.get(), bytes):
                await websocket.send_text(item.decode())
                self._backlog -= len(item)
            await websocket.close(item)
