"""Sending the queue's webhooks. To send a new kind, put a `Source` in `Webhooks.sources`."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol

import httpx

from longtable.clock import now_ms
from longtable.push.sender import retry_after
from longtable.push.webhooks.queue import KEPT_MS, Added, Claim, Job, Lane, Queue
from longtable.store import Document, Store, StoreUnavailable

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.0
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 4 * 3600)
TIMEOUT_SECONDS = 10.0
CALL_SECONDS = 30.0

_AT_ONCE = 16


@dataclass(frozen=True, slots=True)
class Post:
    """A request to make. Whether its host may be contacted is for the source to check."""

    url: str = field(repr=False)
    json: bytes
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    retries_refusals: bool = False
    """Whether every failure but 410 Gone is tried again, even one that looks final."""


@dataclass(frozen=True, slots=True)
class Call:
    """A receiver inside this process. It is tried again if it raises, or takes too long."""

    run: Callable[[], Awaitable[object]]


class Outcome(StrEnum):
    SENT = "sent"
    BUSY = "busy"
    """The receiver did not take it, and it will be tried again."""
    GONE = "gone"
    """The receiver says that there is no such webhook."""
    FAILED = "failed"


class Source(Protocol):
    async def post_for(self, job: Job) -> Post | Call | None:
        """Called before each try. None if there is no longer anything to send."""

    async def tried(self, job: Job, post: Post, outcome: Outcome) -> None:
        """Called after each try of a `Post`."""


class Webhooks:
    """A post is sent twice only if its answer is lost, or its server dies while sending it."""

    def __init__(self, store: Store) -> None:
        self.sources: dict[str, Source] = {}
        self.outcomes: Counter[str] = Counter()
        self._queue = Queue(store.documents)
        self._transport: httpx.AsyncHTTPTransport | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._wake = asyncio.Event()
        self._polling = asyncio.create_task(self._poll())

    async def add(self, job: Job, lane: Lane, delay_ms: int = 0) -> None:
        """Durable when it returns. A job is sent once, however many times it is added."""
        added = await self._queue.add(job, lane, delay_ms)
        if added is Added.FULL:
            self.outcomes["dropped"] += 1
        elif added is Added.QUEUED:
            self._wake.set()

    async def close(self, patience: float) -> None:
        self._polling.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=patience)
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(self._polling, *self._tasks.values(), return_exceptions=True)
        if self._transport:
            await self._transport.aclose()

    async def _poll(self) -> None:
        while True:
            self._wake.clear()
            # A server with no source leaves the queue to those that have one.
            if self.sources and (room := _AT_ONCE - len(self._tasks)):
                with suppress(StoreUnavailable):
                    for due in await self._queue.due(room):
                        if due.key not in self._tasks:
                            self._tasks[due.key] = asyncio.create_task(self._handle(due))
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._wake.wait()

    async def _handle(self, due: Document) -> None:
        """After any error, the job comes due again when its lease ends."""
        try:
            if claim := await self._queue.claim(due):
                await self._try(claim)
            self._wake.set()
        except StoreUnavailable:
            pass
        except Exception:
            logger.exception("A webhook could not be made.")
        finally:
            del self._tasks[due.key]

    async def _try(self, claim: Claim) -> None:
        job, _ = claim
        ends, source = job.at + KEPT_MS, self.sources.get(job.source)
        if now_ms() >= ends or job.tries > len(RETRY_SECONDS) + 1:
            self.outcomes["dropped"] += 1
            return await self._queue.finish(claim)
        if source is None:
            return None  # Another server may have the settings for it.
        if (post := await source.post_for(job)) is None:
            return await self._queue.finish(claim)
        trying = self._send(post) if isinstance(post, Post) else _call(job, post)
        outcome, asked_seconds = await trying
        if outcome is Outcome.BUSY and job.tries > len(RETRY_SECONDS):
            outcome = Outcome.FAILED
        if outcome is Outcome.BUSY:
            wait_ms = 1000 * max(asked_seconds, RETRY_SECONDS[job.tries - 1])
            await self._queue.put_back(claim, int(min(ends, now_ms() + wait_ms)))
        else:
            await self._queue.finish(claim)
        self.outcomes[outcome] += 1
        return await source.tried(job, post, outcome) if isinstance(post, Post) else None

    async def _send(self, post: Post) -> tuple[Outcome, float]:
        """Also the seconds that the receiver asked us to wait."""
        if self._transport is None:
            # Loading the CA certificates would block the event loop long enough to delay moves.
            trust = await asyncio.to_thread(httpx.create_ssl_context)
            # Unlike a client, a transport follows no redirect, keeps no cookie and logs no URL.
            self._transport = self._transport or httpx.AsyncHTTPTransport(verify=trust)
        headers = {"content-type": "application/json", "user-agent": "Longtable", **post.headers}
        request = httpx.Request("POST", post.url, content=post.json, headers=headers)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                response = await self._transport.handle_async_request(request)
                await response.aclose()
        except (httpx.HTTPError, TimeoutError) as error:
            logger.warning("A webhook to %s failed: %s.", request.url.host, type(error).__name__)
            return Outcome.BUSY, 0
        if response.is_success:
            return Outcome.SENT, 0
        status = response.status_code
        logger.warning("A webhook to %s failed: status %d.", request.url.host, status)
        if status in (408, 429) or status >= 500 or (post.retries_refusals and status != 410):
            return Outcome.BUSY, retry_after(response.headers.get("retry-after", ""))
        return Outcome.GONE if status in (401, 403, 404, 410) else Outcome.FAILED, 0


async def _call(job: Job, call: Call) -> tuple[Outcome, float]:
    try:
        async with asyncio.timeout(CALL_SECONDS):
            await call.run()
    except Exception:
        logger.exception("The %s function failed for %s, at try %d.", job.source, job.id, job.tries)
        return Outcome.BUSY, 0
    return Outcome.SENT, 0
