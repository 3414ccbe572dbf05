"""Words that a host pastes into the lobby, from a message, a list or a spreadsheet."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from longtable.engine import BadPack, PasteBox, slug
from longtable.games.newborn_world.content.cards import ELEMENTS, LONGEST_WORD, Element
from longtable.games.newborn_world.content.pack import FEWEST_WORDS

MOST_PASTED = 1000

_BETWEEN = re.compile(r"[,;\t|、，；،]|:\s")  # noqa: RUF001
_BULLET = re.compile(r"^\s*(?:[-–—*•·]|\d+[.)])\s+")
_ARTICLE = re.compile(r"^(?:the|an?) +(?=\S)", re.IGNORECASE)
_HEADINGS = ("word", "words", "text", "element")
_JOINERS = "\u200c\u200d"


def _read(text: str, known: Mapping[str, Any]) -> list[dict[str, str]]:
    """A word without an element keeps the one that the pack gives it, or else gets the rarest."""
    words: dict[str, tuple[str, Element | None]] = {}
    for word, element in _words_in(text):
        if len(word) > LONGEST_WORD:
            raise BadPack(
                f"“{word[:LONGEST_WORD]}…” is over {LONGEST_WORD} characters long."
                " Put each word on its own line, or commas between them"
            )
        id = f"word.{slug(word)}"
        words.setdefault(id, (word, element or known.get(id, {}).get("element")))
    if not 0 < len(words) <= MOST_PASTED:
        raise BadPack(
            f"you can paste from 1 to {MOST_PASTED:,} words, and these are {len(words):,}"
        )
    counts = Counter(element for _, element in words.values())
    entries = []
    for id, (word, element) in words.items():
        if element is None:
            element = min(ELEMENTS, key=counts.__getitem__)
            counts[element] += 1
        entries.append({"id": id, "text": word, "element": element})
    return entries


def _words_in(text: str) -> Iterator[tuple[str, Element | None]]:
    for line in unicodedata.normalize("NFC", text).splitlines():
        cells = [cell for part in _BETWEEN.split(_BULLET.sub("", line)) if (cell := _tidy(part))]
        if len(cells) == 2 and all(cell.lower() in _HEADINGS for cell in cells):
            continue
        if len(cells) == 2 and (element := cells[1].lower().replace("isa", "iza")) in ELEMENTS:
            yield cells[0], element
        else:
            yield from ((cell, None) for cell in cells)


def _tidy(cell: str) -> str:
    """Strips spacing, quotes and a leading article, since events put “the” before each word."""
    spaced = " ".join(cell.split())
    shown = "".join(
        c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf")
    )
    return _ARTICLE.sub("", shown.strip(f'"“”. {_JOINERS}'))


WORDS = PasteBox(
    into="words",
    hint=(
        "Nouns that read well after “the”, one on each line or with commas between."
        " To choose a word’s element, write it after the word: “teapot, order”."
        f" It takes {FEWEST_WORDS} to play with yours alone."
    ),
    read=_read,
)
