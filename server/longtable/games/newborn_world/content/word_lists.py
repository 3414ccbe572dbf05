"""Finds the words, and any elements, in text copied from a message, a note or a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from longtable.engine import BadPack, or_list
from longtable.games.newborn_world.content.cards import ELEMENT_NAMES, ELEMENTS, Element
from longtable.games.newborn_world.content.phrasebook import say

_ELEMENT_OF: dict[str, Element] = {**{e: e for e in ELEMENTS}, "civilisation": "civilization"}
_WORD_HEADINGS = ("word", "words", "noun", "nouns")
_HEADINGS_BESIDE_ELEMENT = ("text", "name", "card")
"""These could be words of a list, so they head a column only if another is headed “Element”."""
_ELEMENT_HEADINGS = ("element", "elements")
_LABELS = (*_WORD_HEADINGS, "o", "true", "false")
"""Word processors copy a hollow bullet as “o”, and spreadsheets a checkbox as true or false."""
KEYWORDS = (
    *ELEMENT_NAMES.values(),
    say("Word", context="heading"),
    say("Words", context="heading"),
    say("Element", context="heading"),
)
"""What a host may write in any of the server's languages."""
_MOST_TITLE_LINES = 10
_LONGEST_LINE = 100_000
"""Below the limit that the `csv` module puts on a cell."""

_BETWEEN = re.compile(r"[,;\t|、，；،•]|:\s|\s[-–—=/]\s")  # noqa: RUF001
_IN_BRACKETS = re.compile(r"[(\[](\w+)[)\]]")
_MARKERS = re.compile(
    r"""^(?:
        [-–—*+>#]+\s | [-*](?=[^\W\d]) | [•·‣⁃∙■-◿☐-☒✓-✘✅➢➤→\uf0a7\uf0b7]\ufe0f?  # bullets
      | \[[ xX]?\]                                                               # checkboxes
      | \(?\d+[.)](?!\d) | \(?[a-z][.)]\s                                        # numbering
      | \s
    )+""",  # noqa: RUF001
    re.VERBOSE,
)
_NOT_A_ROW = re.compile(r"[-=_|:+,;\s]*|sep=.|```\w*")
_ARTICLE = re.compile(r"^(?:the|an?) +(?=\S)", re.IGNORECASE)
_JOINERS = "\u200c\u200d"
_QUOTES = '"“”„«»'


class _Found(NamedTuple):
    cell: str
    element: Element | None
    starts_line: bool = True


class WordList:
    def __init__(self, keywords: Mapping[str, str]) -> None:
        """`keywords` gives the English for each translation of an element or a heading."""
        self._english = {name.casefold(): word.casefold() for name, word in keywords.items()}

    def words_in(self, text: str) -> list[tuple[str, Element | None]]:
        """Each word in its order, with its element if the text gives one. Raises `BadPack`."""
        lines = [_visible(line) for line in unicodedata.normalize("NFC", text).splitlines()]
        if any(len(line) > _LONGEST_LINE for line in lines):
            raise BadPack(say("one of its lines is far too long"))
        found = [each for each in self._found_in(lines) if _tidy(each.cell)]
        # Keyboards and spreadsheets capitalise the start of a line, so a capital there is taken as
        # meant only if another line lacks one. Further along, any word that lacks one will do.
        lower = [each for each in found if _bare(each.cell)[:1].islower()]
        is_meant = {True: any(each.starts_line for each in lower), False: bool(lower)}
        return [
            (_word(each.cell, keeps_capital=is_meant[each.starts_line]), each.element)
            for each in found
        ]

    def _found_in(self, lines: Sequence[str]) -> Iterator[_Found]:
        rows = [line for line in lines if not _NOT_A_ROW.fullmatch(line)]
        for place, line in enumerate(rows[:_MOST_TITLE_LINES]):
            delimiter = next((mark for mark in "\t|;," if mark in line), "\t")
            heads = [self._key(cell) for cell in _split(line, delimiter)]
            below = rows[place + 1 :]
            filled = [head for head in heads if head]
            if not filled:
                continue
            table = (_split(row, delimiter) for row in below)
            if (
                below
                and place == 0
                and len(filled) > 1
                and all(head in _ELEMENT_OF for head in filled)
            ):
                # “Love, Order” is a word with its element if the lines below are too.
                if not any(
                    self.element_named(cell)
                    for row in below
                    for cell in _split(row, delimiter)[1:2]
                ):
                    return self._under_elements(heads, table)
                break
            if (column := _word_column(heads)) is None:
                continue
            # “Word” may be one of the words, so more than that must show that this is a header.
            widths = (len(_split(row, delimiter)) for row in below)
            if any(head in _ELEMENT_HEADINGS for head in heads) or "\t" in line:
                return self._under_headings(heads, column, table)
            if below and _follows_title(line, lines):
                if len(heads) == 1:
                    return self._loose(below)
                if all(width == len(heads) for width in widths):
                    return self._under_headings(heads, column, table)
        return self._loose(rows)

    def _under_headings(
        self, heads: Sequence[str], column: int, table: Iterator[list[str]]
    ) -> Iterator[_Found]:
        """A sheet with a column of words. Any columns but that and the elements' are left out."""
        for row in table:
            if [self._key(cell) for cell in row] == heads:
                continue
            cells = dict(zip(heads, row, strict=False))
            word = cells.get(heads[column], "")
            element = next((cells[head] for head in _ELEMENT_HEADINGS if head in cells), "")
            if self._key(element) and not self.element_named(element):
                raise self._no_such_element(word, element)
            yield _Found(word, self.element_named(element))

    def _under_elements(self, heads: Sequence[str], table: Iterator[list[str]]) -> Iterator[_Found]:
        """A sheet with a column for each element."""
        for row in table:
            for place, cell in enumerate(row):
                yield _Found(cell, self.element_named(heads[place]) if place < len(heads) else None)

    def _loose(self, lines: Sequence[str]) -> Iterator[_Found]:
        """Lines with no heading over their columns."""
        rows = [(line, cells) for line in lines if (cells := self._cells(line))]
        paired = sum(
            len(cells) > 1 and self.element_named(cells[1]) is not None for _, cells in rows
        )
        is_table = paired > 1 and 2 * paired > len(rows)
        section: Element | None = None
        for line, cells in rows:
            elements = [self.element_named(cell) for cell in cells]
            if len(cells) == 1 and line.rstrip().endswith(":"):
                section = elements[0]
            elif len(cells) > 1 and len(cells) % 2 == 0 and all(elements[1::2]):
                yield from map(_Found, cells[::2], elements[1::2])
            elif len(cells) > 1 and elements[1] and (is_table or "\t" in line):
                yield _Found(cells[0], elements[1])
            elif len(cells) > 1 and elements[0] and (len(cells) == 2 or ":" in line):
                yield from (_Found(cell, elements[0]) for cell in cells[1:])
            elif len(cells) == 2 and (is_table or self._meant(cells[1])):
                raise self._no_such_element(*cells)
            else:
                yield from (_Found(cell, section, place == 0) for place, cell in enumerate(cells))

    def _cells(self, line: str) -> list[str]:
        """A line's cells, without a first that is only a bullet, a row number or a heading."""
        unbracketed = _IN_BRACKETS.sub(
            lambda found: f",{found[1]}" if self.element_named(found[1]) else found[0],
            _MARKERS.sub("", line),
        )
        parts = _BETWEEN.split(unbracketed)
        cells = [part for part in parts if _tidy(part)]
        if (
            len(cells) < 2
            or self._key(cells[1]).isdigit()
            or (len(cells) == 2 and self.element_named(cells[1]))
        ):
            return cells
        return (
            cells[1:] if self._key(cells[0]).isdigit() or self._key(cells[0]) in _LABELS else cells
        )

    def element_named(self, cell: str) -> Element | None:
        return _ELEMENT_OF.get(self._key(cell))

    def _meant(self, cell: str) -> Element | None:
        """The element that a cell misspells. “Glove” and “border” begin otherwise, so are words."""
        key = self._key(cell)
        translated = {name: word for name, word in self._english.items() if word in ELEMENTS}
        spellings = {element: str(element) for element in ELEMENTS} | translated
        near = get_close_matches(key, [name for name in spellings if name[0] == key[:1]], 1, 0.75)
        return _ELEMENT_OF[spellings[near[0]]] if near else None

    def _no_such_element(self, word: str, element: str) -> BadPack:
        word, shown, meant = _tidy(word)[:40], _tidy(element)[:40], self._meant(element)
        if meant:
            return BadPack(
                say(
                    "“{typed}”, after “{word}”, is not an element. Did you mean {element}?"
                    " If it is a word, put it on a line of its own",
                    typed=shown,
                    word=word,
                    element=ELEMENT_NAMES[meant],
                )
            )
        return BadPack(
            say(
                "“{typed}”, after “{word}”, is not an element. Choose {elements}",
                typed=shown,
                word=word,
                elements=or_list(ELEMENT_NAMES.values()),
            )
        )

    def _key(self, cell: str) -> str:
        key = _bare(cell).casefold()
        return self._english.get(key, key)


def _follows_title(heading: str, lines: Sequence[str]) -> bool:
    """Whether a line is first or comes after a blank one, and so is no word in mid-list."""
    place = lines.index(heading)
    return place == 0 or bool(_NOT_A_ROW.fullmatch(lines[place - 1]))


def _word_column(heads: Sequence[str]) -> int | None:
    if any(head in _ELEMENT_OF for head in heads):
        return None
    has_elements = any(head in _ELEMENT_HEADINGS for head in heads)
    names = (*_WORD_HEADINGS, *(_HEADINGS_BESIDE_ELEMENT if has_elements else ()))
    return next((heads.index(name) for name in names if name in heads), None)


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _visible(line: str) -> str:
    """Without control characters, and with plain spaces. Tabs and joiners mean something."""
    spaced = re.sub(r"[^\S\t]+", " ", line)
    return "".join(
        c for c in spaced if c in f"\t{_JOINERS}" or unicodedata.category(c) not in ("Cc", "Cf")
    )


def _bare(cell: str) -> str:
    """Without spacing, a bullet, quotes, emphasis or a full stop."""
    unmarked = _MARKERS.sub("", " ".join(cell.split()).lstrip(_QUOTES))
    return unmarked.strip(f"{_QUOTES}*_.: {_JOINERS}")


def _tidy(cell: str) -> str:
    """Also without a leading article, since events put “the” before each word."""
    return _ARTICLE.sub("", _bare(cell))


def _word(cell: str, *, keeps_capital: bool) -> str:
    """The word as it reads in mid-sentence. “DVD”, “New York” and a quoted name stay as typed."""
    word = _tidy(cell)
    is_name = keeps_capital or word != _bare(cell) or cell.rstrip(". ").endswith(tuple(_QUOTES))
    return word if is_name or word[1:] != word[1:].lower() else word.lower()
