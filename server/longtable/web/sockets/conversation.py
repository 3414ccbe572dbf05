"""One client's conversation with a table: its hello, and then its commands."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from starlette.datastructures import Headers

from longtable.engine import Refusal
from longtable.live.fanout.frames import error_frame, pong_frame
from longtable.live.fanout.outbox import Close
from longtable.live.fanout.subscription import Subscription
from longtable.live.limits import Bucket, too_fast
from longtable.live.overload import NoRoom
from longtable.live.registry import TableRegistry
from longtable.live.timers import Timer, soon_after
from longtable.store import StoreUnavailable
from longtable.web import limits
from longtable.web.guards.admission import Admission
from longtable.web.guards.allowances import OverLimit, overloaded
from longtable.web.sockets.frames import Act, Hello, Ping, Say, command_id, read_frame
from longtable.web.sockets.wire import Wire

logger = logging.getLogger(__name__)


class Connection(Wire):
    __slots__ = (
        "_address",
        "_admission",
        "_code",
        "_frames",
        "_hello_timer",
        "_lines",
        "_open",
        "_registry",
        "_task",
        "_visit",
    )

    def __init__(
        self,
        transport: asyncio.Transport,
        registry: TableRegistry,
        admission: Admission,
        open_connections: set[Any],
        address: str,
        code: str,
    ) -> None:
        super().__init__(transport)
        self._registry = registry
        self._admission = admission
        self._open = open_connections
        self._address = address
        self._code = code
        self._visit: Subscription | None = None
        self._task: asyncio.Task[None] | None = None
        self._hello_timer: Timer | None = None
        self._frames = Bucket(*registry.limits.frames) if registry.limits.rate_limited else None
        self._lines: Bucket | None = None
        open_connections.add(self)
        admission.sockets.add(address)

    def begin(self, headers: Headers) -> None:
        try:
            self._admission.check_socket(self._address, headers)
        except Refusal as refusal:
            self._turn_away(refusal)
        else:
            self._hello_timer = soon_after(limits.HELLO_SECONDS, self._give_up_on_hello)

    def shutdown(self) -> None:
        """Uvicorn calls this on all its connections."""
        self.close(Close.RESTARTING)

    def left(self) -> None:
        if self._hello_timer:
            self._hello_timer.cancel()
        if self._task:
            self._task.cancel()
        if self._visit:
            self._visit.end()
        self._visit = self._task = self._hello_timer = None

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._open.discard(self)
        self._admission.sockets.remove(self._address)

    def message_received(self, message: bytes) -> None:
        visit = self._visit
        if visit is None:
            self._attend_to(self._greet(message))
        elif self._frames and not self._frames.take():
            # Without an id, as nothing has been decided about any command.
            self.send(error_frame(too_fast()))
            self.close(Close.TRY_AGAIN)
        else:
            visit.heard()
            try:
                self._take(visit, read_frame(message))
            except Refusal as refusal:
                self.send(error_frame(refusal, command_id(message)))

    def _take(self, visit: Subscription, frame: Hello | Act | Say | Ping) -> None:
        table = visit.table
        if type(frame) is Act and visit.viewer is not None:
            if not self._registry.draining:
                answered = table.act(visit.viewer, frame.id, frame.action, self)
                if table.queued >= limits.COMMANDS_IN_FLIGHT:
                    self.hold_messages_until(answered)
        elif isinstance(frame, Ping):
            self.send(pong_frame(table.seq_sent_to(self), with_time=visit.presence))
        elif isinstance(frame, Say):
            self._attend_to(self._say(visit, frame))
        elif isinstance(frame, Hello):
            raise Refusal("bad_frame", "This socket has already said hello.")
        else:
            raise Refusal("spectator", "You are watching, so you cannot make moves.")

    def _give_up_on_hello(self) -> None:
        why = f"A socket must say hello within {limits.HELLO_SECONDS} seconds."
        self.send(error_frame(Refusal("bad_frame", why)))
        self.close(Close.TRY_AGAIN)

    async def _greet(self, message: bytes) -> None:
        if self._hello_timer:
            self._hello_timer.cancel()
            self._hello_timer = None
        hello = read_frame(message)
        if not isinstance(hello, Hello):
            raise Refusal("bad_frame", "The first frame must be a hello.")
        await self._admission.check_code(self._address, self._code, lambda: hello.token)
        if hello.token is None:
            self._admission.check_spectator(self._code)
        # Untimed: a store that is down fails by itself, and a queue of loads keeps moving.
        table = await self._registry.table(self._code)
        async with asyncio.timeout(limits.STORE_SECONDS):
            player = None if hello.token is None else await table.player_for(hello.token)
            if (hello.since or 0) > table.current.head.seq:
                await table.refresh()  # It has heard more, from another server.
        visit = self._visit = Subscription(table, player, self, hello.since or 0, hello.presence)
        if hello.talk:
            await table.chat.listen(self, visit.viewer)

    async def _say(self, visit: Subscription, said: Say) -> None:
        try:
            if visit.viewer is None and self._registry.limits.rate_limited:
                self._lines = self._lines or Bucket(*self._registry.limits.chat)
                if not self._lines.take():
                    raise too_fast()
            talk = visit.table.chat
            await talk.say(self, visit.viewer, said.id, said.channel, said.text, said.name)
        except Refusal as refusal:
            self.send(error_frame(refusal, said.id))

    def _attend_to(self, work: Coroutine[Any, Any, None]) -> None:
        """Later messages wait for `work`, and its failure closes the socket."""
        self._task = asyncio.create_task(work)
        self._task.add_done_callback(self._attended)
        self.hold_messages_until(self._task)

    def _attended(self, task: asyncio.Task[None]) -> None:
        self._task = None
        if not task.cancelled() and (error := task.exception()):
            self._turn_away(error)

    def _turn_away(self, error: BaseException) -> None:
        """A page cannot read a refused handshake, so even the guards say why on an open socket."""
        if isinstance(error, NoRoom):
            error = overloaded("all_tables")
        self._admission.note(error, self._address)
        if isinstance(error, OverLimit):
            self.send(error_frame(error))
        elif isinstance(error, Refusal):
            self.refuse(error)
        elif not isinstance(error, StoreUnavailable | TimeoutError):
            logger.error("A socket failed.", exc_info=error)
        self.close(Close.RESTARTING if self._registry.draining else Close.TRY_AGAIN)
