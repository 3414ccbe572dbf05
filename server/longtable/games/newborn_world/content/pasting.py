"""Words that a host pastes into the lobby, as entries of the pack, and as lines to correct."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from longtable.engine import BadPack, PasteBox, read_as, slug
from longtable.games.newborn_world.content.cards import ELEMENTS, LONGEST_WORD, Element
from longtable.games.newborn_world.content.pack import FEWEST_WORDS
from longtable.games.newborn_world.content.grammar import Grammar
from longtable.games.newborn_world.content.pasted_genders import read_noun, with_genders_marked, written_noun
from longtable.games.newborn_world.content.word_lists import words_in

MOST_PASTED = 1000


def _read(text: str, known: Mapping[str, Any], grammar: Grammar | None = None) -> list[dict[str, Any]]:
    """A word without an element keeps the one that the pack gives it, or else gets the rarest."""
    words: dict[str, tuple[dict[str, Any], Element | None]] = {}
    by_text = {entry.get("text"): entry for entry in known.values()}
    found = words_in(with_genders_marked(text, grammar) if grammar else text)
    for typed, element in dict.fromkeys(found):
        noun = read_noun(typed, grammar, by_text) if grammar else {"text": typed}
        word = noun["text"]
        if len(word) > LONGEST_WORD:
            raise BadPack(
                f"“{word[:LONGEST_WORD]}…” is over {LONGEST_WORD} characters long."
                " Put each word on its own line, or commas between them"
            )
        id = f"word.{slug(word)}"
        words.setdefault(id, (noun, element or known.get(id, {}).get("element")))
        if len(words) > MOST_PASTED:
            break
    if not 0 < len(words) <= MOST_PASTED:
        raise BadPack(
            f"you can paste from 1 to {MOST_PASTED:,} words, and these are {len(found):,}"
        )
    counts = Counter(element for _, element in words.values())
    entries = []
    for id, (noun, element) in words.items():
        if element is None:
            element = min(ELEMENTS, key=counts.__getitem__)
            counts[element] += 1
        own = {k: v for k, v in known.get(id, {}).items() if k not in ("plural", "elided")}
        entries.append(own | {"id": id, **noun, "element": element, "early": True})
    return entries


def _write(entry: Mapping[str, Any], grammar: Grammar | None = None) -> str:
    """A line that reads back as the same word. Quotes keep its capital."""
    word: str = written_noun(entry, grammar) if grammar else entry["text"]
    return f"{word if word == word.lower() else f'“{word}”'}, {entry['element'].capitalize()}"


def _for_pack(data: Mapping[str, Any]) -> PasteBox:
    if "grammar" not in data:
        return WORDS
    grammar = read_as(Grammar, data["grammar"])
    return replace(
        WORDS,
        hint=(
            "Nouns, one on each line or with commas between."
            " Give each its article, or else its gender is guessed: la tetera, le hibou, ancre (f)."
            " To choose a word’s element, write it after the word: la tetera, Order."
            f" It takes {FEWEST_WORDS} to play with yours alone."
        ),
        read=partial(_read, grammar=grammar),
        write=partial(_write, grammar=grammar),
    )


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
    for_pack=_for_pack,
)
