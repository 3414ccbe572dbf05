"""The webhooks that are waiting to be sent, as documents that any server can claim.

A job that is done stays as an empty document until it is too old to be added again, which is what
makes adding it twice harmless.
"""

import asyncio
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

import orjson

from longtable.clock import DAY_MS, now_ms
from longtable.store import Document, Write
from longtable.store.interface import Documents
from longtable.store.values import RANKS

KEPT_MS = DAY_MS
"""How long after its event a job can be added, or tried."""
LEASE_MS = 60_000
"""A claimed job comes due again after this long, in case its server has died."""

_COLLECTION = "webhooks"


@dataclass(frozen=True, slots=True)
class Lane:
    """One receiver's share of the queue. Its jobs are spaced out, and only so many can wait."""

    name: str
    gap_ms: int
    most_waiting: int


@dataclass(frozen=True, slots=True)
class Job:
    source: str
    id: str
    """Names the event, among all those of its source."""
    at: int
    """When the event happened."""
    data: dict[str, Any]
    """What the source needs to make the post. It is stored, so it should hold no secret."""
    tries: int = 0


class Added(Enum):
    QUEUED = auto()
    KNOWN = auto()
    """It was added before, or is so old that it may have been."""
    FULL = auto()


Claim = tuple[Job, Document]


class Queue:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._adding = asyncio.Lock()
        """Jobs of one lane that were added together would keep undoing each other's attempts."""

    async def add(self, job: Job, lane: Lane, delay_ms: int) -> Added:
        lane_key = f"lane/{job.source}/{lane.name}"
        async with self._adding:
            while True:
                now = now_ms()
                if now >= job.at + KEPT_MS or await self._documents.get(_COLLECTION, _key(job)):
                    return Added.KNOWN
                # A lane's document is empty too, and comes due when the lane is next free.
                held = await self._documents.get(_COLLECTION, lane_key)
                turn = max(now, _flipped(held.rank)) if held else now
                if turn - now >= lane.gap_ms * lane.most_waiting:
                    return Added.FULL
                writes = [
                    Write(_key(job), None, _waiting(job, turn + delay_ms)),
                    Write(lane_key, held, Document(lane_key, b"", _flipped(turn + lane.gap_ms))),
                ]
                if await self._documents.write(_COLLECTION, writes):
                    return Added.QUEUED

    async def due(self, limit: int) -> list[Document]:
        """The longest overdue first."""
        return await self._documents.page(_COLLECTION, limit, least_rank=_flipped(now_ms()))

    async def claim(self, due: Document) -> Claim | None:
        """None if another server was first, or if the document only needed clearing away."""
        if not due.body:
            await self._replace(due, None)
            return None
        job = Job(**orjson.loads(due.body))
        job = replace(job, tries=job.tries + 1)
        leased = _waiting(job, now_ms() + LEASE_MS)
        return (job, leased) if await self._replace(due, leased) else None

    async def put_back(self, claim: Claim, until: int) -> None:
        job, leased = claim
        await self._replace(leased, _waiting(job, until))

    async def finish(self, claim: Claim) -> None:
        job, leased = claim
        await self._replace(leased, Document(leased.key, b"", _flipped(job.at + KEPT_MS)))

    async def _replace(self, held: Document, new: Document | None) -> bool:
        return await self._documents.write(_COLLECTION, [Write(held.key, held, new)])


def _key(job: Job) -> str:
    return f"job/{job.source}/{job.id}"


def _waiting(job: Job, until: int) -> Document:
    return Document(_key(job), orjson.dumps(job), _flipped(until))


def _flipped(time_or_rank: int) -> int:
    """A collection is read from its highest rank down, so an earlier time has a higher rank."""
    return RANKS - 1 - time_or_rank
