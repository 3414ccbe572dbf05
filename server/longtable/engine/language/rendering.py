"""A phrase in another language."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, reduce
from typing import Any

from longtable.engine.language.phrases import BUILT_IN, Phrase, compiled, for_icu, say

Messages = Mapping[str, str]
"""A catalogue's translations, by key."""

FORM = "form"
"""The argument by which a translation learns which of its forms is wanted."""
OF = "__"
"""Parts a gap from what is asked of it, as in `{card__gender}`."""

_ARGUMENT = re.compile(r"\{\s*([a-z]\w*)\s*[,}]")


class Language:
    def __init__(self, tag: str, messages_of: Callable[[str], Messages]) -> None:
        self.tag = tag
        self.messages_of = cache(messages_of)
        """By a phrasebook's name."""

    def render(self, words: str, form: str = "") -> str:
        """Whatever has no translation stays in English, and a plain string is never touched."""
        if not isinstance(words, Phrase):
            return words
        if words.book == BUILT_IN:
            return self._combine(words.key, words.gaps, form)
        message = self.messages_of(words.book).get(words.key)
        if message is None or "{" not in message:
            return message or str(words)
        values = {name: self._value(words.gaps, name, form) for name in _arguments(message)}
        try:
            return compiled(message, self.tag).format({n: for_icu(v) for n, v in values.items()})
        except (ValueError, TypeError, RuntimeError):
            return str(words)  # A translator's slip must not stop a table.

    def _value(self, gaps: Mapping[str, Any], name: str, form: str) -> object:
        gap, _, asked = name.partition(OF)
        if gap not in gaps:
            # A pack's text may have blanks of its own, which its game fills in later.
            return form if name == FORM else "" if gaps else f"{{{name}}}"
        value = gaps[gap]
        if not isinstance(value, str):
            return value
        if asked in ("initial", "vowel"):
            initial = initial_of(self.render(value))
            return initial if asked == "initial" else initial in tuple("aeiouœ")
        inner = value.gaps if isinstance(value, Phrase) else {}
        if asked == "count" and asked not in inner:
            return len(inner.get("parts", [value]))
        return self._value(inner, asked, "") if asked in inner else self.render(value, asked)

    def _combine(self, how: str, gaps: Mapping[str, Any], form: str) -> str:
        if how == "form":
            return self.render(gaps["words"], gaps["form"])
        if how == "open":
            return self.render(gaps["words"], form).rstrip(".")
        if how in ("upper", "lower"):
            words = self.render(gaps["words"], form)
            first = len(words) - len(words.lstrip("¡¿«“ "))
            change = str.upper if how == "upper" else str.lower
            return words[:first] + change(words[first : first + 1]) + words[first + 1 :]
        parts = [self.render(part, form) for part in gaps["parts"]]
        return str(gaps["with"]).join(parts) if how == "join" else self._list(parts, how)

    def _list(self, parts: Sequence[str], conjunction: str) -> str:
        if len(parts) < 2:
            return "".join(parts)
        rest = reduce(lambda a, b: self.render(say("{some}, {next}", some=a, next=b)), parts[:-1])
        if conjunction == "or":
            return self.render(say("{some} or {last}", some=rest, last=parts[-1]))
        return self.render(say("{some} and {last}", some=rest, last=parts[-1]))


def initial_of(words: str) -> str:
    """The first letter or digit, in lower case and without its accent."""
    return next((c for c in unicodedata.normalize("NFD", words.lower()) if c.isalnum()), "")


@cache
def _arguments(message: str) -> frozenset[str]:
    """It may also hold a branch that is one word, which does no harm."""
    return frozenset(_ARGUMENT.findall(message))
