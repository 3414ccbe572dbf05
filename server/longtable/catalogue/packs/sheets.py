"""A CSV file or a workbook's sheet: finding its separator, its header and the list it holds."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from longtable.catalogue.packs.documents import Document, folded
from longtable.catalogue.packs.findings import Findings, Place
from longtable.catalogue.packs.lists import id_prefix, label_field, list_named, names_of, singular
from longtable.engine import listed, slug
from longtable.engine.content.forms import Form
from longtable.engine.errors import Trail
from longtable.engine.wording import did_you_mean, nearest, quoted

LARGEST_FILE = 4 * 1024 * 1024

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_RULE = re.compile(r":?-{3,}:?")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")

Row = tuple[int, list[str]]


@dataclass(frozen=True, slots=True)
class Header:
    """A row that may name the columns of `lists`."""

    line: int
    separator: str
    lists: tuple[str, ...]
    recognised: int
    titles: int
    is_in_file_name: bool

    def rank(self) -> tuple[int, ...]:
        # Prefer a row of several cells: a title such as “Words” also matches a column name.
        return self.is_in_file_name, self.recognised, self.titles > 1, -self.line


@dataclass(frozen=True)
class Sheet:
    source: Place
    content: str | list[list[str]]
    """The text of a CSV file, or the rows of a workbook's sheet."""

    def header_for(self, form: Form) -> Header | None:
        named = self.named_list(form)
        columns = {name: _columns(name, form.fields[name]) for name in form.fields}
        found = []
        for separator in "," if self.source.sheet else _SEPARATORS:
            for line, cells in islice(self._rows(separator), _ROWS_ABOVE_HEADER):
                given = [folded(cell) for cell in cells]
                counts = {
                    name: len({known[cell] for cell in given if cell in known})
                    for name, known in columns.items()
                }
                titles = sum(map(bool, given))
                if named and counts[named]:
                    found.append(Header(line, separator, (named,), counts[named], titles, True))
                elif most := max(counts.values(), default=0):
                    best = tuple(name for name, count in counts.items() if count == most)
                    found.append(Header(line, separator, best, most, titles, False))
        return max(found, key=Header.rank, default=None)

    def named_list(self, form: Form) -> str | None:
        """The list that the sheet is named after, or else its file."""
        stem = self.source.file.name.partition(".")[0]
        return list_named(f"{stem} {self.source.sheet}", list(form.fields))

    def read(self, form: Form, standard: Mapping[str, Any], findings: Findings) -> Document | None:
        """The rows as entries, or None after a mistake. `Coercer` converts the cells later."""
        if not (header := self.header_for(form)):
            findings.mistake(self.source.at(self.first_line), self._lacks_header(form))
            return None
        (_, titles), *rows = (row for row in self._rows(header.separator) if row[0] >= header.line)
        if rows and _is_totals(rows[-1][1]):
            findings.note(self.source.at(rows.pop()[0]), "this row of totals is left out")
        entry = form.fields[header.lists[0]].entry
        known = _columns(header.lists[0], form.fields[header.lists[0]])
        if (fields := self._fields(header, titles, known, findings)) is None:
            return None
        data: dict[str, Any] = {}
        lines: dict[Trail, int] = {}
        for line, cells in rows:
            place = self.source.at(line)
            if list(map(folded, cells)) == list(map(folded, titles)):
                continue
            if not self.source.sheet and (cause := _misshapen(cells, titles, header.separator)):
                findings.mistake(place, cause)
                continue
            values = {f: cell for f, cell in zip(fields, cells, strict=False) if f and cell}
            if not values:
                continue
            if not (name := _list_for(values, header.lists, form, standard)):
                findings.mistake(place, _no_list_for(values, header.lists, form, standard))
                continue
            entries = data.setdefault(name, [])
            lines[name, len(entries)] = line
            entries.append(values if entry.fields else values[name])
        if not data and not any(place.at(0) == self.source for place, _ in findings.mistakes):
            findings.mistake(self.source.at(header.line), "there are no rows below this header")
        return Document(
            self.source, data, lambda: lines, True, "," if header.separator == ";" else "."
        )

    @property
    def first_line(self) -> int:
        return next((line for line, _ in self._rows(",")), 0)

    def _lacks_header(self, form: Form) -> str:
        if not self.first_line:
            return "the file is empty"
        if not (name := self.named_list(form)):
            return f"no row names the columns of a list, such as {listed(form.fields, 'or')}"
        needed = [field for field in form.fields[name].entry.needed if field != "id"] or [name]
        return f"a row above the {name} must name the columns: {', '.join(needed)}"

    def _fields(
        self, header: Header, titles: Sequence[str], known: Mapping[str, str], findings: Findings
    ) -> list[str | None] | None:
        """The field that each column fills, or None if the header is wrong."""
        place, before = self.source.at(header.line), len(findings.mistakes)
        fields = [known.get(folded(title)) for title in titles]
        unfilled = [field for field in dict.fromkeys(known.values()) if field not in fields]
        for column, (title, field) in enumerate(zip(titles, fields, strict=True)):
            if field and field in fields[:column]:
                findings.mistake(place, f"two columns give {quoted(field)}")
            elif title and not field and (meant := nearest(title, unfilled)):
                findings.mistake(
                    place, f"no column is called {quoted(title)}. Did you mean “{meant}”?"
                )
            elif title and not field:
                others = f" The game also reads {listed(unfilled)}" if unfilled else ""
                findings.note(place, f"the column {quoted(title)} is left out.{others}")
        return fields if len(findings.mistakes) == before else None

    def _rows(self, separator: str) -> Iterator[Row]:
        """The rows that are not blank, each with the line where it begins."""
        content = self.content
        rows = _csv_rows(content, separator) if isinstance(content, str) else enumerate(content, 1)
        for line, cells in rows:
            # The subclasses of str that mark a workbook's numbers and dates must stay as they are.
            cells = [_INVISIBLE.sub("", c).strip() if type(c) is str else c for c in cells]
            if not all(not cell or _RULE.fullmatch(cell) for cell in cells):
                yield line, cells


def _csv_rows(text: str, separator: str) -> Iterator[Row]:
    csv.field_size_limit(LARGEST_FILE)
    reader, line = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1


def _columns(name: str, form: Form) -> dict[str, str]:
    """The field for each column title. The list's name, such as “Word”, means its label."""
    label = label_field(form.entry) if form.entry.fields else name
    others = dict.fromkeys((folded(name), singular(folded(name))), label) if label else {}
    return others | {folded(field): field for field in form.entry.fields}


def _is_totals(cells: Sequence[str]) -> bool:
    label, *figures = filter(None, cells)
    is_named_so = folded(label) in ("total", "totals", "grandtotal", "sum", "average")
    return is_named_so and bool(figures) and all(folded(cell).isdigit() for cell in figures)


def _misshapen(cells: Sequence[str], titles: Sequence[str], separator: str) -> str | None:
    width = max(column for column, title in enumerate(titles, start=1) if title)
    if any(cells[len(titles) :]) or (width == len(titles) - 1 and any(cells[width:])):
        shown = "a tab" if separator == "\t" else quoted(separator)
        return f"this row has more cells than the header. Put text with {shown} in double quotes"
    if len(cells) < width and "\n" in cells[-1]:
        return "a double quote opens here and is never closed"
    return None


def _list_for(
    values: Mapping[str, str], lists: Sequence[str], form: Form, standard: Mapping[str, Any]
) -> str | None:
    """The list for a row. If the columns fit several, the one that already has this entry."""
    if len(lists) == 1:
        return lists[0]
    for name in lists:
        entry, entries = form.fields[name].entry, _entries(standard, name)
        known = {slug(known) for each in entries for known in names_of(each, entry)}
        has_its_prefix = values.get("id", "").startswith(id_prefix(name, entries) or " ")
        if has_its_prefix or known.intersection(map(slug, names_of(values, entry))):
            return name
    return None


def _no_list_for(
    values: Mapping[str, str], lists: Sequence[str], form: Form, standard: Mapping[str, Any]
) -> str:
    entry = form.fields[lists[0]].entry
    known = [
        n for name in lists for each in _entries(standard, name) for n in names_of(each, entry)
    ]
    given = "".join(names_of(values, entry)[-1:])
    files = listed((f"{name}.csv" for name in lists), "or")
    hint = did_you_mean(given, known) or f" A new one goes in {files}"
    return f"nothing is called {quoted(given)}.{hint}"


def _entries(standard: Mapping[str, Any], name: str) -> list[Any]:
    held = standard.get(name, [])
    return held if isinstance(held, list) else [held]
