"""When tables are due, and when no server was there to look at them."""

from longtable.store.interface import OUTAGES_KEPT
from longtable.store.redis import scripts
from longtable.store.redis.buckets import Buckets
from longtable.store.redis.connection import pairs
from longtable.store.redis.router import Router
from longtable.store.values import Due


class RedisSchedule:
    """A due's score is its time, or the end of its lease once it has been claimed."""

    def __init__(self, router: Router, buckets: Buckets) -> None:
        self._router = router
        self._buckets = buckets
        self._strays: dict[Due, str] = {}
        """Claimed from a bucket that resharding has parted from its table."""

    async def add_due(self, due: Due) -> None:
        bucket = self._buckets.beside(due.code)
        key = self._buckets.key(bucket, "dues")
        await self._router.send(bucket, ("ZADD", key, "NX", due.at, _member(due)))

    async def remove_due(self, due: Due) -> None:
        home = self._buckets.beside(due.code)
        buckets = {home, self._strays.pop(due, home)}
        await self._buckets.ask("dues", lambda key: ("ZREM", key, _member(due)), buckets)

    async def claim_due(self, now: int, lease_ms: int, limit: int) -> list[Due]:
        counts = await self._buckets.ask("dues", lambda key: ("ZCOUNT", key, "-inf", now))
        shares = {}
        # The shortest first, so that what one leaves of its share goes to the rest.
        come = sorted((count, bucket) for bucket, count in counts.items() if count)
        for n, (count, bucket) in enumerate(come):
            if share := min(count, limit // (len(come) - n)):
                shares[bucket] = share
                limit -= share
        if not shares:
            return []
        by_key = {self._buckets.key(bucket, "dues"): share for bucket, share in shares.items()}
        answers = await self._buckets.ask(
            "dues",
            lambda key: (*scripts.CLAIM_DUE, 1, key, now, now + lease_ms, by_key[key]),
            shares,
        )
        claimed = {_due(member): b for b, members in answers.items() for member in members}
        self._strays |= {d: b for d, b in claimed.items() if b != self._buckets.beside(d.code)}
        return sorted(claimed, key=lambda due: due.at)

    async def pulse(self, now: int, least_gap: int) -> int:
        """Every bucket keeps its own account, so one shard's outage is recorded too."""
        ends = await self._buckets.ask(
            "pulse", lambda key: (*scripts.PULSE, 1, key, now, least_gap), replicated=True
        )
        return int(max(ends.values()))

    async def outages(self) -> list[tuple[int, int]]:
        accounts = await self._buckets.ask("pulse", lambda key: ("HGETALL", key))
        spans = {
            span
            for account in accounts.values()
            for name, span in pairs(account).items()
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
