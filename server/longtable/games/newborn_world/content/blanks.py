"""The blanks in a pack's text, such as `{1}` and `{last2}`, and the words that fill them."""

import re
from collections.abc import Iterable, Mapping

from longtable.games.newborn_world.content.cards import Word

BLANK = re.compile(r"\{(\w+)\}")
GAP_BLANKS = ("1", "2")
QUOTE_BLANKS = ("origin1", "origin2", "last1", "last2")


def fill_blanks(passage: str, values: Mapping[str, str]) -> str:
    """`passage` with the named blanks filled. Any others stay as they are."""
    return BLANK.sub(lambda blank: values.get(blank[1], blank[0]), passage)


def quotes(known: Mapping[str, Word], true_words: list[tuple[str, str]]) -> dict[str, str]:
    """What fills the blanks that quote the first and the latest true story (NW-19)."""
    if not true_words:
        return {}
    quoted = (*true_words[0], *true_words[-1])
    return {blank: known[word].text for blank, word in zip(QUOTE_BLANKS, quoted, strict=True)}


def gaps(known: Mapping[str, Word], words: Iterable[str]) -> dict[str, str]:
    """What fills an event's two gaps (NW-3)."""
    return {gap: known[word].text for gap, word in zip(GAP_BLANKS, words, strict=True)}
