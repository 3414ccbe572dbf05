"""Words that a host pastes into the lobby, as entries of the pack, and as lines to correct."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from longtable.engine import BadPack, PasteBox, slug
from longtable.games.newborn_world.content.cards import ELEMENTS, LONGEST_WORD, Element
from longtable.games.newborn_world.content.pack import FEWEST_WORDS
from longtable.games.newborn_world.content.word_lists import words_in

MOST_PASTED = 1000


def _read(text: str, known: Mapping[str, Any]) -> list[dict[str, Any]]:
    """A word without an element keeps the one that the pack gives it, or else gets the rarest."""
    words: dict[str, tuple[str, Element | None]] = {}
    for word, element in words_in(text):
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
        entry = {"id": id, "text": word, "element": element, "early": True}
        entries.append(known.get(id, {}) | entry)
    return entries


def _write(entry: Mapping[str, Any]) -> str:
    """A line that reads back as the same word. Quotes keep its capital."""
    word: str = entry["text"]
    return f"{word if word == word.lower() else f'“{word}”'}, {entry['element'].capitalize()}"


WORDS = PasteBox(
    into="words",
    hint=(
        "Nouns that read well after “the”, one on each line or with commas between."
        " To choose a word’s element, write it after the word: teapot, Order."
        " Put a name in quotes to keep its capital."
        f" It takes {FEWEST_WORDS} to play with yours alone."
    ),
    read=_read,
    write=_write,
)
