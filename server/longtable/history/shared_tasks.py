"""Work that several requests wait for, and that goes on if they give up."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


def shared_task(work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
    """Await it through `asyncio.shield`.

    A failure that nobody is still waiting for is not logged, as the next request tries again.
    """
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task
