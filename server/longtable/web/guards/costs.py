"""What a request has cost, as its route reports it. Its address is charged afterwards."""

from dataclasses import dataclass

from starlette.requests import Request

from longtable.history.copies.writing import Meter
from longtable.web.context import context_of


@dataclass(slots=True)
class Cost:
    uploaded: int = 0
    stored: int = 0
    trial_seconds: float = 0
    """How long another process worked for it."""


def cost_of(request: Request) -> Cost:
    cost: Cost = request.scope.setdefault("longtable.cost", Cost())
    return cost


def meter_of(request: Request) -> Meter:
    """For a copy of a log: it counts what is stored, and stops the copy at the store's quota."""

    async def meter(size: int) -> None:
        await context_of(request).registry.quota.require(size)
        cost_of(request).stored += size

    return meter
