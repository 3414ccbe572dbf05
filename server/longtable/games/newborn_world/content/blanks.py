"""The blanks in a pack's text, such as `{1}` and `{last2}`, and the words that fill them.

With a grammar, `{du 1}` is a word after its article, and `{1:il}` is a form that agrees with it.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from longtable.games.newborn_world.content.cards import Event, Word
from longtable.games.newborn_world.content.grammar import Grammar

GAP_BLANKS = ("1", "2")
QUOTE_BLANKS = ("origin1", "origin2", "last1", "last2", "thing", "trouble")

_PLAIN = re.compile(r"\{()(\w+)()\}")
_AGREEING = re.compile(r"\{(?:([^\s{}:]+) )?(\w+)(?::([^{}]+))?\}")


class Blank(NamedTuple):
    article: str
    name: str
    form: str
    """If there is one, it is written instead of the word."""


class Past(NamedTuple):
    """An earlier event, its passage as it was shown, and the words that became true."""

    event: Event
    passage: str
    words: Sequence[str]


def blanks_in(passage: str, grammar: Grammar | None) -> list[Blank]:
    return [Blank(*found) for found in (_AGREEING if grammar else _PLAIN).findall(passage)]


def fill_blanks(passage: str, values: Mapping[str, Word], grammar: Grammar | None) -> str:
    """`passage` with the named blanks filled. Any others stay as they are."""

    def filled(found: re.Match[str]) -> str:
        article, name, form = found.groups("")
        if (word := values.get(name)) is None:
            return found[0]
        if grammar and form:
            return grammar.agreeing(form, word)
        return grammar.article(article, word) + word.text if grammar and article else word.text

    return (_AGREEING if grammar else _PLAIN).sub(filled, passage)


def phrase(text: str, gender: str = "") -> Word:
    """Something other than a word card, as it fills a blank."""
    return Word("", text, "order", gender=gender)


def quotes(
    known: Mapping[str, Word], past: Sequence[Past], grammar: Grammar | None
) -> dict[str, Word]:
    """What fills the blanks that refer to earlier events (NW-19)."""
    if not past:
        return {}
    origin1, origin2, last1, last2 = (known[w] for w in (*past[0].words, *past[-1].words))
    crises = [each.event for each in past if each.event.stage == "crisis"]
    latest = crises[-1] if crises else past[-1].event
    shown = " ".join(each.passage for each in past)
    if grammar:
        # An elided article leaves no space before its word.
        shown = re.sub("[’']", " ", shown)
    words = (known[word] for each in past for word in each.words)
    return {
        "origin1": origin1,
        "origin2": origin2,
        "last1": last1,
        "last2": last2,
        # The true word, not abstract if possible, that passages have named least. The oldest wins.
        "thing": min(words, key=lambda word: (word.abstract, shown.count(f" {word.text}"))),
        "trouble": phrase(latest.trouble, latest.trouble_gender),
    }


def gaps(known: Mapping[str, Word], words: Iterable[str]) -> dict[str, Word]:
    """What fills an event's two gaps (NW-3)."""
    return {gap: known[word] for gap, word in zip(GAP_BLANKS, words, strict=True)}
