"""Words that a host pastes into the lobby, as entries of the pack, and as lines to correct."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from longtable.engine import BadPack, PasteBox, joined, read_as, slug
from longtable.games.newborn_world.content.cards import (
    ELEMENT_NAMES,
    ELEMENTS,
    LONGEST_WORD,
    Element,
)
from longtable.games.newborn_world.content.grammar import Grammar
from longtable.games.newborn_world.content.pack import FEWEST_WORDS
from longtable.games.newborn_world.content.pasted_genders import (
    read_noun,
    with_genders_marked,
    written_noun,
)
from longtable.games.newborn_world.content.phrasebook import say
from longtable.games.newborn_world.content.word_lists import KEYWORDS, WordList

MOST_PASTED = 1000


def _read(
    text: str, known: Mapping[str, Any], reader: WordList, grammar: Grammar | None
) -> list[dict[str, Any]]:
    """A word without an element keeps the one that the pack gives it, or else gets the rarest."""
    words: dict[str, tuple[dict[str, Any], Element | None]] = {}
    by_text = {entry.get("text"): entry for entry in known.values()}
    found = reader.words_in(with_genders_marked(text, grammar, reader) if grammar else text)
    for typed, element in dict.fromkeys(found):
        noun = read_noun(typed, grammar, by_text) if grammar else {"text": typed}
        word = noun["text"]
        if len(word) > LONGEST_WORD:
            raise BadPack(
                say(
                    "“{start}…” is over {most} characters long."
                    " Put each word on its own line, or commas between them",
                    start=word[:LONGEST_WORD],
                    most=LONGEST_WORD,
                )
            )
        id = f"word.{slug(word)}"
        words.setdefault(id, (noun, element or known.get(id, {}).get("element")))
        if len(words) > MOST_PASTED:
            break
    if not 0 < len(words) <= MOST_PASTED:
        raise BadPack(
            say(
                "you can paste from 1 to {most, number} words, and these are {count, number}",
                most=MOST_PASTED,
                count=len(found),
            )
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


def _write(entry: Mapping[str, Any], grammar: Grammar | None) -> str:
    """A line that reads back as the same word. Quotes keep its capital."""
    word: str = written_noun(entry, grammar) if grammar else entry["text"]
    quoted = word if word == word.lower() else f"“{word}”"
    return joined([quoted, ELEMENT_NAMES[entry["element"]]], ", ")


_HINT = say(
    "Nouns that read well after “the”, one on each line or with commas between."
    " To choose a word’s element, write it after the word: teapot, Order."
    " Put a name in quotes to keep its capital."
    " It takes {fewest} to play with yours alone.",
    fewest=FEWEST_WORDS,
)
_HINT_WITH_GENDERS = say(
    "Nouns with their articles, one on each line or with commas between."
    " Where the article does not show the gender, add (m) or (f), or it is guessed."
    " To choose a word’s element, write it after the word and a comma."
    " It takes {fewest} to play with yours alone.",
    fewest=FEWEST_WORDS,
)


def _box(data: Mapping[str, Any], keywords: Mapping[str, str]) -> PasteBox:
    grammar = read_as(Grammar, data["grammar"]) if "grammar" in data else None
    return PasteBox(
        into=say("words"),
        hint=_HINT_WITH_GENDERS if grammar else _HINT,
        read=partial(_read, reader=WordList(keywords), grammar=grammar),
        write=partial(_write, grammar=grammar),
        keywords=KEYWORDS,
        adapt=_box,
    )


WORDS = _box({}, {})
