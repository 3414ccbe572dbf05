"""Measuring a job where it runs, so that whoever asked for it can be charged."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


def timed(function: Callable[..., T], *arguments: Any, **keywords: Any) -> tuple[T, float]:
    """The function's result, and the processor time that it took."""
    began = time.thread_time()
    return function(*arguments, **keywords), time.thread_time() - began
