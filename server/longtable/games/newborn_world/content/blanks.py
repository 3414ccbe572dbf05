"""The blanks in a pack's text, such as `{1}` and `{last2}`, and the words that fill them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from longtable.games.newborn_world.content.cards import Event, Word

BLANK = re.compile(r"\{(\w+)\}")
GAP_BLANKS = ("1", "2")
QUOTE_BLANKS = ("origin1", "origin2", "last1", "last2", "thing", "trouble")


class Past(NamedTuple):
    """An earlier event, its passage as it was shown, and the words that became true."""

    event: Event
    passage: str
    words: Sequence[str]


def fill_blanks(passage: str, values: Mapping[str, str]) -> str:
    """`passage` with the named blanks filled. Any others stay as they are."""
    return BLANK.sub(lambda blank: values.get(blank[1], blank[0]), passage)


def quotes(known: Mapping[str, Word], past: Sequence[Past]) -> dict[str, str]:
    """What fills the blanks that refer to earlier events (NW-19)."""
    if not past:
        return {}
    origin1, origin2, last1, last2 = (known[w].text for w in (*past[0].words, *past[-1].words))
    crises = [each.event for each in past if each.event.stage == "crisis"]
    return {
        "origin1": origin1,
        "origin2": origin2,
        "last1": last1,
        "last2": last2,
        "thing": _least_quoted_thing(known, past),
        "trouble": (crises[-1] if crises else past[-1].event).trouble,
    }


def _least_quoted_thing(known: Mapping[str, Word], past: Sequence[Past]) -> str:
    """The true word, not abstract if possible, that passages have named least. The oldest wins."""
    shown = " ".join(each.passage for each in past)
    words = (known[word] for each in past for word in each.words)
    return min(words, key=lambda word: (word.abstract, shown.count(f" {word.text}"))).text


def gaps(known: Mapping[str, Word], words: Iterable[str]) -> dict[str, str]:
    """What fills an event's two gaps (NW-3)."""
    return {gap: known[word].text for gap, word in zip(GAP_BLANKS, words, strict=True)}
