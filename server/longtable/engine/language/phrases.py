"""Phrases: English strings that remember how they were made, so that they can be translated."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from icu4py.messageformat import MessageFormat

from longtable.engine.wording import listed

PACK = "pack"
"""The context of a pack's names and texts, which are looked up whole and have no gaps."""
CONTEXT_MARK = "\x04"
"""Parts a context from its message in a catalogue's key, as in gettext."""
BUILT_IN = ""
"""The book of the phrases that this module makes out of others."""

_PLAIN_GAP = re.compile(r"\{[a-z]\w*\}")
_MOST_KEPT = 4096
_NO_GAPS: dict[str, Any] = {}
_EXACT = (str, int)


class Phrase(str):
    """It is its English, and anything that is cut or joined from it is only English."""

    __slots__ = ("book", "gaps", "key")

    book: str
    key: str
    gaps: Mapping[str, Any]


def phrase(english: str, book: str, key: str, gaps: Mapping[str, Any]) -> Phrase:
    made = Phrase(english)
    made.book, made.key, made.gaps = book, key, gaps
    return made


def _identity(gap: object) -> tuple[type, object]:
    """Equal gaps may read differently: 1 and 1.0, or two phrases with the same English."""
    return type(gap), id(gap) if type(gap) is Phrase else gap


class Phrasebook:
    """Makes the phrases that one catalogue translates. A game's is named by its id."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._made: dict[object, Phrase] = {}
        """Views say the same things at every move. Sharing them saves memory, and diffing."""

    def say(self, message: str, /, *, context: str = "", **gaps: object) -> str:
        """`message` is a literal in ICU's format. `context` tells two alike messages apart."""
        key = f"{context}{CONTEXT_MARK}{message}" if context else message
        if not gaps:
            return self._made.get(key) or self._keep(key, message, key, _NO_GAPS)
        said = (key, *gaps, *[v if type(v) in _EXACT else _identity(v) for v in gaps.values()])
        return self._made.get(said) or self._keep(said, _in_english(message, gaps), key, gaps)

    def named(self, words: str) -> str:
        """A name or text from a pack. If the catalogue lacks it, it stays as it is written."""
        key = f"{PACK}{CONTEXT_MARK}{words}"
        return self._made.get(key) or self._keep(key, words, key, _NO_GAPS)

    def _keep(self, said: object, english: str, key: str, gaps: Mapping[str, Any]) -> Phrase:
        if len(self._made) >= _MOST_KEPT:
            self._made.clear()
        made = self._made[said] = phrase(english, self.name, key, gaps)
        return made


say = Phrasebook("server").say


def and_list(items: Iterable[str]) -> str:
    """As in “red, green and blue”."""
    parts = tuple(items)
    return phrase(listed(parts), BUILT_IN, "and", {"parts": parts})


def or_list(items: Iterable[str]) -> str:
    parts = tuple(items)
    return phrase(listed(parts, "or"), BUILT_IN, "or", {"parts": parts})


def joined(items: Iterable[str], separator: str = " ") -> str:
    """Whole sentences or items, one after another. Empty ones are left out."""
    parts = tuple(filter(None, items))
    return phrase(separator.join(parts), BUILT_IN, "join", {"parts": parts, "with": separator})


def capitalised(words: str) -> str:
    return phrase(words[:1].upper() + words[1:], BUILT_IN, "upper", {"words": words})


def uncapitalised(words: str) -> str:
    return phrase(words[:1].lower() + words[1:], BUILT_IN, "lower", {"words": words})


def without_full_stop(words: str) -> str:
    return phrase(words.rstrip("."), BUILT_IN, "open", {"words": words})


def inflected(words: str, form: str) -> str:
    """`words` in a form that their translation gives, such as “the” or “gender”."""
    return phrase(words, BUILT_IN, "form", {"words": words, "form": form})


def for_icu(value: object) -> str | int | float:
    """A bool becomes “true” or “false”, for a `select`, as it does in the browser."""
    if isinstance(value, bool):
        return str(value).lower()
    return value if isinstance(value, int | float) else str(value)


@lru_cache(_MOST_KEPT)
def compiled(message: str, locale: str) -> MessageFormat:
    return MessageFormat(message, locale)


@lru_cache(_MOST_KEPT)
def _has_only_plain_gaps(message: str) -> bool:
    """Python fills these in several times faster than ICU, and bots make millions of them."""
    return "{" not in _PLAIN_GAP.sub("", message)


def _in_english(message: str, gaps: Mapping[str, object]) -> str:
    if _has_only_plain_gaps(message):
        return message.format_map(gaps)
    return compiled(message, "en").format({name: for_icu(gap) for name, gap in gaps.items()})
