"""Compares what a release gave with what is given today."""

from collections.abc import Iterator

ONLY_SHRINKS = "(required)"
"""The key of a list of things that a caller must supply: today's may have fewer, and no more."""


def breaks(released, today, path="") -> Iterator[str]:
    """Each thing that was removed or changed. A field added to a dict is no break."""
    if isinstance(released, dict) and isinstance(today, dict):
        for key, value in released.items():
            if key not in today:
                yield f"{path}/{key} is gone"
            elif key == ONLY_SHRINKS:
                yield from (f"{path} now requires {new}" for new in today[key] if new not in value)
            else:
                yield from breaks(value, today[key], f"{path}/{key}")
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for index, pair in enumerate(zip(released, today, strict=True)):
            yield from breaks(*pair, f"{path}/{index}")
    elif released != today:
        yield f"{path} was {released!r:.200} and is {today!r:.200}"
