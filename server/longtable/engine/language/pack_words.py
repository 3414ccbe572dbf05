"""The names and texts in a pack's data that a game declares to be translatable."""

from collections.abc import Callable, Collection
from typing import Any


def map_words(data: Any, paths: Collection[str], change: Callable[[str], str], at: str = "") -> Any:
    """A copy of `data`, with `change` applied to the strings at `paths`, such as “cards.name”."""
    if isinstance(data, list):
        return [map_words(item, paths, change, at) for item in data]
    if isinstance(data, dict):
        return {key: map_words(item, paths, change, f"{at}.{key}") for key, item in data.items()}
    return change(data) if isinstance(data, str) and at[1:] in paths else data
