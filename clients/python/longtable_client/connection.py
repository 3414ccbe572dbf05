"""A socket to one table that keeps its view current and mends itself."""

import asyncio
import json
import random
import uuid
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, Self

import jsonpatch
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from longtable_client.errors import Refused
from longtable_client.protocol import Action, NewsItem, Offer, View

_NEWS_KEPT = 1000
_LARGEST_FRAME = 64 * 1024
_LONGEST_ID = 128
_PING_SECONDS = 5
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.05, 2.0


class Connection:
    """Each command is sent again after every reconnection until it is answered, and applies once.

    `view` is patched in place: copy it to keep it. `on_frame` hears each frame once it is applied.
    """

    view: View

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        on_frame: Callable[[str], None] | None = None,
        open_seconds: float = 30,
    ) -> None:
        self.seq = 0
        self.news: deque[NewsItem] = deque(maxlen=_NEWS_KEPT)
        self._url = url
        self._token = token
        self._on_frame = on_frame
        self._open_seconds = open_seconds
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[str, asyncio.Future[int]]] = {}
        self._changed = asyncio.Event()
        self._ended: Exception | None = None

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._run())
        try:
            async with asyncio.timeout(self._open_seconds):
                await self.until(lambda _: True)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._end(ConnectionError("the connection was closed"))

    @property
    def connected(self) -> bool:
        return self._socket is not None

    @property
    def offers(self) -> list[Offer]:
        you = self.view["you"]
        return you["offers"] if you else []

    async def act(self, action: Action, *, id: str | None = None) -> int:
        """Returns a `seq` by which the command is stored, or raises `Refused`."""
        if self._ended:
            raise self._ended
        id = id or uuid.uuid4().hex
        if not isinstance(id, str) or len(id) > _LONGEST_ID or not id.isprintable():
            raise ValueError(f"a command's id is a string of up to {_LONGEST_ID} characters")
        frame = _encode({"t": "act", "id": id, "action": dict(action)})
        if len(frame) > _LARGEST_FRAME:
            raise Refused("too_large", f"A command can have up to {_LARGEST_FRAME} bytes.")
        if id not in self._unanswered:
            self._unanswered[id] = (frame, asyncio.get_running_loop().create_future())
        answer = self._unanswered[id][1]
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(frame)
        return await asyncio.shield(answer)

    async def until(self, holds: Callable[[View], object]) -> View:
        """Wait until `holds` is true of the view."""
        while not (self.seq and holds(self.view)):
            if self._ended:
                raise self._ended
            await self._changed.wait()
        return self.view

    async def until_seq(self, seq: int) -> View:
        """Wait until the view includes record `seq`."""
        return await self.until(lambda _: self.seq >= seq)

    async def turns(self) -> AsyncIterator[list[Offer]]:
        """This seat's offers, each time that it has some, until the game is over."""
        while True:
            await self.until(lambda view: self.offers or view["table"]["status"] == "finished")
            if not self.offers:
                return
            yield self.offers
            # A caller who awaits nothing in its loop must not starve the socket.
            await asyncio.sleep(0)

    async def _run(self) -> None:
        pause = _FIRST_RETRY_SECONDS
        while True:
            try:
                await self._converse()
            except (OSError, EOFError, ConnectionClosed, InvalidHandshake):
                pass
            except Exception as error:
                self._end(error)
                return
            pause = _FIRST_RETRY_SECONDS if self._socket else min(2 * pause, _LONGEST_RETRY_SECONDS)
            self._socket = None
            self._notify()
            # Jittered, so that a restarted server is not met by everyone at once.
            await asyncio.sleep(pause * random.uniform(0.5, 1))

    async def _converse(self) -> None:
        async with connect(
            self._url,
            compression=None,
            max_size=None,
            ping_interval=_PING_SECONDS,
            ping_timeout=_PING_SECONDS,
            close_timeout=1,
        ) as socket:
            token = {} if self._token is None else {"token": self._token}
            await socket.send(_encode({"t": "hello", **token, "since": self.seq}))
            while True:
                text = await socket.recv(decode=True)
                frame = json.loads(text)
                self._take(frame)
                if frame["t"] == "state":
                    await self._send_unanswered(socket)
                if self._on_frame:
                    self._on_frame(text)
                self._notify()

    async def _send_unanswered(self, socket: ClientConnection) -> None:
        # New commands wait their turn here until the old are sent, so that the order holds.
        sent: set[str] = set()
        while id := next((id for id in self._unanswered if id not in sent), None):
            sent.add(id)
            await socket.send(self._unanswered[id][0])
        self._socket = socket

    def _take(self, frame: dict[str, Any]) -> None:
        if frame["t"] == "state":
            self.view, self.seq = frame["view"], frame["seq"]
            if frame["news"]:
                # News comes again only when the server has lost history and starts afresh.
                while self.news and self.news[-1]["seq"] >= frame["news"][0]["seq"]:
                    self.news.pop()
            self.news += frame["news"]
        elif frame["t"] == "patch":
            self.view = jsonpatch.apply_patch(self.view, frame["ops"], in_place=True)
            self.seq = frame["seq"]
            self.news += frame.get("news", ())
            for id in frame.get("acks", ()):
                if id in self._unanswered:
                    self._unanswered.pop(id)[1].set_result(self.seq)
        elif frame["t"] == "error":
            refused = Refused(frame["code"], frame["message"])
            if frame.get("final"):
                raise refused
            if frame.get("id") in self._unanswered:
                self._unanswered.pop(frame["id"])[1].set_exception(refused)

    def _end(self, error: Exception) -> None:
        self._ended = self._ended or error
        self._socket = None
        while self._unanswered:
            _, (_, answer) = self._unanswered.popitem()
            answer.set_exception(error)
            answer.exception()  # Its caller may have stopped waiting.
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _encode(frame: dict[str, Any]) -> str:
    return json.dumps(frame, separators=(",", ":"))
