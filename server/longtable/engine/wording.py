"""Small pieces of English for news and refusals."""

from collections.abc import Iterable


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """“red, green and blue”."""
    words = list(items)
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def counted(count: int, singular: str, plural: str | None = None) -> str:
    """“1 coin”, “3 coins”."""
    return f"{count} {singular if count == 1 else plural or singular + 's'}"
