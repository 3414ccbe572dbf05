"""What an operator can measure.

Nothing here names a table, or moves when a side channel is used: at a quiet server, even a
count of frames or of processor time would tell a player that the others were conferring.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response

from longtable.live.counters import Histogram
from longtable.live.registry import TableRegistry
from longtable.web.descriptions import described
from longtable.web.routes.health import Health

_TEXT_FORMAT = "text/plain; version=0.0.4; charset=utf-8"


class Metrics(Collector):
    def __init__(
        self,
        registry: TableRegistry,
        health: Health,
        guards: Mapping[str, int],
        pushes: Mapping[str, int],
    ) -> None:
        self.statuses: Counter[int] = Counter()
        self._registry = registry
        self._health = health
        self._guards = guards
        self._pushes = pushes
        self._collectors = CollectorRegistry()
        self._collectors.register(self)

    @described("This server's figures, for Prometheus.", "text/plain")
    async def metrics(self, request: Request) -> Response:
        await self._health.store_works()
        headers = {"cache-control": "no-store", "content-type": _TEXT_FORMAT}
        return Response(generate_latest(self._collectors), headers=headers)

    def collect(self) -> Iterator[Metric]:
        registry, counters, health = self._registry, self._registry.counters, self._health
        yield GaugeMetricFamily("longtable_tables", "Tables in memory.", len(registry.loaded))
        yield GaugeMetricFamily("longtable_sockets", "Sockets at tables.", registry.sockets())
        yield GaugeMetricFamily("longtable_store_up", "1 if the store can write.", health.store_up)
        yield GaugeMetricFamily("longtable_draining", "1 while shutting down.", health.draining)
        yield GaugeMetricFamily(
            "longtable_overloaded", "1 while refusing new work.", registry.overload.overloaded
        )
        yield CounterMetricFamily("longtable_moves", "Commands stored.", counters.moves)
        yield CounterMetricFamily(
            "longtable_conflicts", "Appends that another server got ahead of.", counters.conflicts
        )
        yield _by("code", "longtable_refusals", "Commands refused.", counters.refusals)
        yield _by("limit", "longtable_limited", "Refusals by the guards.", self._guards)
        yield _by("status", "longtable_api_replies", "Replies under /api.", self.statuses)
        yield _by("outcome", "longtable_pushes", "Attempts at Web Push.", self._pushes)
        yield _histogram("longtable_append_seconds", "Storing a record.", counters.append_seconds)
        yield _histogram(
            "longtable_fan_out_seconds", "Queueing a record's patches.", counters.fan_out_seconds
        )


def _by(label: str, name: str, meaning: str, counts: Mapping[Any, int]) -> Metric:
    family = CounterMetricFamily(name, meaning, labels=[label])
    for value, count in sorted(counts.items()):
        family.add_metric([str(value)], count)
    return family


def _histogram(name: str, meaning: str, seen: Histogram) -> Metric:
    bounds = [*map(str, seen.bounds), "+Inf"]
    buckets = list(zip(bounds, accumulate(seen.counts), strict=True))
    return HistogramMetricFamily(name, meaning, buckets, seen.total)
