"""A socket to one table that keeps its view current and reconnects by itself."""

import asyncio
import json
import random
import secrets
import time
import uuid
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import Any, Self

import jsonpatch
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.frames import CloseCode

from longtable_client.errors import BUSY, Refused
from longtable_client.outbox import Outbox, encode
from longtable_client.protocol import Action, Line, NewsItem, Offer, View

PATIENCE_SECONDS = 30.0

_NEWS_KEPT = 1000
_LINES_KEPT = 1000
_PING_SECONDS = 5
_PRESENCE_SECONDS = 2
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.05, 2.0


class Connection:
    """Each command is sent again after every reconnection until it is answered, and applies once.

    `view` is patched in place: copy it to keep it. `on_frame` hears each frame once it is applied.
    A command that the server is too busy for is tried again for `patience` seconds.
    """

    view: View

    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        on_frame: Callable[[str], None] | None = None,
        presence: bool = False,
        talk: bool = False,
        patience: float = PATIENCE_SECONDS,
        open_seconds: float = 30,
    ) -> None:
        self.seq = 0
        self.news: deque[NewsItem] = deque(maxlen=_NEWS_KEPT)
        self.connected = False
        self.present: frozenset[int] = frozenset()
        """With `presence`: the `player` numbers of those who are connected to any server."""
        self.watching = 0
        """With `presence`: how many spectators there are."""
        self.said: dict[str, list[Line]] = {}
        """With `talk`: the lines of each channel that this viewer may hear, oldest first."""
        self._url = url
        self._token = token
        self._on_frame = on_frame
        self._presence = presence
        self._talk = talk
        self._patience = patience
        self._open_seconds = open_seconds
        self._outbox = Outbox(patience)
        self._changed = asyncio.Event()
        self._ended: Exception | None = None
        self._busy: Refused | None = None
        self._clock_offset = 0.0
        self._gave_nonce = False

    async def __aenter__(self) -> Self:
        self._task = asyncio.create_task(self._run())
        try:
            async with asyncio.timeout(self._open_seconds):
                await self.until(lambda _: True)
        except BaseException as error:
            await self.__aexit__()
            if isinstance(error, TimeoutError) and self._busy:
                raise self._busy from None
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        self._end(ConnectionError("the connection was closed"))

    @property
    def offers(self) -> list[Offer]:
        you = self.view["you"]
        return you["offers"] if you else []

    @property
    def controls(self) -> dict[str, Offer]:
        """The table actions on offer, by type."""
        you = self.view["you"]
        return {control["type"]: control for control in you["controls"]} if you else {}

    @property
    def seconds_left(self) -> float | None:
        """On the table's clock, by the server's time. None when no clock is running."""
        clock = self.view["table"].get("clock")
        now = time.monotonic() + self._clock_offset
        return max(0.0, clock["deadline"] / 1000 - now) if clock else None

    async def act(self, action: Action, *, id: str | None = None) -> int:
        """Returns a `seq` by which the command is stored, or raises `Refused`."""
        return await self._send({"t": "act", "id": id or uuid.uuid4().hex, "action": dict(action)})

    async def chat(self, text: str) -> int:
        """Say something to the whole table, from a seat."""
        return await self.act({"type": "table.chat", "text": text})

    async def say(
        self, channel: str, text: str, *, name: str | None = None, id: str | None = None
    ) -> int:
        """Post in a side channel, or under a `name` in "spectators". Returns the line's `n`."""
        if not self._talk:
            raise ValueError("connect with talk=True to say anything in a channel")
        frame = {"t": "say", "id": id or uuid.uuid4().hex, "channel": channel, "text": text}
        for line in self.said.get(channel, ()):
            if line["id"] == id:
                return line["n"]
        return await self._send(frame if name is None else {**frame, "name": name})

    async def play(self, choose: Callable[[list[Offer]], Action]) -> View:
        """Make each of this seat's moves with `choose`. Returns the view once the game is over."""
        async for offers in self.turns():
            asked = [offer.get("prompt") for offer in self.offers]
            try:
                await self.act(choose(offers))
            except Refused:
                # A clock, an undo or a pause may overtake a move; the server shows that first.
                if self._ended or asked == [offer.get("prompt") for offer in self.offers]:
                    raise
        return self.view

    async def until(self, holds: Callable[[View], object]) -> View:
        """Wait until `holds` is true of the view. It is asked again after every frame."""
        while not (self.seq and holds(self.view)):
            if self._ended:
                raise self._ended
            await self._changed.wait()
        return self.view

    async def until_seq(self, seq: int) -> View:
        """Wait until the view includes record `seq`."""
        return await self.until(lambda _: self.seq >= seq)

    async def turns(self) -> AsyncIterator[list[Offer]]:
        """This seat's offers, each time that it is asked, until the game is over.

        Optional offers are left out, as a loop would take them for ever. They are in `offers`.
        """

        def asked() -> list[Offer]:
            return [offer for offer in self.offers if not offer.get("optional")]

        while True:
            await self.until(lambda view: asked() or view["table"]["status"] == "finished")
            if not (offers := asked()):
                return
            yield offers
            # A caller who awaits nothing in its loop must not starve the socket.
            await asyncio.sleep(0)

    async def _send(self, frame: dict[str, Any]) -> int:
        if self._ended:
            raise self._ended
        return await asyncio.shield(self._outbox.add(frame))

    async def _run(self) -> None:
        pause = _FIRST_RETRY_SECONDS
        while True:
            handed_over = False
            try:
                await self._converse()
            except ConnectionClosed as closed:
                handed_over = bool(closed.rcvd and closed.rcvd.code == CloseCode.SERVICE_RESTART)
            except (OSError, EOFError, InvalidHandshake):
                pass
            except Exception as error:
                if not (isinstance(error, Refused) and error.code in BUSY and self._patience):
                    self._end(error)
                    return
                self._busy, self.connected = error, False
            worked, self.connected = self.connected, False
            pause = _FIRST_RETRY_SECONDS if worked else min(2 * pause, _LONGEST_RETRY_SECONDS)
            self._notify()
            if not (worked and handed_over):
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
            wanted = {"presence": self._presence, "talk": self._talk}
            extras = {name: True for name in wanted if wanted[name]}
            await socket.send(encode({"t": "hello", **token, "since": self.seq, **extras}))
            writer = None
            try:
                while True:
                    text = await socket.recv(decode=True)
                    self._take(json.loads(text))
                    if self.connected and writer is None:
                        writer = asyncio.create_task(self._write(socket))
                    if self._on_frame:
                        self._on_frame(text)
                    self._notify()
            finally:
                if writer:
                    writer.cancel()

    async def _write(self, socket: ClientConnection) -> None:
        self._outbox.rewind()
        with suppress(ConnectionClosed):
            while True:
                try:
                    # A client that asked for presence counts as away when it is silent.
                    async with asyncio.timeout(_PRESENCE_SECONDS if self._presence else None):
                        frame = await self._outbox.next_frame()
                except TimeoutError:
                    frame = encode({"t": "ping"})
                await socket.send(frame)

    def _take(self, frame: dict[str, Any]) -> None:
        match frame["t"]:
            case "state":
                self._take_state(frame)
            case "patch":
                self.view = jsonpatch.apply_patch(self.view, frame["ops"], in_place=True)
                self.seq = frame["seq"]
                self.news += frame.get("news", ())
                for id in frame.get("acks", ()):
                    self._outbox.accept(id, self.seq)
            case "presence":
                self.watching = frame["watching"]
                self.present = frozenset(frame.get("connected", ()))
            case "said":
                self._take_lines(frame["channel"], frame["lines"])
            case "error":
                refused = Refused(frame["code"], frame["message"])
                if frame.get("final") or (refused.code in BUSY and not self.connected):
                    raise refused
                self._outbox.refuse(frame.get("id", ""), refused)
        if "now" in frame:
            self._clock_offset = frame["now"] / 1000 - time.monotonic()

    def _take_state(self, frame: dict[str, Any]) -> None:
        self.view, self.seq = frame["view"], frame["seq"]
        self.connected, self._busy = True, None
        if frame["news"]:
            # News comes again only when the server has lost history and starts afresh.
            while self.news and self.news[-1]["seq"] >= frame["news"][0]["seq"]:
                self.news.pop()
        self.news += frame["news"]
        if "table.set_nonce" in self.controls and not self._gave_nonce:
            # A seat at a rematch has no nonce yet, so send one for its seed.
            self._gave_nonce = True
            action = {"type": "table.set_nonce", "nonce": secrets.token_hex(16)}
            self._outbox.add({"t": "act", "id": uuid.uuid4().hex, "action": action})

    def _take_lines(self, channel: str, lines: list[Line]) -> None:
        merged = {line["n"]: line for line in (*self.said.get(channel, ()), *lines)}
        self.said[channel] = [merged[n] for n in sorted(merged)[-_LINES_KEPT:]]
        for line in lines:
            self._outbox.accept(line["id"], line["n"])

    def _end(self, error: Exception) -> None:
        self._ended = self._ended or error
        self.connected = False
        self._outbox.fail_all(error)
        self._notify()

    def _notify(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()
