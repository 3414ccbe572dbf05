"""Gathering requests from every table into one round trip or one commit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

from longtable.store.interface import StoreUnavailable

Request = TypeVar("Request")


class Batcher(Generic[Request]):
    """Runs one batch at a time; whatever arrives meanwhile forms the next.

    `run` returns an outcome for each request: its result, or the exception to raise for it.
    """

    def __init__(self, run: Callable[[list[Request]], Awaitable[Sequence[Any]]]) -> None:
        self._run = run
        self._waiting: list[tuple[Request, asyncio.Future[Any]]] = []
        self._worker: asyncio.Task[None] | None = None
        self._closed = False

    def submit(self, request: Request) -> asyncio.Future[Any]:
        if self._closed:
            raise StoreUnavailable("the store is closed")
        loop = asyncio.get_running_loop()
        future = loop.create_future()
        self._waiting.append((request, future))
        if self._worker is None:
            self._worker = loop.create_task(self._work())
        return future

    async def close(self) -> None:
        """Finish what was submitted, and take no more."""
        self._closed = True
        if self._worker:
            await self._worker

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            try:
                outcomes = await self._run([request for request, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if future.done():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(StoreUnavailable(str(outcome) or type(outcome).__name__))
                else:
                    future.set_result(outcome)
        self._worker = None
