"""Side channels and the spectators' chat. Their lines are stored apart from the table's log."""

import asyncio
from collections import deque
from typing import cast

import orjson

from longtable.catalogue.runaways import GameCode
from longtable.clock import now_ms
from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.history.loading import VersionedTable
from longtable.live.commands.processor import CommandProcessor
from longtable.live.commands.queue import CommandQueue, Upkeep
from longtable.live.fanout.frames import Line, Viewer, said_frame
from longtable.live.fanout.outbox import Outbox
from longtable.live.limits import Allowances, too_fast
from longtable.live.services import Services
from longtable.store import Post, StoreUnavailable
from longtable.table.controls.chat import LINES_KEPT, LONGEST_LINE
from longtable.table.identity import tidy_name
from longtable.table.views.channels import has_secret_channels, secret_channels

SPECTATORS = "spectators"

_SECONDS_WITHOUT_THE_STORE = 0.5


class SideChat:
    def __init__(
        self, services: Services, processor: CommandProcessor, queue: CommandQueue
    ) -> None:
        self._services = services
        self._processor = processor
        self._queue = queue
        self._allowances = Allowances(services.limits)
        self._listeners: dict[Outbox, Viewer] = {}
        self._given: dict[Outbox, list[str]] = {}
        """The channels whose earlier lines each listener has been sent."""
        self._lines: dict[str, deque[Line]] = {}
        self._unread: set[str | None] = set()
        """Channels that another server has posted to. None stands for every channel."""
        self._task: asyncio.Task[None] | None = None

    @property
    def _current(self) -> VersionedTable:
        return self._processor.state.versioned

    async def listen(self, outbox: Outbox, viewer: Viewer) -> None:
        channels = self._channels(viewer)
        for channel in channels:
            await self._read(channel)
        for channel in channels:
            outbox.send(said_frame(channel, list(self._lines[channel])))
        self._listeners[outbox], self._given[outbox] = viewer, channels
        self.follow_the_game()
        self._read_soon()

    def follow_the_game(self) -> None:
        """Call when the table has changed, which may have put a listener in a secret channel."""
        if not has_secret_channels(self._current.rules.game):
            return
        for outbox, viewer in self._listeners.items():
            channels = self._channels(viewer)
            for joined in set(channels).difference(self._given[outbox]):
                # Reading sends only the lines that this server does not have yet.
                if known := self._lines.get(joined):
                    outbox.send(said_frame(joined, list(known)))
                self.posted_elsewhere(joined)
            self._given[outbox] = channels

    def forget(self, outbox: Outbox) -> None:
        self._listeners.pop(outbox, None)
        self._given.pop(outbox, None)

    async def say(
        self, outbox: Outbox, viewer: Viewer, id: str, channel: str, text: str, name: str | None
    ) -> None:
        """Post a line. Its sender hears it back, and that is the acknowledgement."""
        if channel not in self._channels(viewer):
            raise Refusal("not_your_channel", say("You cannot talk in that channel."))
        line = self._find(channel, viewer, id)
        heard = outbox in self._listeners and line is None
        if line is None:
            body = {"id": id, "at": now_ms(), "name": self._name(viewer, name), "player": viewer}
            self._check(viewer, channel, text)
            posted = orjson.dumps({**body, "text": text})
            await self._services.store.chat.post(
                self._current.code, channel, f"{viewer}:{id}", posted
            )
            await self._read(channel)
            line = self._find(channel, viewer, id)
        if line and not heard:
            outbox.send(said_frame(channel, [line]))

    def posted_elsewhere(self, channel: str | None) -> None:
        # It is noted even with no listener, as a socket may be halfway through `listen`.
        self._unread.add(channel)
        self._read_soon()

    def _read_soon(self) -> None:
        if self._unread and self._listeners:
            self._task = self._task or asyncio.create_task(self._read_unread())

    def _channels(self, viewer: Viewer) -> list[str]:
        if viewer is None:
            return [SPECTATORS]
        views = self._processor.state.views
        seat = views.table.seat_of(viewer)
        channels, game = views.shared["table"]["channels"], views.rules.game
        if has_secret_channels(game) and seat is not None and views.table.status != "lobby":
            with GameCode(game, views.table, "chat"):
                channels = channels + secret_channels(views.rules, views.table, seat)
        return [channel["id"] for channel in channels if seat in channel["seats"]]

    def _find(self, channel: str, viewer: Viewer, id: str) -> Line | None:
        lines = self._lines.get(channel, ())
        return next((line for line in lines if (line["player"], line["id"]) == (viewer, id)), None)

    def _name(self, viewer: Viewer, given: str | None) -> str:
        if viewer is None:
            return tidy_name("A spectator" if given is None else given)
        return self._current.table.player(viewer).shown_name

    def _check(self, viewer: Viewer, channel: str, text: str) -> None:
        table, limits = self._current.table, self._services.limits
        if not 1 <= len(text) <= LONGEST_LINE:
            raise Refusal(
                "bad_choice", say("Write from 1 to {most} characters.", most=LONGEST_LINE)
            )
        if table.created.imported_at is not None:
            raise Refusal("game_over", say("An imported game can only be looked at."))
        # The host may be a side channel's opponent, so muting a player does not reach there.
        if viewer is None and table.spectators_muted:
            raise Refusal("muted", say("The host has muted the spectators."))
        rate = limits.crowd_chat if viewer is None else limits.chat
        if not self._allowances.allows(viewer, channel, rate):
            raise too_fast()

    async def _read(self, channel: str) -> None:
        lines = self._lines.setdefault(channel, deque(maxlen=LINES_KEPT))
        last, code = lines[-1] if lines else None, self._current.code
        posts = await self._services.store.chat.posts(code, channel, max(0, _latest(lines) - 1))
        if last and _is_lost(last, posts):
            # A failover lost the last line. Its number will be reused, so read from the start.
            if last in lines:
                lines.clear()
            posts = await self._services.store.chat.posts(code, channel)
        # Another read may have finished meanwhile.
        new = [_line(p) for p in posts if p.n > _latest(lines)]
        if new:
            lines.extend(new)
            frame = said_frame(channel, list(lines)[-len(new) :])
            hearers = {v for v in set(self._listeners.values()) if channel in self._channels(v)}
            for outbox, viewer in self._listeners.items():
                if viewer in hearers:
                    outbox.send(frame)

    async def _read_unread(self) -> None:
        try:
            while self._unread and self._listeners and not self._queue.closed:
                channel = self._unread.pop()
                try:
                    await self._catch_up_on(channel)
                except (StoreUnavailable, Refusal):
                    self._unread.add(channel)
                    await asyncio.sleep(_SECONDS_WITHOUT_THE_STORE)
        finally:
            self._task = None

    async def _catch_up_on(self, channel: str | None) -> None:
        if channel != SPECTATORS and self._current.table.status == "lobby":
            # Side channels open with the deal, which this server may not have read yet.
            await self._queue.run(Upkeep.CATCH_UP)
        heard = {c for viewer in set(self._listeners.values()) for c in self._channels(viewer)}
        for each in {*heard, *self._lines} if channel is None else {channel}:
            await self._read(each)


def _line(post: Post) -> Line:
    return cast(Line, {"n": post.n, **orjson.loads(post.body)})


def _is_lost(line: Line, posts_from_it: list[Post]) -> bool:
    first = _line(posts_from_it[0]) if posts_from_it else None
    return first is None or (first["n"] == line["n"] and first != line)


def _latest(lines: deque[Line]) -> int:
    return lines[-1]["n"] if lines else 0
