"""The gender and number of a pasted word, from its article, a mark such as “(f)”, or its ending."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from longtable.games.newborn_world.content.blanks import phrase
from longtable.games.newborn_world.content.cards import Word
from longtable.games.newborn_world.content.grammar import Grammar
from longtable.games.newborn_world.content.word_lists import WordList

_MARK = re.compile(r" ?\((\w+)\.?\)$")
_CELLS = re.compile(r"([,;\t|])")


def with_genders_marked(text: str, grammar: Grammar, reader: WordList) -> str:
    """Moves each cell such as “f” to its word, as “(f)”."""
    names = {name[:length] for name in grammar.genders for length in (1, 3, 4, None)}

    def marked(line: str) -> str:
        cells = _CELLS.split(line)
        keys = [cell.strip(' ."').lower() for cell in cells]
        genders = [n for n, key in enumerate(keys) if key in names]
        words = [
            n
            for n, key in enumerate(keys)
            if n not in genders and any(map(str.isalpha, key)) and not reader.element_named(key)
        ]
        for place in genders if words else ():
            # A sheet's row has one word, in its first column. A list has each before its gender.
            before = [n for n in words if n < place and len(genders) > 1]
            word = cells[at := before[-1] if before else words[0]]
            bare = word.rstrip(' "”»*_')
            cells[at], cells[place] = f"{bare} ({keys[place]}){word[len(bare) :]}", ""
        return "".join(cells)

    return "\n".join(map(marked, text.splitlines()))


def read_noun(typed: str, grammar: Grammar, known: Mapping[Any, Any]) -> dict[str, Any]:
    """The fields of a word. `known` holds the pack's own words, by their text."""
    genders = [*range(len(grammar.genders))]
    if (mark := _MARK.search(typed)) and (gender := grammar.gender_of(mark[1])) is not None:
        typed, genders = typed[: mark.start()], [gender]
    kinds = [
        replace(phrase(typed, grammar.genders[gender]), plural=plural, elided=elided)
        for gender, plural, elided in product(genders, (False, True), (False, True))
    ]
    start = typed.lower().replace("'", "’")
    after_articles = [
        replace(kind, text=typed[len(article) :].strip())
        for kind, form in product(kinds, grammar.articles)
        if (article := grammar.article(form, kind).replace("'", "’"))
        and start.startswith(article)
        and start != article
    ]
    word = max(after_articles or kinds, key=lambda each: _likelihood(each, grammar, known))
    fields: dict[str, Any] = {"text": word.text, "gender": word.gender}
    if word.plural:
        fields["plural"] = True
    if word.elided != grammar.is_elided(replace(word, elided=None)):
        fields["elided"] = word.elided
    return fields


def written_noun(entry: Mapping[str, Any], grammar: Grammar) -> str:
    """The word after its article, with its gender marked if the article does not show it."""
    word = replace(
        phrase(entry["text"], entry["gender"]),
        plural=entry.get("plural", False),
        elided=entry.get("elided"),
    )
    form = grammar.articles[0] if grammar.articles else "/"
    article = grammar.article(form, word)
    alike = sum(grammar.article(form, replace(word, gender=g)) == article for g in grammar.genders)
    if alike == 1:
        return article + word.text
    has_own_initial = grammar.gender_of(word.gender[0]) == grammar.gender_of(word.gender)
    return f"{article}{word.text} ({word.gender[0] if has_own_initial else word.gender})"


def _likelihood(word: Word, grammar: Grammar, known: Mapping[str, Any]) -> tuple[int, ...]:
    gender, own = grammar.gender_of(word.gender), known.get(word.text)
    noun = word.text.lower().partition(" ")[0]
    endings = (
        len(ending)
        for name, endings in grammar.endings.items()
        for ending in endings
        if grammar.gender_of(name) == gender and noun.endswith(ending)
    )
    return (
        word.elided == grammar.is_elided(replace(word, elided=own and own.get("elided"))),
        own is not None and grammar.gender_of(own["gender"]) == gender,
        word.plural == bool(own and own.get("plural")),
        max(endings, default=0),
    )
