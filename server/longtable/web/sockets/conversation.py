"""One client's conversation with a table: its hello, and then its commands."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from starlette.requests import HTTPConnection

from longtable.engine import Refusal
from longtable.engine.language.phrases import say
from longtable.live.fanout.frames import error_frame, pong_frame
from longtable.live.fanout.outbox import Close, Outbox
from longtable.live.fanout.subscription import Subscription
from longtable.live.limits import Allowances, Rate, TokenBucket, too_fast
from longtable.live.links.grants import Grants
from longtable.live.overload import NoRoom
from longtable.live.timers import soon_after
from longtable.store import StoreUnavailable
from longtable.table_log import table_logger
from longtable.tokens import hash_token, tidy_code
from longtable.web import limits
from longtable.web.context import context_of
from longtable.web.guards.allowances import OverLimit, client_address, overloaded
from longtable.web.language import in_language, language_of
from longtable.web.sockets.frames import (
    Act,
    Details,
    Frame,
    Hello,
    Ping,
    React,
    Say,
    Vote,
    command_id,
    read_frame,
)
from longtable.web.watching.links import only_watching, open_link, tidy_watch_id
from longtable.web.watching.outbox import MaskedOutbox

logger = table_logger(__name__)

Work = asyncio.Future[Any] | None


class Conversation:
    """Its transport calls `receive` for each message, and `end` once the socket has closed."""

    __slots__ = (
        *("_address", "_allowances", "_code", "_context", "_frame_bucket", "_grants"),
        *("_hello_timer", "_outbox", "_socket", "_subscription", "_task", "_voter"),
    )

    def __init__(self, handshake: HTTPConnection, outbox: Outbox) -> None:
        context = self._context = context_of(handshake)
        self._socket, self._outbox = outbox, in_language(outbox, language_of(handshake))
        """Frames go through `_outbox`, which translates them, and for a watch link masks them."""
        self._address = client_address(handshake)
        self._code: str = handshake.path_params["code"]
        self._subscription: Subscription | None = None
        self._grants: Grants | None = None
        self._task: asyncio.Task[None] | None = None
        rates = context.registry.limits
        self._frame_bucket = TokenBucket(*rates.frames) if rates.rate_limited else None
        self._allowances: Allowances | None = None
        self._voter: str | None = None
        self._hello_timer = soon_after(limits.HELLO_SECONDS, self._give_up_on_hello)
        context.sockets.add(outbox)
        context.admission.sockets.add(self._address)
        try:
            context.admission.check_socket(self._address, handshake.headers)
        except Refusal as refusal:
            self._reject(refusal)

    def end(self) -> None:
        self._hello_timer.cancel()
        if self._task:
            self._task.cancel()
        if self._subscription:
            self._subscription.end()
        if self._grants:
            self._grants.forget(self._outbox)
        self._context.sockets.discard(self._socket)
        self._context.admission.sockets.remove(self._address)

    def receive(self, message: bytes) -> Work:
        """Returns any work that must finish before the next message is passed in."""
        outbox, subscription = self._outbox, self._subscription
        if self._socket.closed is not None:
            return None
        if len(message) > limits.LARGEST_FRAME_READ:
            outbox.close(Close.TOO_BIG)
        elif subscription is None:
            return self._start(self._greet(message))
        elif self._frame_bucket and not self._frame_bucket.take():
            # The error has no id, because no command has been decided.
            outbox.send(error_frame(too_fast()))
            outbox.close(Close.TRY_AGAIN)
        else:
            subscription.heard()
            try:
                return self._handle(subscription, read_frame(message))
            except Refusal as refusal:
                outbox.send(error_frame(refusal, command_id(message)))
        return None

    def _handle(self, subscription: Subscription, frame: Frame) -> Work:
        table, outbox = subscription.table, self._outbox
        if type(frame) is Act and subscription.viewer is not None:
            if not self._context.registry.draining:
                answered = table.act(subscription.viewer, frame.id, frame.action, outbox)
                if table.queued_for(outbox) >= limits.COMMANDS_IN_FLIGHT:
                    return answered
        elif type(frame) is Ping:
            seq = table.seq_sent_to(outbox)
            outbox.send(pong_frame(seq, with_time=subscription.presence))
        elif isinstance(frame, Say):
            return self._start(self._say(subscription, frame))
        elif isinstance(frame, React | Vote):
            self._join_in(subscription, frame)
        elif isinstance(frame, Details) and subscription.viewer is not None:
            outbox.send(table.details_for(subscription.viewer))
        elif isinstance(frame, Hello):
            raise Refusal("bad_frame", "This socket has already said hello.")
        else:
            raise Refusal("spectator", say("You are watching, so you cannot make moves."))
        return None

    def _give_up_on_hello(self) -> None:
        why = f"A socket must say hello within {limits.HELLO_SECONDS} seconds."
        self._outbox.send(error_frame(Refusal("bad_frame", why)))
        self._outbox.close(Close.TRY_AGAIN)

    async def _greet(self, message: bytes) -> None:
        self._hello_timer.cancel()
        hello, admission = read_frame(message), self._context.admission
        if not isinstance(hello, Hello):
            raise Refusal("bad_frame", "The first frame must be a hello.")
        masked = None
        if id := tidy_watch_id(self._code):
            async with asyncio.timeout(limits.STORE_SECONDS):
                self._code, links = await open_link(self._context, id)
            masked = MaskedOutbox(self._socket, links)
            self._outbox = in_language(masked, self._outbox.language)
            if hello.token is not None:
                raise only_watching()
        else:
            await admission.check_code(self._address, self._code, lambda: hello.token)
        if hello.token is None:
            await self._context.registry.let_players_go_first()
            admission.check_spectator(self._code)
        # No timeout: a store that is down raises by itself, and a queue of loads keeps moving.
        table = await self._context.registry.table(self._code)
        self._grants = table.grants
        if masked:
            masked.table = table
        since = hello.since or 0
        if hello.token is not None:
            table.grants.sockets[self._outbox] = hash_token(hello.token)
        async with asyncio.timeout(limits.STORE_SECONDS):
            if masked:
                await table.grants.add_watcher(self._outbox, links.salt)
            player = None if hello.token is None else await table.player_for(hello.token)
            if since > table.current.table.shown_seq:
                await table.refresh()  # The client has seen later records, on another server.
        self._subscription = Subscription(
            table, player, self._outbox, since, hello.presence, hello.brief
        )
        if hello.audience:
            table.audience.listen(self._outbox)
        if hello.talk:
            await table.chat.listen(self._outbox, self._subscription.viewer)

    async def _say(self, subscription: Subscription, said: Say) -> None:
        viewer, rates = subscription.viewer, self._context.registry.limits
        try:
            if viewer is None:
                self._pace(said.t, rates.chat)
            chat = subscription.table.chat
            await chat.say(self._outbox, viewer, said.id, said.channel, said.text, said.name)
        except Refusal as refusal:
            self._outbox.send(error_frame(refusal, said.id))

    def _join_in(self, subscription: Subscription, frame: React | Vote) -> None:
        if subscription.viewer is not None:
            raise Refusal("not_offered", say("That is for spectators."))
        self._pace(frame.t, self._context.registry.limits.audience)
        if isinstance(frame, React):
            subscription.table.audience.react(frame.reaction)
        else:
            # One socket is one voter, whatever it calls itself later.
            self._voter = self._voter or frame.voter
            subscription.table.audience.vote(self._voter, frame.poll, frame.seat)

    def _pace(self, kind: str, rate: Rate) -> None:
        """A spectator has no seat to count against, so their socket keeps the count."""
        self._allowances = self._allowances or Allowances(self._context.registry.limits)
        if not self._allowances.allows(None, kind, rate):
            raise too_fast()

    def _start(self, work: Coroutine[Any, Any, None]) -> Work:
        """If `work` fails, the socket is closed."""
        self._task = asyncio.create_task(work)
        self._task.add_done_callback(self._finished)
        return self._task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._task = None
        if not task.cancelled() and (error := task.exception()):
            self._reject(error)

    def _reject(self, error: BaseException) -> None:
        """The reason is sent on the open socket, because a page cannot read a refused handshake."""
        if isinstance(error, NoRoom):
            error = overloaded("all_tables")
        elif isinstance(error, MemoryError):
            error = overloaded("memory")
        self._context.admission.count_if_rejection(error, self._address)
        if isinstance(error, OverLimit):
            self._outbox.send(error_frame(error))
        elif isinstance(error, Refusal):
            self._outbox.refuse(error)
        elif not isinstance(error, StoreUnavailable | TimeoutError):
            logger.error(
                "Table %s has a socket that failed.", tidy_code(self._code), exc_info=error
            )
        self._outbox.close(Close.RESTARTING if self._context.registry.draining else Close.TRY_AGAIN)
