"""The commands for one primary. All that are waiting go in one write, one batch at a time."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Protocol

from redis.exceptions import NoScriptError, ReadOnlyError, ResponseError
from redis.exceptions import TimeoutError as RedisTimeout

from longtable.store.interface import StoreUnavailable
from longtable.store.redis import scripts
from longtable.store.redis.client.connecting import FAILURES, exchange, failure, pack, pool
from longtable.store.redis.client.url import Address, Node

REPLICA_WAIT_MS = 1000
_ASKING = pack(("ASKING",))


@dataclass(slots=True)
class Request:
    packed: bytes
    future: asyncio.Future[Any]
    replicated: bool
    """Whether its reply must wait for the replicas, if any are waited for."""
    asking: bool = False
    attempts: int = 1

    def fail(self, error: StoreUnavailable) -> None:
        if not self.future.done():
            self.future.set_exception(type(error)(*error.args))


class Router(Protocol):
    address: Address
    wait_replicas: int

    def refused(self, node: Node, request: Request, error: ResponseError) -> None: ...

    def suspect(self, node: Node) -> None: ...

    def key_on(self, node: Node, part: str) -> str: ...


class Batcher:
    def __init__(self, router: Router, node: Node) -> None:
        self._router = router
        self._node = node
        self._connection = pool(router.address, node).make_connection()  # type: ignore[no-untyped-call]
        self._waiting: list[Request] = []
        self._sent: list[Request] = []
        self._barrier: list[bytes] = []
        self._silent = False
        self._wake = asyncio.Event()
        self._task = asyncio.create_task(self._serve())

    def submit(self, request: Request) -> None:
        self._waiting.append(request)
        self._wake.set()
        if self._silent:
            # Fail at once, so that nothing queues behind a frozen node while we reconnect.
            self._fail_all(TimeoutError())

    async def close(self, grace_seconds: float = 0) -> None:
        if owed := [request.future for request in self._sent + self._waiting]:
            await asyncio.wait(owed, timeout=grace_seconds)
        self._task.cancel()
        self._fail_all(OSError("it is no longer in use"))
        await asyncio.wait([self._task])
        await self._connection.disconnect(nowait=True)

    async def _serve(self) -> None:
        loop, patience = asyncio.get_running_loop(), self._router.address.patience

        def start_deadline(deadline: asyncio.Timeout) -> None:
            # Starting it only now means that a pause of this process is not blamed on Redis.
            deadline.reschedule(loop.time() + 0.9 * patience)
            self._router.suspect(self._node)

        while await self._wake.wait():
            try:
                async with asyncio.timeout(None) as deadline:
                    slow = loop.call_later(0.1 * patience, start_deadline, deadline)
                    await self._connect()
                    await self._send_batch()
            except Exception as error:
                self._silent = isinstance(error, TimeoutError | RedisTimeout)
                self._wake.clear()
                self._fail_all(error)
            finally:
                slow.cancel()

    async def _connect(self) -> None:
        """Replace a connection that closed while idle, before a write's fate depends on it."""
        with suppress(*FAILURES):
            if self._connection.is_connected and not await self._connection.can_read():
                return
        await self._connection.disconnect(nowait=True)
        loaded = await exchange(self._connection, [pack(load) for load in scripts.LOADING])
        self._silent = False
        if refusals := [reply for reply in loaded if isinstance(reply, ResponseError)]:
            await self._connection.disconnect(nowait=True)
            raise refusals[0]

    async def _send_batch(self) -> None:
        self._wake.clear()
        self._sent, self._waiting = self._waiting, []
        if not self._sent:
            return
        packed = []
        for request in self._sent:
            if request.asking:
                packed.append(_ASKING)
            packed.append(request.packed)
        if waits := self._router.wait_replicas and any(each.replicated for each in self._sent):
            # WAIT covers only this connection's writes. One more write makes it cover the
            # records that this batch read, which another server may have written.
            self._barrier = self._barrier or [
                pack(("EVAL", scripts.BARRIER, 1, self._router.key_on(self._node, "barrier"))),
                pack(("WAIT", self._router.wait_replicas, REPLICA_WAIT_MS)),
            ]
            packed += self._barrier
        replies = await exchange(self._connection, packed)
        unreplicated = self._shortfall(*replies[-2:]) if waits else None
        # Commands that are sent again must stay ahead of those that came later.
        sent, later, self._sent, self._waiting = self._sent, self._waiting, [], []
        in_turn, stale = iter(replies), False
        for request in sent:
            if request.asking:
                next(in_turn)
            reply = next(in_turn)
            if request.future.done():
                continue
            if isinstance(reply, ResponseError):
                stale |= isinstance(reply, NoScriptError | ReadOnlyError)
                self._router.refused(self._node, request, reply)
            elif unreplicated and request.replicated:
                request.fail(unreplicated)
            else:
                request.future.set_result(reply)
        self._waiting += later
        if stale:
            # A new connection loads the scripts, and the address may now lead to a new primary.
            await self._connection.disconnect(nowait=True)

    def _shortfall(self, written: Any, copies: Any) -> StoreUnavailable | None:
        if errors := [reply for reply in (written, copies) if isinstance(reply, ResponseError)]:
            self._barrier = []
            cause = f"its replicas could not be waited for ({errors[0]})"
        elif copies < self._router.wait_replicas:
            cause = f"{copies} of {self._router.wait_replicas} replicas have kept up"
        else:
            return None
        self._router.suspect(self._node)
        return failure(self._router.address, self._node, OSError(cause))

    def _fail_all(self, error: BaseException) -> None:
        """Nothing is sent again: only its caller can settle whether an unanswered write landed."""
        for request in self._sent + self._waiting:
            request.fail(failure(self._router.address, self._node, error))
        self._sent, self._waiting = [], []
        self._router.suspect(self._node)
