"""One file of a pack, as data that can say which line each value is on."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from longtable.catalogue.packs.findings import Findings, Place
from longtable.engine.errors import Trail

_MOST_SYNTAX_ERRORS = 20
_WHERE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_ONE_LINE = re.compile(r"\s*(?:[^=\[\]{}]+=[^\[{]*|\{.*\},?\s*)")
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*'''
    r"""|[\n\[\]{},=.]|[^\s\[\]{},=.#"']+""",
    re.DOTALL,
)


def folded(name: str) -> str:
    """A name without what people vary: letter case, spaces and punctuation."""
    return "".join(c for c in unicodedata.normalize("NFKC", name).casefold() if c.isalnum())


@dataclass
class Document:
    source: Place
    data: dict[str, Any]
    find_lines: Callable[[], Mapping[Trail, int]]
    is_sheet: bool = False
    decimal_mark: str = "."

    @cached_property
    def _lines(self) -> dict[Trail, int]:
        return {_folded(trail): line for trail, line in self.find_lines().items()}

    def place(self, trail: Trail) -> Place:
        """The line of the value at `trail`, or else of the nearest table or list that holds it."""
        outward = (_folded(trail[:length]) for length in range(len(trail), 0, -1))
        return self.source.at(next(filter(None, map(self._lines.get, outward)), 0))


def _folded(trail: Trail) -> Trail:
    return tuple(folded(step) if isinstance(step, str) else step for step in trail)


def read_toml(file: Path, text: str, findings: Findings) -> Document | None:
    lines, last = text.split("\n"), 0
    for _ in range(_MOST_SYNTAX_ERRORS):
        try:
            data = tomllib.loads("\n".join(lines))
        except RecursionError:
            findings.mistake(Place(file), "its brackets are nested too deeply")
            break
        except ValueError as error:
            where = _WHERE.search(str(error))
            number = int(where[1]) if where and where[1] else len(text.rstrip().split("\n"))
            if number <= last:
                break
            cause = _explained(_WHERE.sub("", str(error)), lines[number - 1])
            findings.mistake(Place(file, line=number), cause)
            # If the bad line is self-contained, blank it and parse again to find more mistakes.
            if not _ONE_LINE.fullmatch(lines[number - 1]) or "Unclosed array" in str(error):
                break
            lines[number - 1], last = "", number
        else:
            return None if last else Document(Place(file), data, lambda: _LineFinder(text).lines)
    return None


def _explained(complaint: str, line: str) -> str:
    if re.search(r"[=\[,]\s*[“”„‘’]|[“”]\s*$", line):
        return 'text needs straight quotes ("), and this line has curly ones'
    if "\u00a0" in line:
        return "this line has a no-break space, as text from a web page does. Type its spaces again"
    if line.count('"') % 2:
        return "a double quote is missing"
    if complaint.startswith("Cannot overwrite") or "uplicate" in complaint:
        return "this is set twice. Is the [[heading]] of a new entry missing above it?"
    if "twice" in complaint:
        return "this heading comes twice. Each entry of a list has double brackets: [[cards]]"
    if complaint == "Invalid value" and re.search(r"=\s*[^\W\d]", line):
        return "text needs double quotes around it, and true and false are in small letters"
    if complaint in ("Unclosed array", "Unclosed inline table"):
        return "a comma or a closing bracket is missing, here or on the line before"
    return f"this is not TOML ({complaint[0].lower()}{complaint[1:]})"


class _LineFinder:
    """The line of each value in valid TOML, which no parser for Python reports."""

    def __init__(self, text: str) -> None:
        self.lines: dict[Trail, int] = {}
        self._tokens, self._line, self._token = self._scan(text), 1, ""
        self._lengths: dict[Trail, int] = {}
        table: Trail = ()
        self._advance()
        while self._token:
            if self._token == "\n":
                self._advance()
            elif self._token == "[":
                table = self._heading()
            else:
                self._pair(table)

    def _scan(self, text: str) -> Iterator[str]:
        for token in _TOKEN.findall(text):
            if not token.startswith("#"):
                yield token
            self._line += token.count("\n")

    def _advance(self) -> str:
        passed, self._token = self._token, next(self._tokens, "")
        return passed

    def _key(self, end: str) -> list[str]:
        parts = []
        while self._token not in (end, ""):
            if (part := self._advance()) != ".":
                parts.append(part.strip("\"'"))
        return parts

    def _heading(self) -> Trail:
        self._advance()
        is_list = self._token == "[" and bool(self._advance())
        *outer, name = self._key("]")
        trail: Trail = ()
        for part in outer:
            trail = (*trail, part)
            trail += (self._lengths[trail] - 1,) if trail in self._lengths else ()
        trail = (*trail, name)
        self.lines.setdefault(trail, self._line)
        if is_list:
            self._lengths[trail] = self._lengths.get(trail, 0) + 1
            trail = (*trail, self._lengths[trail] - 1)
            self.lines[trail] = self._line
        while self._token == "]":
            self._advance()
        return trail

    def _pair(self, table: Trail) -> None:
        trail = (*table, *self._key("="))
        self._advance()
        self._value(trail)

    def _value(self, trail: Trail) -> None:
        self.lines[trail] = self._line
        if (opening := self._advance()) not in ("[", "{"):
            while self._token not in ("\n", ",", "]", "}", ""):
                self._advance()
            return
        count = 0
        while self._token not in ("]", "}", ""):
            if self._token in ("\n", ","):
                self._advance()
            elif opening == "{":
                self._pair(trail)
            else:
                self._value((*trail, count))
                count += 1
        self._advance()
