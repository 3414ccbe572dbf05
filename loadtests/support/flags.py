"""Checks for the benchmarks' flags."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from math import inf
from pathlib import Path

from loadtests.support.servers import python_of


def above_zero(kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < (value := kind(text)) < inf:
            raise ArgumentTypeError(f"{text} is not a number above 0")
        return value

    return number


def checkout(text: str) -> Path:
    """Another checkout of Longtable, which is run from its own `.venv`."""
    folder = Path(text).resolve()
    if not python_of(folder).exists():
        raise ArgumentTypeError(f"{folder} has no .venv: run its scripts/install")
    return folder
