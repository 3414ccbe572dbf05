"""The health check and the metrics.

No metric names a table, or moves when a side channel is used: on a quiet server, even a count of
frames or of processor time would tell a player that the others were conferring.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from prometheus_client import generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from starlette.requests import Request
from starlette.responses import Response

from longtable.catalogue.runaways import tables_set_aside
from longtable.engine import Refusal
from longtable.live.services import Histogram
from longtable.web.context import Context, context_of
from longtable.web.models import OkReply
from longtable.web.replies import reply, store_unavailable
from longtable.web.routes.routing import Routes

routes = Routes()

_HEADERS = {"cache-control": "no-store", "content-type": "text/plain; version=0.0.4; charset=utf-8"}


@routes.add("GET", "/healthz", OkReply)
async def health(request: Request) -> Response:
    """200 while the store can write, bots can think and the server is not draining."""
    state = context_of(request).health
    if state.draining:
        raise Refusal("draining", "This server is shutting down.")
    if not await state.store_works():
        raise store_unavailable()
    if not await context_of(request).registry.workers.can_start():
        raise Refusal("workers_unavailable", "This server cannot start a process for its bots.")
    return reply({"ok": True})


@routes.add("GET", "/metrics", "text/plain")
async def metrics(request: Request) -> Response:
    """This server's figures, for Prometheus."""
    context = context_of(request)
    if await context.health.store_works():
        await context.registry.quota.measure()
    figures = generate_latest(_Metrics(context, request.app.state.statuses))
    return Response(figures, headers=_HEADERS)


@dataclass
class _Metrics(Collector):
    context: Context
    statuses: Mapping[int, int]

    def collect(self) -> Iterator[Metric]:
        registry, state = self.context.registry, self.context.health
        counters, pushes = registry.counters, self.context.reminders.deliveries
        rejections, overloaded = self.context.admission.rejections, registry.overload.overloaded
        yield GaugeMetricFamily("longtable_tables", "Tables in memory.", len(registry.loaded))
        yield GaugeMetricFamily("longtable_sockets", "Sockets at tables.", registry.sockets())
        yield GaugeMetricFamily("longtable_store_up", "1 if the store can write.", state.store_up)
        quota = registry.quota
        # Rounded, so that it does not show a line being added to a side channel.
        yield GaugeMetricFamily("longtable_store_bytes", "The store's size.", round(quota.used, -7))
        yield GaugeMetricFamily("longtable_store_quota_bytes", "--max-store.", quota.most_bytes)
        yield GaugeMetricFamily(
            "longtable_store_full", "1 if new tables are refused.", quota.is_full
        )
        yield GaugeMetricFamily("longtable_draining", "1 while shutting down.", state.draining)
        yield GaugeMetricFamily("longtable_overloaded", "1 while refusing new work.", overloaded)
        yield CounterMetricFamily("longtable_moves", "Commands stored.", counters.moves)
        yield CounterMetricFamily(
            "longtable_conflicts", "Appends that another server got ahead of.", counters.conflicts
        )
        yield _by("code", "longtable_refusals", "Commands refused.", counters.refusals)
        yield _by("limit", "longtable_limited", "Refusals by the guards.", rejections)
        yield _by("status", "longtable_api_replies", "Replies under /api.", self.statuses)
        yield _by("outcome", "longtable_pushes", "Attempts at Web Push.", pushes)
        posts = self.context.webhooks.outcomes
        yield _by("outcome", "longtable_webhooks", "Attempts at outgoing webhooks.", posts)
        yield GaugeMetricFamily("longtable_set_aside", "Runaway tables.", tables_set_aside())
        workers = registry.workers
        yield GaugeMetricFamily("longtable_workers", "Worker processes.", workers.processes)
        yield GaugeMetricFamily("longtable_workers_up", "1 unless none can start.", workers.up)
        yield GaugeMetricFamily("longtable_jobs_waiting", "Jobs with no worker.", workers.waiting)
        yield _by("outcome", "longtable_jobs", "Jobs given to workers.", workers.outcomes)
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
