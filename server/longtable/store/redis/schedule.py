"""When tables are due, and when no server was there to look at them."""

import secrets

from longtable.store.interface import OUTAGES_KEPT
from longtable.store.redis import scripts
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.client.client import Client
from longtable.store.redis.client.connecting import Command, pairs
from longtable.store.values import Due

_DUE_TIMES = "dues"


class RedisSchedule:
    """Due times are sorted sets. A score is the time, or once claimed, the end of its lease."""

    def __init__(self, client: Client, buckets: Buckets) -> None:
        self._client = client
        self._buckets = buckets
        self._server = secrets.token_hex(8)
        self._displaced: dict[Due, str] = {}
        """The bucket of each claimed due time whose table has since moved to another shard."""

    async def add_due(self, due: Due) -> None:
        bucket = self._buckets.beside(due.code)
        key = self._buckets.key(bucket, _DUE_TIMES)
        await self._client.send(bucket, ("ZADD", key, "NX", due.at, _member(due)))

    async def remove_due(self, due: Due) -> None:
        home = self._buckets.beside(due.code)
        buckets = {home, self._displaced.pop(due, home)}
        await self._buckets.ask(_DUE_TIMES, lambda key: ("ZREM", key, _member(due)), buckets)

    async def claim_due(self, now: int, lease_ms: int, limit: int) -> list[Due]:
        counts = await self._buckets.ask(_DUE_TIMES, lambda key: ("ZCOUNT", key, "-inf", now))
        shares = {}
        # Smallest bucket first, so that the part of its share that it leaves goes to the rest.
        passed = sorted((count, bucket) for bucket, count in counts.items() if count)
        for n, (count, bucket) in enumerate(passed):
            if share := min(count, limit // (len(passed) - n)):
                shares[bucket] = share
                limit -= share
        if not shares:
            return []
        by_key = {self._buckets.key(bucket, _DUE_TIMES): share for bucket, share in shares.items()}
        answers = await self._buckets.ask(
            _DUE_TIMES,
            lambda key: (*scripts.CLAIM_DUE, 1, key, now, now + lease_ms, by_key[key]),
            shares,
        )
        claimed = {_due(member): b for b, members in answers.items() for member in members}
        self._displaced |= {d: b for d, b in claimed.items() if b != self._buckets.beside(d.code)}
        return sorted(claimed, key=lambda due: due.at)

    async def pulse(self, now: int, least_gap: int) -> int:
        """Every bucket keeps its own history, so one shard's outage is recorded too."""

        def beat(key: str) -> Command:
            dues = key.removesuffix("pulse") + _DUE_TIMES
            return (*scripts.PULSE, 2, key, dues, now, least_gap, self._server)

        ends = await self._buckets.ask("pulse", beat, replicated=True)
        return int(max(ends.values()))

    async def outages(self) -> list[tuple[int, int]]:
        histories = await self._buckets.ask("pulse", lambda key: ("HGETALL", key))
        spans = {
            span
            for history in histories.values()
            for name, span in pairs(history).items()
            if name.isdigit()
        }
        merged: list[tuple[int, int]] = []
        for began, ended in sorted((int(a), int(b)) for a, b in map(bytes.split, spans)):
            if merged and began < merged[-1][1]:
                merged[-1] = (merged[-1][0], max(ended, merged[-1][1]))
            else:
                merged.append((began, ended))
        return merged[-OUTAGES_KEPT:]


def _member(due: Due) -> str:
    return f"{due.at} {due.code}"


def _due(member: bytes) -> Due:
    at, _, code = member.decode().partition(" ")
    return Due(code, int(at))
