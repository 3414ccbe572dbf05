"""Hearing of other servers' writes through sharded pub/sub, for the followed tables alone.

Pub/sub drops what is sent while a subscriber is away, so each time a subscription begins, its
follower is told to read everything.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from redis.asyncio.client import PubSub
from redis.exceptions import NoPermissionError

from longtable.store.interface import Follower, read_everything
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import FAILURES, pool
from longtable.store.redis.client.url import Node
from longtable.store.redis.keys import code_in, table_key
from longtable.table_log import table_logger

logger = table_logger(__name__)

_RETRY_SECONDS = 0.25


@dataclass
class _Subscriber:
    """The tables that one connection to one primary listens to."""

    task: asyncio.Task[None]
    codes: set[str] = field(default_factory=set)
    changed: set[str] = field(default_factory=set)
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    def toggle(self, code: str) -> None:
        self.codes ^= {code}
        self.changed.add(code)
        self.wake.set()


class Notices:
    def __init__(self, client: Client, on_gap: Callable[[str], None]) -> None:
        self.followers: dict[str, Follower] = {}
        self._client = client
        self._on_gap = on_gap
        self._subscribers: dict[Node, _Subscriber] = {}
        self._complained = False
        client.on_demotion = self._start_over

    def follow(self, code: str, follower: Follower) -> None:
        self.unfollow(code)
        self.followers[code] = follower
        node = self._client.topology.primary_of(code)
        if node not in self._subscribers:
            self._subscribers[node] = _Subscriber(asyncio.create_task(self._connect(node)))
        self._subscribers[node].toggle(code)

    def unfollow(self, code: str) -> None:
        self.followers.pop(code, None)
        for subscriber in self._subscribers.values():
            if code in subscriber.codes:
                subscriber.toggle(code)

    async def close(self) -> None:
        self.followers.clear()
        if tasks := [each.task for each in self._subscribers.values() if each.task.cancel()]:
            await asyncio.wait(tasks, timeout=1)

    def tell(self, code: str, notice: bytes) -> None:
        """A notice is its sender, its kind and a detail, as the scripts publish them."""
        follower = self.followers.get(code)
        try:
            sender, kind, detail = notice.decode().split(" ", 2)
            if follower is None or sender == self._client.server:
                return
            if kind == "log":
                follower.log_grew(int(detail.partition("-")[0]) if detail else None)
            elif kind == "post":
                follower.posted(detail)
            elif kind == "present":
                follower.presence_changed()
            else:
                read_everything(follower)
        except Exception:
            logger.exception("Table %s could not take a notice.", code)

    def _start_over(self, node: Node) -> None:
        if subscriber := self._subscribers.pop(node, None):
            subscriber.task.cancel()
            for code in subscriber.codes:
                self._follow_again(code)

    def _follow_again(self, code: str) -> None:
        if code in self.followers:
            self.follow(code, self.followers[code])

    async def _connect(self, node: Node) -> None:
        subscriber = self._subscribers[node]
        try:
            async with PubSub(pool(self._client.address, node)) as pubsub:
                await pubsub.connect()  # type: ignore[no-untyped-call]
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._subscribe(subscriber, pubsub))
                    tasks.create_task(self._listen(node, subscriber, pubsub))
        except* FAILURES as errors:
            if errors.subgroup(NoPermissionError) and not self._complained:
                self._complained = True
                logger.error("Other servers' moves cannot be heard: %s", errors.exceptions[0])
        except* Exception as errors:
            # redis-py reconnects by itself, and its greeting can collide with the other task's
            # reading. Whatever that raises, this server must not stop hearing of others' moves.
            logger.warning("Subscribing again to Redis at %s after %r", node, errors.exceptions[0])
        self._client.suspect(node)
        await asyncio.sleep(_RETRY_SECONDS)
        self._start_over(node)

    async def _subscribe(self, subscriber: _Subscriber, pubsub: PubSub) -> None:
        while await subscriber.wake.wait():
            subscriber.wake.clear()
            while subscriber.changed:
                channel = table_key(code := subscriber.changed.pop(), "log")
                change = pubsub.ssubscribe if code in subscriber.codes else pubsub.sunsubscribe
                await change(channel, f"{channel}:{self._client.server}")

    async def _listen(self, node: Node, subscriber: _Subscriber, pubsub: PubSub) -> None:
        quiet_seconds = self._client.address.patience * 0.4
        while True:
            if not (message := await pubsub.get_message(timeout=quiet_seconds)):
                await pubsub.ping()
                if not (message := await pubsub.get_message(timeout=quiet_seconds)):
                    raise TimeoutError
            channel = message["channel"] or b""
            if not channel.endswith(b":log") or (code := code_in(channel)) not in subscriber.codes:
                continue
            if message["type"] == "smessage":
                self.tell(code, message["data"])
            elif message["type"] == "ssubscribe":
                self._on_gap(code)
                self.tell(code, b" all ")
            else:
                # Redis ended the subscription, because the table's slot moved to another shard.
                subscriber.codes.remove(code)
                self._client.suspect(node)
                asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._follow_again, code)
